tessera_library(net protocol web spdlog::spdlog Threads::Threads)
