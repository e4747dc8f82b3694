// Users' text, and the small pieces of English that sentences are built from.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tessera {

// One trimmed line that is safe to show: line breaks and tabs become a space, and other control
// characters, bidirectional overrides and bad UTF-8 become U+FFFD.
std::string tidy(std::string_view text);

// A key for comparing names: tidied, in one case and one Unicode form.
std::string folded(std::string_view text);
std::string without_accents(std::string_view text);  // In one case and form too.
bool same_name(std::string_view a, std::string_view b);

bool is_utf8(std::string_view bytes);
std::size_t code_points(std::string_view text);
std::size_t letter_length(std::string_view text);         // The bytes of the first.
std::string_view letter_category(std::string_view text);  // Unicode's for the first: "Ll", "Sm".
std::string_view trimmed(std::string_view text, std::string_view edges = " \t");

// Tidied, cut short and in quotation marks, for repeating bad input in a message.
std::string in_quotes(std::string_view text);

// "a, b and c", or with another last word.
std::string listed(const std::vector<std::string>& items, std::string_view last = "and");
std::string joined(const std::vector<std::string>& items, std::string_view separator);
std::string run_together(std::initializer_list<std::string_view> parts);  // In one allocation.

// "1 unit", "2 units".
std::string counted(int count, std::string_view noun);

// "+2", "-1", "0".
std::string with_sign(int number);

// Upper-cases the first letter, if it is ASCII.
std::string capitalised(std::string text);

}  // namespace tessera
