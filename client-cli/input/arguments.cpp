#include "client-cli/input/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "client-cli/input/cards.hpp"
#include "client-cli/show/usage.hpp"
#include "protocol/dice_notation.hpp"
#include "protocol/text.hpp"

namespace tessera::cli {
namespace {

bool is(const JsonRef& choice, std::string_view type) { return choice["type"].text() == type; }
bool is_list(const JsonRef& choice) {
  return is(choice, "multi") || is(choice, "lines") || is(choice, "rows");
}
bool is_free(const JsonRef& choice) {
  return is(choice, "text") || (is(choice, "select") && choice["free"].flag());
}

Refusal wrong(const JsonRef& choice, std::string_view text, const std::string& wanted) {
  return {Code::bad_choice,
          fmt::format("{} will not do for {}. {}", in_quotes(text), spoken_name(choice), wanted),
          choice["name"].text()};
}

template <class Number>
Result<JsonRef> read_number(const JsonRef& choice, std::string_view text) {
  const std::string plain = plain_signs(without_comma(text));
  std::string_view digits = plain;
  if (digits.starts_with('+')) digits.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const bool sound = error == std::errc() && end == digits.data() + digits.size() && std::isfinite(number) &&
                     !(choice["min"] && number < choice["min"].decimal()) &&
                     !(choice["max"] && number > choice["max"].decimal());
  if (!sound) return wrong(choice, text, "Give " + number_wanted(choice) + '.');
  return JsonRef::of(number);
}

Result<JsonRef> read_boolean(const JsonRef& choice, std::string_view text) {
  const std::string word = folded(without_comma(text));
  if (word == "y" || word == "yes" || word == "true" || pieces(word) == pieces(choice["name"].text())) {
    return JsonRef::of(true);
  }
  if (word == "n" || word == "no" || word == "false") return JsonRef::of(false);
  return wrong(choice, text, "Give yes or no.");
}

// Where any text will do, a listed value must be typed in full: d2 is not short for d20.
Result<JsonRef> read_value(const JsonRef& choice, std::string_view text) {
  const auto meant = values_meant(choice["values"].items(), text, choice["free"].flag());
  // A secret must not go to Anna because its first word is "an".
  const std::string name = choice["name"].text();
  if (meant.size() == 1 && (name == "to" || name.starts_with("to_")) && !value_named(choice, text))
    return wrong(choice, text, "Give the name in full.");
  if (meant.size() == 1) return JsonRef::of(meant[0]);
  if (choice["free"].flag()) return JsonRef::of(std::string(without_comma(text)));
  if (!meant.empty()) return wrong(choice, text, "It could be " + listed(meant, "or") + '.');
  return wrong(choice, text, "Give " + values_wanted(choice) + '.');
}

Result<JsonRef> read_row(const JsonRef& choice, const std::string& text) {
  const auto answers = read_arguments(choice["fields"].items(), split_words(text));
  const Refusal unclear = wrong(choice, text, "Give " + row_wanted(choice) + '.');
  if (!answers) return unclear;
  Json row = Json::object();
  for (const JsonRef& field : choice["fields"].items()) {
    const std::string name = field["name"].text();
    const JsonRef answer = answers->contains(name) ? answers->at(name) : field["default"];
    if (answer) row[name] = answer.json();
    if (!answer && field["required"].flag()) return unclear;
  }
  return JsonRef::of(row);
}

Result<JsonRef> read_list(const JsonRef& choice, std::string_view text, std::string_view marks) {
  std::vector<JsonRef> items;
  for (const std::string& item : split_list(text, marks)) {
    const std::string plain = text_of(split_words(item));
    auto read = is(choice, "rows")    ? read_row(choice, item)
                : is(choice, "multi") ? read_value(choice, plain)
                                      : Result<JsonRef>(JsonRef::of(plain));
    if (!read) return read.refusal();
    items.push_back(*read);
  }
  return list_of(items);
}

// Reads the words without a name against the choices without an answer, trying each way to share them out.
class Positions {
 public:
  Positions(std::vector<JsonRef> choices, Words words, Answers& answers)
      : choices_(std::move(choices)), words_(words), answers_(answers) {}

