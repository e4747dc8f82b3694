tessera_test(journal journal Threads::Threads)
