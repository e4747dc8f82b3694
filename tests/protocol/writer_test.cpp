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

struct Inner {
  Texts b;
  std::string a;
};
TESSERA_FIELDS(Inner, (), (b, a))

struct Outer {
  std::string text;
  int report_id = 0;
  Texts report;
  bool at = false;
  Inner inner;
  Nullable<int> none;
};
TESSERA_FIELDS(Outer, (), (text, report_id, report, at, inner, none))

struct Scanty {
  std::optional<int> absent;
  bool flag = false;
};
TESSERA_FIELDS(Scanty, (), (absent, flag))
TESSERA_SPARSE(Scanty, "flag")

TEST_CASE("A struct's text is the library's, whatever its texts hold") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string text = awkward_text(random);
    const Texts list{awkward_text(random), awkward_text(random)};
    const Json expected{{"text", text}, {"report_id", -7}, {"report", list},
                        {"at", true},   {"none", nullptr}, {"inner", {{"a", text}, {"b", list}}}};
    REQUIRE(codec::json_text(Outer{text, -7, list, true, {list, text}}) == expected.dump());
  }
}

TEST_CASE("A pen adds to what a string holds, wherever its room runs out") {
  for (std::size_t length = 0; length < 5000; length += 1 + length / 50) {
    const Texts list{std::string(length, 'x') + '\n', "", std::string(length, 'y')};
    std::string text(length, '-');
    {
      codec::Pen pen(text);
      codec::write(pen, list);
      codec::write(pen, Texts{});
    }
    REQUIRE(text == std::string(length, '-') + Json(list).dump() + "[]");
  }
}

TEST_CASE("An absent optional is left out, and an empty object is a pair of braces") {
  CHECK(codec::json_text(Scanty{}) == "{}");
  CHECK(codec::json_text(Scanty{0, true}) == R"({"absent":0,"flag":true})");
}

}  // namespace
}  // namespace tessera
