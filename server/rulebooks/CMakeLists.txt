tessera_library(rulebooks rules)
