// The words that army lists use, in English and in ADLG's native French, and what each one means.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tessera::lists {

namespace ranges = std::ranges;

// clang-format off
enum class Word : std::uint8_t {
  name,  // Any that is not in the vocabulary.
  filler, article, all, some, same, comma, stop, colon, conjunction, open, close, with, of_which, led_by, within,
  times, multiple, bases, points, unit, units, tug, sug, total, break_point, era, title, particular, column,
  number,   // With the word that says what it counts, if one does.
  size,     // "8 bases".
  measure,  // A number that changes nothing: "36 pts", "+2".
  grade, quality, foreign_grade, foreign_quality, general, generals, chief, ruler, ally, manner,
  of_general,  // A role, or a grade that cannot be a unit's quality.
  branch, troops, arms, light, elephant, engine, weight, trait, camp, corps, place,
  formation,  // A corps, or a unit's name: "Legion".
  numbered,   // "Legion III".
};
// clang-format on

// The kinds of word that a token is, or that a longer text holds.
struct Words {
  std::uint64_t bits = 0;

  constexpr Words() = default;
  constexpr Words(Word word) : bits(std::uint64_t{1} << static_cast<unsigned>(word)) {}
  constexpr bool has(Words any) const { return (bits & any.bits) != 0; }
  constexpr bool only(Words these) const { return (bits & ~these.bits) == 0; }
  constexpr Words& add(Words more) { return bits |= more.bits, *this; }
};
constexpr Words operator|(Words a, Words b) { return a.add(b); }
constexpr Words operator|(Word a, Word b) { return Words(a).add(b); }

inline constexpr Words separators = Word::comma | Word::colon | Word::conjunction | Word::open | Word::close |
                                    Word::with | Word::of_which | Word::led_by;
inline constexpr Words small_words = Word::filler | Word::article;
inline constexpr Words numbers = Word::number | Word::size | Word::measure;
inline constexpr Words men = Word::branch | Word::troops | Word::light | Word::elephant;
inline constexpr Words classes = Word::tug | Word::sug;
inline constexpr Words troops = men | Word::arms;
inline constexpr Words roles = Word::general | Word::generals | Word::chief;
inline constexpr Words ranks = Word::grade | Word::quality | Word::foreign_grade | Word::foreign_quality;
inline constexpr Words names = Word::name | Word::formation | Word::place | Word::weight | Word::trait;
inline constexpr int most_bases = 12;  // A MeG UG has from 2 bases to this many.

struct Meaning : Words {
  std::string_view term;  // The grade or quality.
  int value = 0;
};

struct Term {
  std::string_view name;
  std::string_view spellings;
  std::string_view short_forms;  // They mean it only when they stand alone.
};
using Terms = std::vector<Term>;

// What differs between the rulesets.
struct Dialect {
  std::string_view name;
  std::string_view unit;  // "UG" or "unit".
  bool has_bases = false;
  Terms grades;
  Terms qualities;
  std::unordered_map<std::string, Meaning> words;  // The start of a phrase is there too, with no meaning.
};

const Dialect* dialect_of(std::string_view ruleset);

// Phrases are in lower case, with no accents or punctuation, and have commas between them.
std::vector<std::string_view> split(std::string_view text, char separator = ',');
bool is_among(std::string_view key, std::string_view phrases);

// The term that a short form stands for, or else the text.
std::string in_full(const Terms& terms, std::string_view text);

}  // namespace tessera::lists
