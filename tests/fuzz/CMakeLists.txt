file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
add_library(fuzz-targets STATIC ${targets})
target_link_libraries(fuzz-targets PUBLIC test-table test-random-player lists net verify)

tessera_test(fuzz fuzz-targets)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer libfuzzer/entry.cpp libfuzzer/mutate.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz-targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # Here the harness runs many thousands of times, and its own branches should not guide the search.
  target_compile_options(fuzz-targets PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
endif()
