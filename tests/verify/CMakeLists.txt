tessera_test(verify verify test-random-game)
