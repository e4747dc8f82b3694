tessera_test(aids aids)
