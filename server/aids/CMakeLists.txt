tessera_library(aids protocol)
