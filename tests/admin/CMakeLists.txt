tessera_test(admin admin test-places)
