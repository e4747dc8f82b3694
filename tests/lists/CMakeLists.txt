tessera_test(lists lists)