  Objection read() { return fits(0, 0) ? std::nullopt : complaint_; }

 private:
  bool fits(std::size_t index, std::size_t at) {
    if (at == words_.size()) return true;
    if (index == choices_.size()) {
      complain(at, no_place_for(words_.subspan(at)));
      return false;
    }
    if (!tried_.emplace(index, at).second) return false;
    const JsonRef& choice = choices_[index];
    for (const std::size_t end : ends(choice, at)) {
      const auto answer = read_answer(choice, text_of(words_.subspan(at, end - at)));
      if (!answer) complain(is_list(choice) ? end - 1 : at, answer.refusal());
      if (!answer || !takes(index, *answer) || !fits(index + 1, end)) continue;
      answers_[choice["name"].text()] = *answer;
      return true;
    }
    // Taken for the text after it, a misspelt name would leave the default seat standing.
    if (choice["name"].text() == "seat" && index + 1 < choices_.size() && is(choices_[index + 1], "text"))
      return false;
    return (!choice["required"].flag() || choice["default"]) && fits(index + 1, at);
  }

  // Where the words for `choice` might end, the likeliest first.
  std::vector<std::size_t> ends(const JsonRef& choice, std::size_t at) const {
    if (is(choice, "boolean") && !choice["required"].flag()) return {};
    if (is(choice, "boolean") || is(choice, "number") || is(choice, "decimal")) return {at + 1};
    std::vector<std::size_t> all;
    for (std::size_t end = at + 1; end <= words_.size(); ++end) all.push_back(end);
    if (!is_free(choice) && !is(choice, "rows")) std::reverse(all.begin(), all.end());
    return all;
  }

  // An optional choice with suggestions takes only those, or it would take the tail of every name.
  bool takes(std::size_t index, const JsonRef& answer) const {
    const JsonRef& choice = choices_[index];
    if (index == 0 || choice["required"].flag() || !is(choice, "select")) return true;
    return !values_meant(choice["values"].items(), answer.text(), true).empty();
  }

  void complain(std::size_t at, const Refusal& refusal) {
    if (complaint_ && at <= complaint_at_) return;
    complaint_ = refusal;
    complaint_at_ = at;
  }

