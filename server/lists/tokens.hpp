// Cuts a text into words of known meaning, and those into pieces at its punctuation and its numbers.
#pragma once

#include <optional>
#include <span>

#include "protocol/text.hpp"
#include "server/lists/vocabulary.hpp"

namespace tessera::lists {

// How a number was written, which decides what else it might mean.
enum class Form : std::uint8_t {
  none,
  missing,   // An empty cell where a count may be due.
  bad,       // "2-4".
  leading,   // "2 Triarii".
  times,     // "2 x", or under "Qty".
  trailing,  // "Triarii (2)": may be points.
  in_name,   // "Triarii 2".
  serial,    // Under "No.": may number the rows.
  label,     // "2. Triarii".
  sure,      // "2 UGs". This and the next three may be totals.
  tugs,
  sugs,
  total,  // "Total: 200": may be points.
  generals,
  break_point,
};

struct Token : Meaning {
  std::string_view text;  // Within the text that was cut.
  std::string key;
  Form form = Form::none;
  bool stray = false;  // A letter, sign or number that has found no sure meaning: "Knights [2E]", "7 u".
};
using Tokens = std::vector<Token>;

struct Piece : Words {
  std::span<const Token> tokens;  // Never empty. A number comes first.
  Words lead;                     // The punctuation before it.
  Words next;                     // The next piece's, and its words.
  bool bracketed = false;

  bool is_bare_number() const { return tokens.size() == 1 && tokens[0].form == Form::leading; }
};

// A run of pieces, with all of their words.
struct Clause : Words {
  std::vector<Piece> pieces;
};

Tokens tokens_of(const Dialect& dialect, std::string_view text);
Clause clause_of(std::span<const Token> tokens);
std::string text_of(std::span<const Token> tokens);

// In bytes: the letters and digits that a text starts with, and whichever start it has.
std::size_t word_length(std::string_view text);
std::size_t start_among(std::string_view text, std::initializer_list<std::string_view> starts);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capitalised(std::string_view word);              // True too of a script that has no capitals.
std::string key_of(std::string_view text);               // "C-in-C (Stratège)" is "c in c stratege".
std::string without_markup(std::string_view text);       // Markdown's emphasis, HTML's tags or a forum's.
std::optional<int> whole_number(std::string_view text);  // "4", "4.0", "4,00" or "4E+00", up to a million.

}  // namespace tessera::lists
