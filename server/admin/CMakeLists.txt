tessera_library(admin app CLI11::CLI11)
