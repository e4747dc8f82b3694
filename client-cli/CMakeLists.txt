tessera_optimise_only(-Og)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_subdirectory(verify)
tessera_library(client protocol verify Boost::url OpenSSL::SSL Threads::Threads PkgConfig::libedit)
# These are slow to compile and seldom change.
set_source_files_properties(net/socket.cpp net/seat_link.cpp system/child_process.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(tessera main.cpp)
target_link_libraries(tessera PRIVATE client CLI11::CLI11)