  std::vector<JsonRef> choices_;
  Words words_;
  Answers& answers_;
  std::set<std::pair<std::size_t, std::size_t>> tried_;
  Objection complaint_;
  std::size_t complaint_at_ = 0;
};

JsonRef choice_named(const std::vector<JsonRef>& choices, std::string_view name) {
  for (const JsonRef& choice : choices) {
    if (pieces(choice["name"].text()) == pieces(name)) return choice;
  }
  return {};
}

JsonRef choice_assigned(const std::vector<JsonRef>& choices, const Word& word) {
  const auto equals = word.raw.find('=');
  return equals < word.raw.find('"') ? choice_named(choices, word.raw.substr(0, equals)) : JsonRef();
}

// An optional yes-or-no is switched on by its name alone.
JsonRef choice_flagged(const std::vector<JsonRef>& choices, const Word& word) {
  const JsonRef choice = word.quoted() ? JsonRef() : choice_named(choices, word.text);
  return is(choice, "boolean") && !choice["required"].flag() ? choice : JsonRef();
}

// Reads name=value from the front of `words`, and takes off as many of them as the value needs.
Result<JsonRef> read_assigned(const std::vector<JsonRef>& choices, const JsonRef& choice, Words& words) {
  const auto cut = words[0].raw.find('=') + 1;
  std::vector<Word> value{{words[0].raw.substr(cut), words[0].text.substr(cut)}};
  if (value[0].text.empty() && !is_list(choice) && !choice["required"].flag()) {
    words = words.subspan(1);
    return JsonRef::of("");
  }
  const bool whole = value[0].raw.empty() || (value[0].quoted() && value[0].raw.back() == '"');
  for (const Word& word : words.subspan(1)) {
    if (whole || choice_assigned(choices, word) || choice_flagged(choices, word)) break;
    value.push_back(word);
  }
  while (true) {
    auto answer = read_answer(choice, text_of(value));
    if (answer || value.size() == 1 || is_list(choice)) {
      words = words.subspan(value.size());
      return answer;
    }
    value.pop_back();
  }
}

}  // namespace

Result<JsonRef> read_answer(const JsonRef& choice, std::string_view text) {
  if (is(choice, "number")) return read_number<int>(choice, text);
  if (is(choice, "decimal")) return read_number<double>(choice, text);
  if (is(choice, "boolean")) return read_boolean(choice, text);
  if (is(choice, "select")) return read_value(choice, text);
  if (is(choice, "cards")) return read_cards(choice, text);
  if (!is_list(choice)) return JsonRef::of(std::string(text));
  auto list = read_list(choice, text, holds_sentences(choice) ? ";" : ",;");
  if (list || !is(choice, "multi")) return list;
  auto by_words = read_list(choice, text, " ,;");
  return by_words ? by_words : list;
}

Result<std::vector<Word>> read_named(const std::vector<JsonRef>& choices, Words words, Flags flags,
                                     Answers& answers) {
  std::vector<Word> unnamed;
  while (!words.empty()) {
    if (const JsonRef choice = choice_assigned(choices, words[0])) {
      const auto answer = read_assigned(choices, choice, words);
      if (!answer) return answer.refusal();
      if (!answers.emplace(choice["name"].text(), *answer).second)
        return Refusal{Code::bad_choice, fmt::format("Give {} only once.", spoken_name(choice))};
      continue;
    }
    // Taken for text, it would tell the table what was meant to be kept from it.
    if (const std::string word = folded(words[0].raw);
        word.starts_with("to=") || word.starts_with("secret=")) {
      return Refusal{Code::bad_choice, fmt::format("This command has no option {}. To tell one seat, use "
                                                   "whisper. If it is only text, put it in double quotes.",
                                                   in_quotes(words[0].raw))};
    }
    const JsonRef flag = flags == Flags::taken ? choice_flagged(choices, words[0]) : JsonRef();
    if (!flag || !answers.emplace(flag["name"].text(), JsonRef::of(true)).second) unnamed.push_back(words[0]);
    words = words.subspan(1);
  }
  return unnamed;
}

Result<Answers> read_arguments(const std::vector<JsonRef>& choices, Words words) {
  Answers answers;
  const auto unnamed = read_named(choices, words, Flags::taken, answers);
  if (!unnamed) return unnamed.refusal();
  std::vector<JsonRef> open;
  for (const JsonRef& choice : choices) {
    if (!answers.contains(choice["name"].text())) open.push_back(choice);
  }
  if (const auto objection = Positions(open, *unnamed, answers).read()) return *objection;
  return answers;
}

JsonRef request_for(const JsonRef& action, const Answers& answers) {
  Json request{{"type", action["type"].text()}};
  for (const auto& [field, value] : action["send"].members()) request[field] = value.json();
  for (const JsonRef& choice : action["choices"].items()) {
    const std::string name = choice["name"].text();
    const JsonRef answer = answers.contains(name) ? answers.at(name) : choice["default"];
    // An empty text is how a default is turned down.
    if (!answer || (answer.json().is_string() && answer.text().empty())) continue;
    (choice["nested"].flag() ? request["choices"] : request)[name] = answer.json();
  }
  return JsonRef::of(std::move(request));
}

JsonRef list_of(const std::vector<JsonRef>& items) {
  Json list = Json::array();
  for (const JsonRef& item : items) list.push_back(item.json());
  return JsonRef::of(std::move(list));
}

}  // namespace tessera::cli
