add_subdirectory(verify)
tessera_library(client protocol verify)
