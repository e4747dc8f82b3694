#include "client-cli/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

#include "protocol/text.hpp"

namespace tessera::cli {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view local_commands = R"([
  {"name":"status","label":"The clock, the armies, your chits and what is in force"},
  {"name":"help","usage":"help [COMMAND]","label":"What you can do now, or one command or effect in full"},
  {"name":"log","usage":"log [COUNT|all|WORDS]","label":"The latest entries, or those with these words"},
  {"name":"export","usage":"export [FILE]","label":"Save the record, as this seat may see it"},
  {"name":"link","label":"A link that carries this seat to another device"},
  {"name":"wait","usage":"wait [STOP|for COMMAND]","label":"Until the game awaits you, reaches a stop, or offers a command"},
  {"name":"quit","label":"Leave. The game and your seat are kept"}])";

// Tried only when the word is no command itself. With one stop to go, the server offers only `next`.
constexpr std::array<std::pair<std::string_view, const char*>, 4> synonyms{
    {{"?", "help"}, {"exit", "quit"}, {"ready", "next"}, {"step", "next"}}};

struct Fit {
  std::size_t words = 0;  // How many of the typed words are the name.
  bool exact = false;
  bool whole = false;  // Each word of the name was at least touched.

  auto rank() const { return std::tuple(words, exact); }
};

// The typed pieces must be short for pieces of the name, in order and starting with its first.
Fit fit(Words typed, const std::string& name) {
  Texts parts;
  std::vector<std::size_t> word_of_part;
  const auto name_words = split_words(name);
  for (std::size_t i = 0; i < name_words.size(); ++i) {
    for (std::string& piece : pieces(name_words[i].text)) parts.push_back(std::move(piece));
    word_of_part.resize(parts.size(), i);
  }
  Fit found;
  Texts said;
  std::set<std::size_t> touched;
  std::size_t next = 0;
  for (const Word& word : typed) {
    const Texts word_pieces =
        word.quoted() || word.raw.find('=') != std::string::npos ? Texts{} : pieces(word.text);
    for (const std::string& piece : word_pieces) {
      while (next > 0 && next < parts.size() && !abbreviates(piece, parts[next])) ++next;
      if (next == parts.size() || !abbreviates(piece, parts[next])) return found;
      touched.insert(word_of_part[next++]);
      said.push_back(piece);
    }
    if (word_pieces.empty()) break;
    found = {found.words + 1, said == parts, touched.size() == name_words.size()};
  }
  return found;
}

// An effect also goes by its printed name: `play caught` is `play pants-down`.
Fit fit_effect(Words typed, const std::string& name, const std::string& title) {
  const Fit by_name = fit(typed, name);
  const Fit by_title = fit(typed, name.substr(0, name.find(' ') + 1) + joined(pieces(title), "-"));
  return by_title.words > by_name.words ? by_title : by_name;
}

Fit fit_action(Words typed, const Node& action) {
  if (!action["send"]["effect"]) return fit(typed, action["name"].text());
  const std::string label = action["label"].text();
  return fit_effect(typed, action["name"].text(), label.substr(label.find(' ') + 1));
}

struct Nearest {
  Fit fit;
  std::vector<Node> actions;

  bool takes(Words typed) const { return actions.size() == 1 && (fit.whole || fit.words == typed.size()); }
};

Nearest nearest(const std::vector<Node>& actions, Words typed) {
  Nearest best;
  for (const Node& action : actions) {
    const Fit each = fit_action(typed, action);
    if (each.words == 0 || each.rank() < best.fit.rank()) continue;
    if (each.rank() > best.fit.rank()) best = {each};
    best.actions.push_back(action);
  }
  return best;
}

Texts names_of(const std::vector<Node>& actions) {
  Texts names;
  for (const Node& action : actions) names.push_back(action["name"].text());
  return names;
}

// Why an effect on one of our chits is not on offer.
std::string why_not_offered(const Node& view, Words typed) {
  for (const Node& chit : view["chits"].items()) {
    for (const Node& option : chit["options"].items()) {
      const std::string name = option["name"].text();
      for (const std::string verb : {"play", "seal"}) {
        if (fit_effect(typed, verb + ' ' + option["effect"].text(), name).words < 2) continue;
        if (chit["army"] != view["you"]["army"]) return "Only its holder can play a chit.";
        const bool sealing = verb == "seal" && option["status"].text() != "lapsed";
        return tidy((sealing ? name + " cannot be sealed. " : "") + option["why"].text());
      }
    }
  }
  return "";
}

