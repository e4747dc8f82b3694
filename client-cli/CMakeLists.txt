tessera_library(client protocol)
