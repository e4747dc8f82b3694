tessera_test(protocol protocol)
