cmake_minimum_required(VERSION 3.22)
project(tessera VERSION 2.0.0 LANGUAGES CXX DESCRIPTION "The cup and the dice for battles played at a distance")

option(TESSERA_TESTS "Build the tests" OFF)
option(TESSERA_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Most of a file's compile time goes on the libraries' headers, so each target is compiled as one file.
option(CMAKE_UNITY_BUILD "Compile each target as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# The least versions are Debian 12's. scripts/test-newest tries the newest.
if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
   OR (CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "Tessera needs GCC 12 or Clang 14, or later. Name one with -DCMAKE_CXX_COMPILER.")
endif()
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(spdlog 1.10 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(CURL 7.88 REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc>=2.6)

# Events and commands are aggregates whose optional members are left out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${TESSERA_WERROR}>:-Werror>)
# `decide` and `tell` are declared for each type as friends of a template.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-non-template-friend>)
# GCC guesses that a reference dangles whenever the call that gave it took a temporary, such as a key.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>)
# GCC still inlines what is small or declared inline. Trying the rest adds a tenth to the build.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions>)
# Code that a program never calls would be paged in with what it does: 0.5 MiB of the idle server.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  string(APPEND CMAKE_CXX_FLAGS_RELEASE " -ffunction-sections -fdata-sections")
  string(APPEND CMAKE_EXE_LINKER_FLAGS_RELEASE " -Wl,--gc-sections")
endif()
include_directories(${PROJECT_SOURCE_DIR})

# The calling folder's sources, with those of each subfolder that is not a target of its own.
function(tessera_sources out)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB deeper CONFIGURE_DEPENDS */*.cpp)
  foreach(source ${deeper})
    cmake_path(REPLACE_FILENAME source CMakeLists.txt OUTPUT_VARIABLE own_target)
    if(NOT EXISTS ${own_target})
      list(APPEND sources ${source})
    endif()
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# One static library from those sources, linked to the given libraries.
function(tessera_library name)
  tessera_sources(sources)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# For a folder that no roll or card passes through. In the server the level must be one that inlines, since the
# linker may take this folder's copy of a template for all the others.
macro(tessera_optimise_only level)
  string(REPLACE -O2 ${level} CMAKE_CXX_FLAGS_RELEASE ${CMAKE_CXX_FLAGS_RELEASE})
endmacro()

add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(client-cli)
include(scripts/packaging/install.cmake)

if(TESSERA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
