tessera_library(journal protocol)
