pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_subdirectory(verify)
tessera_library(client protocol verify OpenSSL::SSL Threads::Threads PkgConfig::libedit)

add_executable(tessera main.cpp)
target_link_libraries(tessera PRIVATE client CLI11::CLI11)
