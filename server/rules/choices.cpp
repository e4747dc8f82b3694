#include "server/rules/choices.hpp"

#include <algorithm>

#include "server/rules/words.hpp"

namespace tessera::rules {
namespace {

Objection unknown_choice(const std::vector<Choice>& questions, const std::string& name) {
  std::vector<std::string> names;
  for (const Choice& question : questions) {
    if (question.name == name) return std::nullopt;
    names.push_back(question.name);
  }
  return bad_choice(tidy(name), fmt::format("There is no choice {} here. {}.", in_quotes(name),
                                            names.empty() ? "Leave it out" : "Give " + listed(names)));
}

Result<std::vector<std::string>> answers_to(const Choice& question, const Choices& given) {
  std::vector<std::string> answers;
  if (given.many.contains(question.name)) answers = given.many.at(question.name);
  answers.push_back(given.text(question.name));
  std::erase(answers, "");
  const bool from_values = question.type == ChoiceType::select || question.type == ChoiceType::multi;
  for (std::string& answer : answers) {
    const Value* value = find_value(question.values, answer);
    if (value != nullptr) {
      answer = value->value;
    } else if (from_values && !question.free) {
      return bad_choice(question.name,
                        fmt::format("{} cannot be chosen for \"{}\". Choose {}.", in_quotes(answer),
                                    question.name, some_of(question.values)));
    }
  }
  return answers;
}

}  // namespace

Result<Choices> checked(const std::vector<Choice>& questions, const Choices& given) {
  for (const auto& each : given.one) {
    if (auto objection = unknown_choice(questions, each.first)) return *objection;
  }
  for (const auto& each : given.many) {
    if (auto objection = unknown_choice(questions, each.first)) return *objection;
  }
  Choices out;
  for (const Choice& question : questions) {
    auto answers = answers_to(question, given);
    if (!answers) return answers.refusal();
    if (answers->empty()) {
      if (!question.required) continue;
      return bad_choice(
          question.name,
          fmt::format("\"{}\" is missing. {}{}", question.name, sentence(question.label),
                      question.values.empty() ? "" : " Choose " + sentence(some_of(question.values))));
    }
    const bool list = question.type == ChoiceType::multi || question.type == ChoiceType::lines;
    const int most = list ? question.max.value_or(static_cast<int>(answers->size())) : 1;
    if (static_cast<int>(answers->size()) > most) {
      return bad_choice(question.name, fmt::format("\"{}\" takes at most {}, not {}.", question.name, most,
                                                   answers->size()));
    }
    if (list) {
      out.many[question.name] = std::move(*answers);
    } else {
      out.one[question.name] = answers->front();
    }
  }
  return out;
}

const Value* find_value(const std::vector<Value>& values, const std::string& answer) {
  const std::string key = folded(answer);
  const auto found = std::find_if(values.begin(), values.end(), [&](const Value& each) {
    return folded(each.value) == key || folded(each.label) == key;
  });
  return found == values.end() ? nullptr : &*found;
}

std::string some_of(const std::vector<Value>& values) {
  constexpr std::size_t most = 12;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(values.size(), most); ++i) names.push_back(values[i].value);
  if (values.size() > most) names.emplace_back("another on the list");
  return names.empty() ? "nothing: none is eligible" : listed(names, "or");
}

Choice select_one(std::string name, std::string label, std::vector<Value> values, bool required) {
  Choice choice{std::move(name), std::move(label), ChoiceType::select, required, std::move(values)};
  if (required && choice.values.size() == 1) choice.preset = choice.values.front().value;
  return choice;
}

}  // namespace tessera::rules
