tessera_library(verify protocol)
