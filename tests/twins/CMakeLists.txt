tessera_test(twins test-random-game)
