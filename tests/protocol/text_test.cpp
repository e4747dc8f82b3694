// Users' text stays text, and times are written as RFC 3339 has them.
#include "protocol/text.hpp"

#include <doctest/doctest.h>

#include "protocol/time.hpp"

namespace tessera {
namespace {

TEST_CASE("tidying keeps every script") {
  for (const char* name : {"Zénobie", "Βρασίδας", "韓信", "حنبعل", "👩‍👩‍👧 🐘", "<b>&amp;</b>"})
    CHECK(tidy(name) == name);
}

TEST_CASE("tidying makes one trimmed line") {
  CHECK(tidy("  left\r\n\tflank \n") == "left flank");
  CHECK(tidy("one\u2028two") == "one two");
  CHECK(tidy(" \n ").empty());
}

TEST_CASE("tidying disarms terminal escapes, direction overrides and bad UTF-8") {
  CHECK(tidy("\x1b[2J") == "\uFFFD[2J");
  CHECK(tidy("\xC2\x9B"
             "2J") == "\uFFFD2J");
  CHECK(tidy(std::string{'a', '\xE2', '\x80', '\xAE', 'b'}) == "a\uFFFDb");
  CHECK(tidy(std::string{'a', '\0', 'b'}) == "a\uFFFDb");
  CHECK(tidy("a\xFF") == "a\uFFFD");
  CHECK(tidy("\xED\xA0\x80") == "\uFFFD\uFFFD\uFFFD");
}

TEST_CASE("names match across case and Unicode forms, but not across accents") {
  CHECK(same_name("ZÉNOBIE ", "ze\u0301nobie"));
  CHECK(same_name("ΒΡΑΣΊΔΑΣ", "Βρασίδας"));
  CHECK_FALSE(same_name("Zénobie", "Zenobie"));
}

TEST_CASE("UTF-8 is as RFC 3629 has it") {
  for (const char* good : {"", "plain", "aé韓🐘", "\xEF\xBF\xBF", "\xF4\x8F\xBF\xBF"}) CHECK(is_utf8(good));
  for (const char* bad : {"a\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"})
    CHECK_FALSE(is_utf8(bad));
  CHECK_FALSE(is_utf8(std::string{'a', '\0', '\xFF'}));
}

TEST_CASE("length is counted in code points") { CHECK(code_points("aé韓🐘") == 4); }

TEST_CASE("bad input is repeated short, and never cut inside a character") {
  std::string long_text = "a";
  for (int i = 0; i < 100; ++i) long_text += "韓";
  const std::string quoted = in_quotes(long_text);
  CHECK(quoted.ends_with("韓...\""));
  CHECK(quoted.size() < 70);
}

TEST_CASE("lists, counts and signs read as English") {
  CHECK(listed({}).empty());
  CHECK(listed({"a"}) == "a");
  CHECK(listed({"a", "b", "c"}, "or") == "a, b or c");
  CHECK(counted(1, "unit") == "1 unit");
  CHECK(counted(0, "unit") == "0 units");
  CHECK(with_sign(2) + with_sign(0) + with_sign(-1) == "+20-1");
}

TEST_CASE("times are UTC, to the millisecond") {
  CHECK(rfc3339(0) == "1970-01-01T00:00:00.000Z");
  CHECK(rfc3339(1'709'251'199'007) == "2024-02-29T23:59:59.007Z");
  CHECK(rfc3339(4'102'444'800'000) == "2100-01-01T00:00:00.000Z");
}

}  // namespace
}  // namespace tessera
