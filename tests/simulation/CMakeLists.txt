tessera_test(simulation app test-random-player)
