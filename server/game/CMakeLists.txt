tessera_library(game views rulebooks)
