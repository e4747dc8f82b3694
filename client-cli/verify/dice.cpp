// Derives every die again. A server that could choose a die's label could choose how it falls, so the label
// of each is checked against its place in the log.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "client-cli/verify/checks.hpp"
#include "protocol/text.hpp"

namespace tessera::verify {
namespace {

// "turn-start:3:roman" gives "3".
std::string turn_of(const Node& entry) {
  const std::string& at = entry["at"].text();
  const std::size_t from = at.find(':') + 1;
  return at.substr(from, at.find(':', from) - from);
}

// Whether a label that a rule names belongs on the entry's throw of this `number`, from 1.
bool belongs(const Node& entry, const std::string& label, int number) {
  const std::string& kind = entry.kind();
  if (kind == "stage4-roll") return true;  // check_results follows their order.
  if (kind == "weather" || kind == "wind") return label == kind;
  if (kind == "fog")
    return label == "fog:" + turn_of(entry) && turn_of(entry) == std::to_string(entry["turn"].number());
  if (kind == "counter") return label == "coin";
  if (kind == "follow-up") return label.starts_with("arrival:") && label.ends_with(":" + turn_of(entry));
  if (kind == "played" && label == fmt::format("universal:{}", entry["cup"].number())) return true;
  if (kind != "played" && kind != "pick-opened") return false;
  return label == fmt::format("pick:{}:{}", entry["effect"].text(), number);
}

bool takes_ordinary_rolls(const Node& entry) {
  const std::string& kind = entry.kind();
  if (kind == "follow-up") return entry["step"].text() != "arrival-roll";
  return kind == "rolled" || kind == "cp" || kind == "aid";
}

class DiceCheck {
 public:
  explicit DiceCheck(const Log& log) : log_(log) {}

  void read(const Node& entry) {
    const std::vector<Throw> throws = entry.throws();
    const std::string& kind = entry.kind();
    if (kind == "correction") corrected_ = true;
    if (kind == "ended" && !unshown_.empty()) {
      entry.fail(fmt::format("ends the game without showing secret roll {}", unshown_.begin()->first));
    }
    if (kind == "rolled-secretly") {
      entry.require(entry["roll"].number() == ++rolls_, out_of_turn());
      unshown_.emplace(rolls_, entry);
    } else if (kind == "roll-shown") {
      show(entry);
    } else if (entry.is_public()) {
      for (std::size_t i = 0; i < throws.size(); ++i) place(entry, throws[i].label, static_cast<int>(i) + 1);
    } else if (!throws.empty()) {
      entry.require(kind == "rolled", "rolls dice that the others were not told of");
      own_secret_rolls_.push_back(entry);
    }
    derive_again(entry, throws);
  }

  int finish() const {
    for (const Node& entry : own_secret_rolls_) {
      entry.require(shown_.contains(entry["roll"].number()) || unshown_.contains(entry["roll"].number()),
                    "is a secret roll that the others were not told of");
    }
    return dice_;
  }

 private:
  std::string out_of_turn() const {
    return fmt::format("is out of turn: the game's roll {} comes next", rolls_);
  }

  void place(const Node& entry, const std::string& label, int number) {
    entry.require(!seed_open_, "rolls after the dice seed was opened");
    if (takes_ordinary_rolls(entry)) {
      ++rolls_;
      entry.require(label == roll_label(rolls_), out_of_turn());
      return;
    }
    entry.require(belongs(entry, label, number), "has a die that does not belong there: " + in_quotes(label));
    entry.require(named_.insert(label).second || corrected_,
                  "throws a die a second time: " + in_quotes(label));
  }

  void show(const Node& entry) {
    const auto made = unshown_.find(entry["roll"].number());
    entry.require(made != unshown_.end(), "shows a secret roll that was never made");
    for (const char* field : {"seat", "spec"}) {
      entry.require(entry[field].text() == made->second[field].text(),
                    "is not the secret roll that was announced");
    }
    shown_.insert(made->first);
    unshown_.erase(made);
  }

  void derive_again(const Node& entry, const std::vector<Throw>& throws) {
    if (entry.kind() == "seed-opened") seed_open_ = true;
    std::vector<int> faces;
    for (const Throw& thrown : throws) {
      faces.insert(faces.end(), thrown.faces.begin(), thrown.faces.end());
      if (log_.seed.empty()) continue;
      const Throw due =
          derive(log_.key(log_.seed), thrown.label, static_cast<int>(thrown.faces.size()), thrown.sides);
      if (due.faces == thrown.faces) continue;
      entry.fail(fmt::format("shows {}, but the seed gives {}", fmt::join(thrown.faces, ", "),
                             fmt::join(due.faces, ", ")));
    }
    if (entry.has("dice") || !faces.empty()) {
      entry.require(entry["dice"].numbers() == faces, "lists other dice than it throws");
    }
    if (entry.is_public()) dice_ += static_cast<int>(faces.size());
  }

  const Log& log_;
  int rolls_ = 0;
  int dice_ = 0;
  bool corrected_ = false;
  bool seed_open_ = false;
  std::set<std::string> named_;
  std::map<int, Node> unshown_;  // The announcements of secret rolls, by number.
  std::set<int> shown_;
  std::vector<Node> own_secret_rolls_;
};

}  // namespace

int check_dice(const Log& log) {
  DiceCheck check(log);
  for (const Node& entry : log.entries) check.read(entry);
  return check.finish();
}

}  // namespace tessera::verify
