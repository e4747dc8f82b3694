#include "client-cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "client-cli/army_entry.hpp"
#include "client-cli/commands.hpp"
#include "client-cli/failure.hpp"
#include "client-cli/files.hpp"
#include "client-cli/games.hpp"
#include "client-cli/questions.hpp"
#include "client-cli/render.hpp"
#include "client-cli/usage.hpp"
#include "protocol/text.hpp"

namespace tessera::cli {
namespace {

constexpr std::size_t usual_log_length = 20;

Refusal refusal(std::string message) { return {Code::bad_request, std::move(message)}; }

class Session {
 public:
  Session(Console& console, Table& table, bool echo) : console_(console), table_(table), echo_(echo) {}

  // False if a script had a command refused.
  bool run() {
    const Asking asking{[this] { return prompt(); },
                        [this](const std::string& typed) { return completions(view(), typed); }, true};
    bool interrupted = false;
    while (!leaving_) {
      bool at_prompt = true;
      try {
        table_.catch_up();
        const auto input = console_.read(asking);
        at_prompt = interrupted = false;
        if (!input) break;
        take(*input);
      } catch (const Cancelled&) {
        if (!console_.interactive()) throw Failure("The input ended in the middle of a command.");
        if (at_prompt && std::exchange(interrupted, true)) break;
        console_.show(
            {{at_prompt ? "Ctrl-C again, or quit, leaves. Your seat is kept." : "Cancelled.", Tone::quiet}});
      }
    }
    return console_.interactive() || !refused_;
  }

 private:
  const Node& view() const { return table_.view(); }

  std::string prompt() const {
    const std::string seat = view()["you"]["seat"].text();
    const std::string name = view()["seats"][seat]["name"].text();
    return fmt::format("{} {}{}>", name.empty() ? seat : name, view()["at"].text(),
                       table_.online() ? "" : " (offline)");
  }

  // Several lines at once are a paste: an army list if one is wanted, or else commands.
  void take(const std::string& input) {
    const auto lines = split_list(input, "\n");
    if (lines.size() > 1 && !find_command(view(), split_words(lines[0]))) {
      const auto army = find_command(view(), split_words("army"));
      return report(army ? enter_pasted_army(console_, table_, army->action, input)
                         : refusal("What you pasted does not start with a command, so none of it was run."));
    }
    for (const std::string& line : lines) {
      if (line.starts_with('#') || leaving_) continue;
      if (echo_ || lines.size() > 1) console_.show({{line, Tone::heading, ">"}});
      report(line.starts_with('{') ? send_raw(lines.size() > 1 ? line : input) : run_line(line));
    }
  }

  void report(const Objection& objection) {
    if (!objection) return;
    refused_ = true;
    if (!objection->message.empty()) console_.complain(objection->message);
  }

  Objection send_raw(const std::string& line) {
    const Node request = Node::parse(line);
    if (!request)
      return refusal("A line that starts with { must be a JSON request, and that is not valid JSON.");
    return table_.act(request, false);
  }

  Objection run_line(const std::string& line) {
    const auto command = find_command(view(), split_words(line));
    if (!command) return command.refusal();
    const std::string type = command->action["type"].text();
    if (type.empty()) return run_local(command->action["name"].text(), command->arguments);
    if (type == "army") return enter_army(console_, table_, command->action, command->arguments);
    return run_action(command->action, command->arguments);
  }

  // The action is the one that the player saw, so if the clock moves under his questions it is refused as
  // stale.
  Objection run_action(const Node& action, Words words) {
    auto answers = read_arguments(action["choices"].items(), words);
    if (!answers)
      return refusal(fmt::format("{} The form is: {}", answers.refusal().message, usage_of(action)));
    const bool final = action["confirm"].flag();
    const bool ask_all = words.empty() && action["group"].text() != "dice";
    const bool asks = final || (ask_all && !action["choices"].items().empty());
    if (console_.interactive() && asks && action["help"]) {
      console_.show({{action["label"].text(), Tone::heading}, {action["help"].text(), Tone::plain, "", 2}});
    }
    if (auto objection = complete_answers(console_, action, ask_all, *answers)) return objection;

    const auto warnings = action["warnings"].texts();
    for (const std::string& warning : warnings) console_.show({{warning, Tone::warning}});
    if (!warnings.empty() && !final && !agrees(console_, "Go on anyway?", false)) throw Cancelled();
    if (final && !agrees(console_, action["label"].text() + summary(*answers) + '?', false))
      throw Cancelled();
    return table_.act(request_for(action, *answers), action["entropy"].flag());
  }

  // What loosely typed words were taken to mean.
  static std::string summary(const Answers& answers) {
    std::vector<std::string> parts;
    for (const auto& [name, answer] : answers) {
      if (const std::string text = typed_form(answer); !text.empty()) parts.push_back(name + ": " + text);
    }
    return parts.empty() ? "" : " (" + joined(parts, ", ") + ')';
  }

