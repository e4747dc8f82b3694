tessera_library(web protocol)
