add_library(test-places STATIC ../support/places.cpp)
target_link_libraries(test-places PUBLIC journal test-main Threads::Threads)

tessera_test(journal test-places)