  Objection run_local(const std::string& name, Words words) {
    if (name == "help") return help(words);
    if (name == "log") return log(text_of(words));
    if (name == "export") return save_record(typed_path(text_of(words)));
    if (name == "wait") return wait(words);
    if (!words.empty()) return refusal(fmt::format("Type {} alone.", name));
    if (name == "status") console_.show(status_lines(view()));
    if (name == "status") console_.show(prompt_lines(view()));
    if (name == "link") show_link();
    leaving_ = name == "quit";
    return std::nullopt;
  }

  Objection help(Words words) {
    const auto command = find_command(view(), words);
    const Lines effect = words.empty() ? Lines{} : effect_lines(text_of(words));
    if (words.empty()) {
      console_.show(help_lines(commands_in(view())));
    } else if (command) {
      console_.show(action_lines(command->action));
    } else if (!effect.empty()) {
      console_.show(effect);
    } else if (const Lines family = family_lines(words[0].text); words.size() == 1 && !family.empty()) {
      console_.show(family);
    } else {
      return command.refusal();
    }
    return std::nullopt;
  }

  // An effect in force, or on a chit that this seat can see, whether or not it can be played now.
  Lines effect_lines(const std::string& typed) const {
    std::string wanted = joined(pieces(typed), "-");
    if (wanted.starts_with("play-") || wanted.starts_with("seal-")) wanted.erase(0, 5);
    std::vector<Node> effects = view()["in_force"].items();
    for (const Node& chit : view()["chits"].items()) {
      for (const Node& option : chit["options"].items()) effects.push_back(option);
    }
    for (const Node& effect : effects) {
      const std::string name = joined(pieces(effect["name"].text()), "-");
      if (effect["effect"].text().starts_with(wanted) || name.starts_with(wanted))
        return option_lines(effect);
    }
    return {};
  }

  // Every action that starts with one word, such as all of an aid's.
  Lines family_lines(const std::string& word) const {
    Lines lines;
    for (const Node& action : view()["actions"].items()) {
      if (action["name"].text().starts_with(folded(word))) append(lines, action_lines(action));
    }
    return lines;
  }

  Objection log(const std::string& wanted) {
    std::size_t count = usual_log_length;
    const char* end = wanted.data() + wanted.size();
    const bool search = std::from_chars(wanted.data(), end, count).ptr != end;
    std::vector<Node> entries;
    for (const Node& entry : table_.log()) {
      if (!search || wanted == "all" ||
          folded(entry["text"].text()).find(folded(wanted)) != std::string::npos) {
        entries.push_back(entry);
      }
    }
    Lines lines;
    for (std::size_t i = search ? 0 : entries.size() - std::min(count, entries.size()); i < entries.size();
         ++i) {
      append(lines, entry_lines(entries[i]));
    }
    console_.show(lines.empty() ? Lines{{"No entry fits.", Tone::quiet}} : lines);
    return std::nullopt;
  }

  Objection save_record(const std::string& path) {
    if (file_exists(path) && !agrees(console_, "Replace " + path + '?', false)) throw Cancelled();
    const auto saved = table_.export_record(path);
    if (!saved) return saved.refusal();
    console_.show(
        {{fmt::format("Saved. It holds this seat's secrets. To check it: tessera verify {}", *saved),
          Tone::good}});
    return std::nullopt;
  }

  void show_link() {
    console_.show({{"Open this on your other device, in a browser or with tessera join. Whoever has it holds "
                    "your seat.",
                    Tone::warning},
                   {table_.link_for(table_.link().invite, table_.link().key)}});
  }

  Objection wait(Words words) {
    const bool for_command = words.size() > 1 && words[0].text == "for";
    if (words.size() > 1 && !for_command)
      return refusal("The form is: wait, wait STOP, or wait for COMMAND.");
    const auto over = [&] {
      if (for_command) return static_cast<bool>(find_command(view(), words.subspan(1)));
      return words.empty() ? awaits_me(view()) : table_.has_reached(words[0].text);
    };
    while (!over() && !view()["outcome"]) table_.wait();
    if (words.empty() || over()) return std::nullopt;
    return refusal(
        fmt::format("The game has ended, so there is no use in waiting {}.", in_quotes(text_of(words))));
  }

  Console& console_;
  Table& table_;
  bool echo_;
  bool leaving_ = false;
  bool refused_ = false;
};

}  // namespace

int join_game(const Joining& joining) {
  const Keyring keyring(joining.state_dir);
  const Link link = link_to_join(keyring, joining.link, joining.moved_to);
  const bool person = at_a_terminal() && !joining.json;
  const auto console = person ? make_terminal_console() : make_script_console(joining.json);
  Dialling dialling = joining.dialling;
  if (person) dialling.retry_seconds = 0;

  Table table(*console, keyring, link, dialling, joining.json);
  table.join(joining.name);
  const bool sound = Session(*console, table, !person && !joining.json).run();
  table.remember();
  if (person && !table.view()["outcome"])
    console->show({{"Your seat is kept. To come back: tessera join", Tone::quiet}});
  return sound && !table.record_failed() ? 0 : 1;
}

}  // namespace tessera::cli
