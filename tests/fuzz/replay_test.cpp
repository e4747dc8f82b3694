// Runs every seed, and every input that once broke something, through its fuzz target.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/targets/targets.hpp"

TEST_CASE("every seed and every past crash keeps its target's promises") {
  for (const auto& target : tessera::fuzz::targets) {
    int replayed = 0;
    for (const auto& seed :
         std::filesystem::directory_iterator("tests/fuzz/seeds/" + std::string(target.name))) {
      const std::string path = seed.path().string();
      CAPTURE(path);
      std::ifstream file(path, std::ios::binary);
      const std::string input(std::istreambuf_iterator<char>(file), {});
      CHECK_NOTHROW(target.run(input));
      ++replayed;
    }
    CHECK(replayed > 0);
  }
}
