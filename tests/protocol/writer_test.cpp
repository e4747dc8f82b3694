// The writer must print what nlohmann/json prints, since a record's hash chain is checked with that library.
#include "protocol/writer.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>

namespace tessera {
namespace {

std::string awkward_text(std::mt19937& random) {
  static const std::array<std::string, 16> pieces{"\"", "\\", ",",    "{",    "}", "[",  "]", "\n",
                                                  "\t", ":",  "\x01", "\x7F", "é", "軍", "🎲", "plain words"};
  std::string text;
  for (auto left = random() % 12; left > 0; --left) text += pieces.at(random() % pieces.size());
  return text;
}

TEST_CASE("An object's sorted text is the library's, whatever its texts hold") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string text = awkward_text(random);
    const std::vector<std::string> list{awkward_text(random), awkward_text(random)};
    codec::Object object;
    object.set("text", text).set("report_id", -7).set("report", list).set("at", true);
    object.set("inner", codec::Object().set("a", text).set("b", list)).set("none", std::optional<int>());
    const Json expected{{"text", text}, {"report_id", -7}, {"report", list},
                        {"at", true},   {"none", nullptr}, {"inner", {{"a", text}, {"b", list}}}};
    REQUIRE(object.sorted_text() == expected.dump());
    REQUIRE(Json::parse(object.text()) == expected);
  }
}

TEST_CASE("An absent optional is left out, and an empty object is a pair of braces") {
  CHECK(codec::Object().add("absent", std::optional<int>()).text() == "{}");
  CHECK(codec::Object().sorted_text() == "{}");
}

}  // namespace
}  // namespace tessera
