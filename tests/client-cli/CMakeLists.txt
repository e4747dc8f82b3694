tessera_test(client-cli client)
