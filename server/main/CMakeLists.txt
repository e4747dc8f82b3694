tessera_optimise_only(-O1)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera-server ${sources})
target_link_libraries(tessera-server PRIVATE admin app net CLI11::CLI11)
