tessera_optimise_only(-O1)
tessera_library(notices protocol CURL::libcurl Threads::Threads)
