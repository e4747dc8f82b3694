// Reads house rules that a test writes out, and the project's own files.
#pragma once

#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "server/rulebooks/shelf.hpp"

namespace tessera::test {

// A club's own keys start on line 4.
inline std::string club_file(const std::string& body, const std::string& ruleset = "\"meg\"") {
  return "format = 1\nname = \"Club\"\nruleset = " + ruleset + '\n' + body;
}

// Each on a line of its own.
inline std::string mistakes_in(const std::string& bytes, rulebooks::Shelf& shelf) {
  std::string all;
  for (const auto& mistake : shelf.add_house_rules("rules/club.toml", bytes))
    all += to_string(mistake) + '\n';
  return all;
}

inline std::string mistakes_in(const std::string& bytes) {
  rulebooks::Shelf shelf;
  return mistakes_in(bytes, shelf);
}

inline rulebooks::Edition edition_of(const std::string& bytes, const std::string& ruleset = "meg") {
  rulebooks::Shelf shelf;
  REQUIRE(mistakes_in(bytes, shelf) == "");
  return *shelf.find(ruleset, "club");
}

inline std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE_MESSAGE(file.good(), path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace tessera::test