std::string explanation(const Node& view, Words typed, const Nearest& near) {
  const std::string line = in_quotes(text_of(typed));
  const Texts names = names_of(near.actions);
  if (names.size() > 1 && (near.fit.whole || near.fit.words > 1 || near.fit.words == typed.size())) {
    return fmt::format("{} could be {}. Which?", line, listed(names, "or"));
  }
  std::string why = why_not_offered(view, typed);
  if (why.empty())
    why = fmt::format("{} is not something that you can do now. {}", line, view["prompt"].text());

  std::vector<Word> as_play{{"play", "play"}};
  as_play.insert(as_play.end(), typed.begin(), typed.end());
  const Nearest play = nearest(view["actions"].items(), as_play);
  Texts offers = play.fit.words > 1 ? names_of(play.actions) : names.empty() ? next_moves(view) : names;
  offers.emplace_back("help");
  return fmt::format("{} Try {}.", why, listed(offers, "or"));
}

// The words of `phrases` that could finish `typed`, where a phrase may have begun some words back.
Texts finishing(const Texts& phrases, const std::string& typed, bool from_start) {
  std::set<std::string> words;
  const std::size_t last_word = typed.rfind(' ') + 1;
  for (std::size_t start = 0; start <= (from_start ? 0 : last_word) && words.empty(); ++start) {
    if (start > 0 && typed[start - 1] != ' ') continue;
    const std::string begun = typed.substr(start);
    for (const std::string& phrase : phrases) {
      if (phrase.size() < begun.size() || !same_name(phrase.substr(0, begun.size()) + '.', begun + '.'))
        continue;
      const std::string rest = phrase.substr(last_word - start);
      words.insert(from_start ? rest.substr(0, rest.find(' ')) : rest);
    }
  }
  return {words.begin(), words.end()};
}

Texts suggestions(const Node& choice) {
  Texts values;
  for (const Node& value : choice["values"].items()) values.push_back(value["value"].text());
  for (const Node& field : choice["fields"].items()) {
    for (std::string& value : suggestions(field)) values.push_back(std::move(value));
  }
  return choice["type"].text() == "boolean" && choice["required"].flag() ? Texts{"yes", "no"} : values;
}

Texts files_starting(const std::string& start) {
  const std::string folder = start.substr(0, start.rfind('/') + 1);
  Texts paths;
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(folder.empty() ? "." : folder, error)) {
    const std::string path = folder + file.path().filename().string() + (file.is_directory(error) ? "/" : "");
    if (path.starts_with(start) && (path[folder.size()] != '.' || start.size() > folder.size()))
      paths.push_back(path);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

Texts argument_completions(const Node& action, const std::string& typed) {
  const std::string word = typed.substr(typed.rfind(' ') + 1);
  Texts phrases;
  for (const Node& choice : action["choices"].items()) {
    const std::string name = choice["name"].text();
    const bool flag = choice["type"].text() == "boolean" && !choice["required"].flag();
    const bool named = word.starts_with(name + '=');
    for (const std::string& value : suggestions(choice))
      phrases.push_back(named ? name + '=' + value : value);
    if (flag || (!word.empty() && !named)) phrases.push_back(flag ? name : name + '=');
  }
  const bool takes_file = action["type"].text() == "army" || action["name"].text() == "export";
  const bool first_argument = split_words(typed).size() == (word.empty() ? 1 : 2);
  return takes_file && first_argument ? files_starting(word) : finishing(phrases, typed, false);
}

}  // namespace

std::vector<Node> commands_in(const Node& view) {
  static const Node local = Node::parse(local_commands);
  std::vector<Node> commands = view["actions"].items();
  for (const Node& command : local.items()) commands.push_back(command);
  return commands;
}

Result<Command> find_command(const Node& view, Words words) {
  const auto commands = commands_in(view);
  std::vector<Word> typed(words.begin(), words.end());
  Nearest near = nearest(commands, typed);
  for (const auto& [synonym, name] : synonyms) {
    if (!near.actions.empty() || words.empty() || folded(words[0].text) != synonym) continue;
    typed[0] = {name, name};
    near = nearest(commands, typed);
  }
  if (!near.takes(typed)) return Refusal{Code::bad_request, explanation(view, words, near)};
  return Command{near.actions[0], {typed.begin() + static_cast<std::ptrdiff_t>(near.fit.words), typed.end()}};
}

std::vector<std::string> next_moves(const Node& view) {
  Texts names;
  for (const std::string_view kind : {"respond", "setup", "play", "ready"}) {
    for (const Node& action : view["actions"].items()) {
      if (action["group"].text() == kind || action["type"].text() == kind)
        names.push_back(action["name"].text());
    }
  }
  return names;
}

std::vector<std::string> completions(const Node& view, const std::string& typed) {
  Texts names = finishing(names_of(commands_in(view)), typed, true);
  if (!names.empty() || typed.find(' ') == std::string::npos) return names;
  const auto command = find_command(view, split_words(typed.substr(0, typed.rfind(' '))));
  if (!command) return {};
  if (command->action["name"].text() == "help") return completions(view, typed.substr(typed.find(' ') + 1));
  return argument_completions(command->action, typed);
}

std::vector<std::string> answer_completions(const Node& choice, const std::string& typed) {
  return finishing(suggestions(choice), typed, false);
}

}  // namespace tessera::cli
