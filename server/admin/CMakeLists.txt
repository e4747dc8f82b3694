tessera_optimise_only(-O1)
tessera_library(admin app net CLI11::CLI11 Boost::url CURL::libcurl)
