// Works out who the generals are, and whose each unit is.
#include <map>

#include "protocol/limits.hpp"
#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

// The units under one heading or one general.
struct Command {
  Item* heading = nullptr;
  Item* general = nullptr;
  bool in_roll = false;  // Its general came straight after another, so the units below may be anyone's.
  std::vector<Item*> units;
  std::size_t paragraph = 0;  // How many of them stand above the last gap.
};

class Gatherer {
 public:
  void add(Item& item) {
    Command& command = commands_[current_];
    const bool after_general = command.general != nullptr && command.units.empty();
    if (item.kind == Kind::unit) command.units.push_back(&item);
    if (item.kind == Kind::gap || item.kind == Kind::heading) command.paragraph = command.units.size();
    if (item.kind == Kind::heading && command.in_roll) return open({});
    if (item.kind == Kind::general && generals_.size() <= limits::generals)
      return add_general(item, after_general);
    if (item.kind != Kind::corps) return;
    const auto [known, is_new] = by_label_.try_emplace(folded(item.text), commands_.size());
    if (is_new) return open({&item, nullptr, after_general});
    commands_[current_ = known->second].in_roll = false;
  }

  void finish() {
    const auto chief = ranges::find_if(generals_, [](const Item* man) { return man->general.chief == true; });
    const auto name = [](const Item* man) { return in_quotes(man->general.name); };
    for (Item* man : generals_) {
      if (man->general.grade.empty()) man->doubted(Ask::grade, "the general {} has no grade.", name(man));
      if (man != generals_[0] && man->title.empty() && !man->label.name.ends_with('s'))
        man->title = man->label.name;
      if (chief == generals_.end() && generals_[0]->title.empty() && !man->title.empty() &&
          !man->general.ally)
        man->doubted(Ask::chief, "{} may mark the C-in-C.", in_quotes(man->title));
      if (!man->general.chief || *chief == man) continue;
      man->doubted(Ask::chief, "both {} and {} are marked as C-in-C.", name(*chief), name(man));
      man->general.chief.reset();
    }
    // With units above the first general and none below the last, each general may follow his units.
    const bool generals_follow =
        commands_[0].general == nullptr && !commands_[0].units.empty() && commands_.back().units.empty();
    const auto is_corps = [](const Command& one) { return one.heading != nullptr && !one.units.empty(); };
    const bool too_few = ranges::count_if(commands_, is_corps) > std::ssize(generals_);
    for (Command& command : commands_) {
      Item* leader = command.in_roll || generals_follow ? nullptr : command.general;
      if (is_corps(command) && command.general == nullptr) leader = leader_of(*command.heading, too_few);
      if (leader == nullptr && generals_.size() == 1) leader = generals_[0];
      for (Item* item : command.units)
        item->unit.general = leader == nullptr ? item->unit.general : leader->general.name;
    }
  }

 private:
  void open(Command command) {
    current_ = commands_.size();
    commands_.push_back(std::move(command));
  }

  std::string name_for(Item& item) const {
    const Command& command = commands_[current_];
    const Item* above = command.general;
    const Item* heading = command.heading;
    if (above == nullptr && heading != nullptr)
      return heading->general.name.empty() ? heading->text : heading->general.name;
    // The general over a command may be named again in the unit that he is with.
    const bool is_near =
        heading != nullptr || (above != nullptr && command.paragraph == 0 && !above->among_units);
    if (item.among_units && is_near && !command.in_roll && above->general.grade == item.general.grade)
      return above->general.name;
    const auto may_be_him = [&](const Item* man) {
      return !man->among_units && man->general.grade == item.general.grade;
    };
    if (item.among_units && has_roll_ && ranges::any_of(generals_, may_be_him))
      item.doubted(Ask::grade, "this may be one of the generals above.");
    return item.general.chief ? "C-in-C" : fmt::format("General {}", generals_.size() + 1);
  }

  // The item that stands for this general from now on. One that only mentions him again becomes a gap.
  Item* enrol(Item& item) {
    General& general = item.general;
    const std::string name = general.name.empty() ? general.name = name_for(item) : general.name;
    const auto is_namesake = [&](const Item* man) { return same_name(man->general.name, general.name); };
    if (const auto known = ranges::find_if(generals_, is_namesake);
        known != generals_.end() && (*known)->line != item.line) {
      General& first = (*known)->general;
      if (first.grade.empty()) first.grade = general.grade;
      const auto is_his = [&](const Command& led) { return led.general == *known && !led.units.empty(); };
      if (!general.grade.empty() && general.grade != first.grade) {
        item.doubted(Ask::grade, "{} is {} here but {} above.", in_quotes(name), general.grade, first.grade);
      } else if (!general.grade.empty() && !item.among_units && ranges::any_of(commands_, is_his)) {
        item.doubted(Ask::grade, "{} has troops above, so this may be a namesake.", in_quotes(name));
      } else if (item.doubt.empty()) {
        first = {first.name, first.grade, std::max(first.chief, general.chief),
                 std::max(first.ally, general.ally)};
        item.kind = Kind::gap;
        return *known;
      }
    }
    for (int n = 2; ranges::any_of(generals_, is_namesake); ++n) general.name = fmt::format("{} {}", name, n);
    const bool in_order = !generals_.empty() && generals_.back()->number.form != Form::none &&
                          item.number.value == generals_.back()->number.value + 1;
    if (item.number.value > 1 && !in_order)
      item.doubted(Ask::grade, "it is not clear what the {} before {} counts.", item.number.value,
                   in_quotes(name));
    return generals_.emplace_back(&item);
  }

  void add_general(Item& item, bool after_general) {
    Command& command = commands_[current_];
    if (command.heading != nullptr && command.general == nullptr && command.heading->words.has(Word::ally))
      item.general.ally = true;
    Item* man = enrol(item);
    if (command.general == man ||
        (command.general == nullptr && (command.heading != nullptr || item.among_units))) {
      command.general = man;
      command.in_roll = command.in_roll && !item.among_units;
      return;
    }
    Command next{nullptr, man, after_general && !item.among_units && man == &item};
    has_roll_ = has_roll_ || next.in_roll;
    // A general within a unit's line leads all of its paragraph.
    const bool leads_paragraph = item.among_units && !item.words.has(Word::column) && command.paragraph > 0;
    for (; leads_paragraph && command.units.size() > command.paragraph; command.units.pop_back())
      next.units.push_back(command.units.back());
    open(std::move(next));
  }

  // "Corps 2: Laelius" or "Laelius's command", where Laelius is listed elsewhere.
  Item* leader_of(Item& heading, bool too_few) const {
    const std::string words = ' ' + key_of(heading.text + ' ' + heading.general.name) + ' ';
    for (Item* man : generals_)
      if (words.find(' ' + key_of(man->general.name) + ' ') != std::string::npos) return man;
    if (!too_few) return nullptr;
    heading.kind = Kind::general;
    if (heading.general.name.empty()) heading.general.name = heading.text;
    heading.doubted(Ask::grade, "{} has no general with a grade.", in_quotes(heading.text));
    return &heading;
  }

  std::vector<Item*> generals_;
  std::vector<Command> commands_{1};
  std::map<std::string, std::size_t> by_label_;
  std::size_t current_ = 0;
  bool has_roll_ = false;
};

}  // namespace

void gather_commands(Items& items) {
  Gatherer gatherer;
  for (Item& item : items) gatherer.add(item);
  gatherer.finish();
}

}  // namespace tessera::lists
