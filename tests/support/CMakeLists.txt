add_library(test-table STATIC table.cpp)
target_link_libraries(test-table PUBLIC game rulebooks nlohmann_json::nlohmann_json fmt::fmt)

add_library(test-random-player STATIC random_player.cpp)
target_link_libraries(test-random-player PUBLIC protocol)

add_library(test-random-game STATIC random_game.cpp)
target_link_libraries(test-random-game PUBLIC test-table test-random-player)
