add_custom_target(test-layers)
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
