tessera_test(rules test-table test-random-player)
