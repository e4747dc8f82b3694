tessera_optimise_only(-O1)
find_package(tomlplusplus 3.3 REQUIRED)

# Each TOML file here is a ruleset. They go into the program as text, so that it needs no files beside it.
file(GLOB rulesets CONFIGURE_DEPENDS *.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rulesets})
foreach(ruleset ${rulesets})
  file(READ ${ruleset} text)
  string(APPEND texts "R\"rulebook(${text})rulebook\",\n")
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)

tessera_library(rulebooks rules)
target_sources(rulebooks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_link_libraries(rulebooks PRIVATE tomlplusplus::tomlplusplus fmt::fmt)
