#include "server/lists/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace tessera::lists {
namespace {

struct Listed {
  General general;
  int line = 0;
};

// The units under one heading or one general.
struct Command {
  const Item* heading = nullptr;
  std::optional<std::size_t> general;
  std::vector<Item*> units;
  bool in_roll = false;  // Its general came straight after another, so the units below may be anyone's.
};

class Gatherer {
 public:
  explicit Gatherer(const Dialect& dialect) : dialect_(dialect), commands_(1) {}

  Objection add(Item& item) {
    if (item.kind == Kind::corps) open_corps(item);
    if (item.kind == Kind::unit) commands_[current_].units.push_back(&item);
    if (item.kind == Kind::general) return add_general(item);
    // A new table, after one of generals, starts with no command.
    if (item.kind == Kind::heading && commands_[current_].in_roll) open({});
    return std::nullopt;
  }

  Result<std::vector<General>> finish(std::vector<std::string>& notes) {
    if (auto objection = check_generals()) return *objection;
    if (auto objection = assign_units(notes)) return *objection;
    std::vector<General> generals;
    for (const Listed& one : generals_) generals.push_back(one.general);
    std::stable_partition(generals.begin(), generals.end(),
                          [](const General& one) { return one.chief.has_value(); });
    generals.front().chief = true;
    return generals;
  }

 private:
  void open(Command command) {
    current_ = commands_.size();
    commands_.push_back(std::move(command));
  }

  void open_corps(const Item& item) {
    const bool after_general = commands_[current_].general && commands_[current_].units.empty();
    for (current_ = 0; current_ < commands_.size(); ++current_) {
      Command& command = commands_[current_];
      if (command.heading == nullptr || !same_name(command.heading->text, item.text)) continue;
      command.in_roll = false;
      return;
    }
    open({&item, std::nullopt, {}, after_general});
  }

  std::string name_for(const Item& item) const {
    const Command& command = commands_[current_];
    if (!item.general.name.empty()) return item.general.name;
    if (command.general && item.by_column && command.heading != nullptr) {
      return generals_[*command.general].general.name;
    }
    if (command.heading != nullptr && !command.general) {
      return command.heading->general.name.empty() ? command.heading->text : command.heading->general.name;
    }
    return item.general.chief ? "C-in-C" : fmt::format("General {}", generals_.size() + 1);
  }

  Result<std::size_t> enrol(const Item& item) {
    const std::string name = name_for(item);
    std::size_t index = 0;
    while (index < generals_.size() && !same_name(generals_[index].general.name, name)) ++index;
    if (index == limits::generals) {
      return fault_at(item.line, fmt::format("an army may have at most {} generals.", limits::generals));
    }
    if (index == generals_.size()) generals_.push_back({{name}, item.line});
    General& general = generals_[index].general;
    if (general.grade.empty()) general.grade = item.general.grade;
    if (!item.general.grade.empty() && item.general.grade != general.grade) {
      return fault_at(item.line, fmt::format("{} is {} here but {} above. Give each general one grade and a "
                                             "name of his own.",
                                             in_quotes(name), item.general.grade, general.grade));
    }
    if (item.general.chief) general.chief = true;
    if (item.general.ally) general.ally = true;
    return index;
  }

  Objection add_general(const Item& item) {
    const auto index = enrol(item);
    if (!index) return index.refusal();
    Command& command = commands_[current_];
    if (command.heading != nullptr && (!command.general || command.general == *index)) {
      command.general = *index;
      if (item.by_column) command.in_roll = false;
    } else {
      const bool in_roll =
          command.general && command.units.empty() && !item.by_column && *index + 1 == generals_.size();
      open({nullptr, *index, {}, in_roll});
    }
    return std::nullopt;
  }

  Objection check_generals() const {
    if (generals_.empty()) {
      return Refusal{Code::bad_request,
                     fmt::format("The list names no general. Add a line for each, such as \"General Scipio "
                                 "(competent)\". The grades in {} are {}.",
                                 dialect_.name, choice_of(dialect_.grades))};
    }
    const Listed* chief = nullptr;
    for (const Listed& one : generals_) {
      if (one.general.grade.empty()) {
        return fault_at(one.line, fmt::format("the general {} has no grade. Add {}.",
                                              in_quotes(one.general.name), choice_of(dialect_.grades)));
      }
      if (one.general.chief && chief != nullptr) {
        return fault_at(one.line, fmt::format("both {} and {} are marked as C-in-C. Mark only one.",
                                              in_quotes(chief->general.name), in_quotes(one.general.name)));
      }
      if (one.general.chief) chief = &one;
    }
    return std::nullopt;
  }

  // "Corps 2: Laelius" or "Laelius's command", where Laelius is listed elsewhere.
  std::optional<std::size_t> named_in(const Item& heading) const {
    const Words words(heading.text + ' ' + heading.general.name);
    std::optional<std::size_t> longest;
    for (std::size_t i = 0; i < generals_.size(); ++i) {
      const std::string& name = generals_[i].general.name;
      if (!words.has(Words(name).key())) continue;
      if (!longest || name.size() > generals_[*longest].general.name.size()) longest = i;
    }
    return longest;
  }

  Objection assign_units(std::vector<std::string>& notes) {
    // With units above the first general and none below the last, each general may follow his units.
    const bool generals_follow = !commands_.front().units.empty() && commands_.back().units.empty();
    const bool some_corps_led = std::any_of(commands_.begin(), commands_.end(), [](const Command& command) {
      return command.heading != nullptr && command.general && !command.units.empty();
    });
    bool some_unknown = false;
    for (Command& command : commands_) {
      if (command.units.empty()) continue;
      if (!command.general && command.heading != nullptr) {
        command.general = named_in(*command.heading);
        if (!command.general && some_corps_led) return lacks_general(*command.heading);
      } else if (command.in_roll || generals_follow) {
        command.general.reset();
      }
      if (generals_.size() == 1) command.general = 0;
      some_unknown = some_unknown || !command.general;
      if (!command.general) continue;
      for (Item* item : command.units) item->unit.general = generals_[*command.general].general.name;
    }
    if (some_unknown && !dialect_.has_bases)
      notes.emplace_back("The list does not say who commands every unit.");
    return std::nullopt;
  }

  Refusal lacks_general(const Item& heading) const {
    return fault_at(heading.line, fmt::format("{} has no general with a grade. Add his name and {}.",
                                              in_quotes(heading.text), choice_of(dialect_.grades)));
  }

  const Dialect& dialect_;
  std::vector<Listed> generals_;
  std::vector<Command> commands_;
  std::size_t current_ = 0;
};

}  // namespace

Result<std::vector<General>> gather_commands(const Dialect& dialect, Items& items,
                                             std::vector<std::string>& notes) {
  Gatherer gatherer(dialect);
  for (Item& item : items) {
    if (auto objection = gatherer.add(item)) return *objection;
  }
  return gatherer.finish(notes);
}

}  // namespace tessera::lists
