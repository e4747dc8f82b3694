tessera_library(admin game journal CLI11::CLI11)
