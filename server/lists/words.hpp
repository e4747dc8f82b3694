// Finds words and numbers in a list's text, whatever their case, accents or punctuation.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::lists {

// A text reduced to its words: "C-in-C (Stratège)" is "c in c stratege". The `phrases` to look for are
// in the same form, with commas between them.
class Words {
 public:
  explicit Words(std::string_view text);

  bool empty() const { return key_.empty(); }
  const std::string& key() const { return key_; }

  bool is(std::string_view phrases) const;
  bool has(std::string_view phrases) const;
  bool starts_with(std::string_view phrases) const;
  bool ends_with(std::string_view phrases) const;
  bool has_letters() const;

  Words without(std::string_view phrases) const;
  std::optional<int> number_after(std::string_view phrases) const;
  std::optional<int> number_before(std::string_view phrases) const;

 private:
  std::string key_;
};

std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text, std::string_view edges = " \t");
std::string composed(std::string_view text);

// "4", "4.0", "4,00" or "4E+00"; nothing for a fraction, a sign or more than a million.
std::optional<int> whole_number(std::string_view text);

}  // namespace tessera::lists
