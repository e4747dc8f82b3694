// Changes whole values and lines as well as bytes, since most changes to a byte only break JSON or TOML.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

constexpr std::array numbers{"0",  "1",  "2",   "3",    "5",     "6",          "7",          "12",
                             "99", "-1", "-99", "1000", "10000", "2147483647", "-2147483648"};

struct Span {
  std::size_t first = 0;
  std::size_t size = 0;
};

// The runs of these characters, or of all others.
std::vector<Span> runs(const std::string& text, const char* characters, bool of_others) {
  std::vector<Span> found;
  for (std::size_t end = 0; end < text.size();) {
    const auto first =
        of_others ? text.find_first_not_of(characters, end) : text.find_first_of(characters, end);
    if (first == std::string::npos) break;
    end = of_others ? text.find_first_of(characters, first) : text.find_first_not_of(characters, first);
    found.push_back({first, std::min(end, text.size()) - first});
  }
  return found;
}

bool change(std::string& text, std::minstd_rand& random) {
  enum Way { number, word, line, bytes };
  const auto way = static_cast<Way>(random() % 4);
  if (way == bytes) return false;
  const auto spans = way == number ? runs(text, "0123456789", false)
                                   : runs(text, way == word ? "\"{}[]:=,;\t\n" : "\n", true);
  if (spans.empty()) return false;
  const Span to = spans[random() % spans.size()];
  const Span from = spans[random() % spans.size()];
  const std::string copy = text.substr(from.first, from.size);
  if (way == line) {
    text.insert(to.first, copy + '\n');
  } else {
    text.replace(to.first, to.size, way == number ? numbers.at(random() % numbers.size()) : copy);
  }
  return true;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  if (!change(text, random) || text.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
