tessera_optimise_only(-O1)
tessera_library(aids protocol)
