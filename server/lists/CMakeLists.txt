tessera_library(lists protocol)
