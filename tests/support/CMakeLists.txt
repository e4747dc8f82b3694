add_library(test-table STATIC table.cpp)
target_link_libraries(test-table PUBLIC game rulebooks nlohmann_json::nlohmann_json fmt::fmt)

add_library(test-random-player STATIC random_player.cpp)
target_link_libraries(test-random-player PUBLIC protocol)
