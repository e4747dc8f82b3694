find_package(tomlplusplus 3.3 REQUIRED)

# The rulebooks go into the program as text, so that it needs no files beside it.
foreach(ruleset meg adlg open)
  file(READ ${ruleset}.toml ${ruleset}_text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ruleset}.toml)
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)

tessera_library(rulebooks rules lists)
target_sources(rulebooks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_link_libraries(rulebooks PRIVATE tomlplusplus::tomlplusplus fmt::fmt)
