tessera_library(app game journal lists spdlog::spdlog Threads::Threads)
