// Mechanisms that bear on one general or his command.
#include <algorithm>

#include "server/rules/choices.hpp"
#include "server/rules/combats.hpp"
#include "server/rules/figures.hpp"
#include "server/rules/mechanisms/mechanics.hpp"

namespace tessera::rules {
namespace {

class BestOfTwo : public Mechanics {
  static const Step* undecided(const Active& active) {
    const auto& steps = active.chit.steps;
    return !steps.empty() && steps.back().step == "test" ? &steps.back() : nullptr;
  }

  // The face of the test's own die, or else the number.
  static std::string face_of(const Active& active, const Choices& choices, int side) {
    const NamedDie* die = find_rule(active.table.book->dice, choices.text("die"));
    return die != nullptr ? die->faces.at(static_cast<std::size_t>(side - 1)) : std::to_string(side);
  }

  static std::vector<Value> test_dice(const Active& active) {
    const Rulebook& book = *active.table.book;
    const CombatRule* test = test_of(book);
    std::vector<Value> dice = test != nullptr ? dice_of(book, *test) : std::vector<Value>{};
    std::erase_if(dice, [&](const Value& each) {
      return std::ssize(find_rule(book.dice, each.value)->faces) != active.effect.sides;
    });
    return dice;
  }

  std::optional<Standing> standing(const Active& active) const override {
    Standing standing{active.chit.army, active.summary(), to_the_end};
    if (const Step* test = undecided(active)) {
      standing.details.push_back(fmt::format(
          "Rolled {} and {}: the {} army has to keep one.", face_of(active, test->choices, test->dice.at(0)),
          face_of(active, test->choices, test->dice.at(1)), army_name(active.chit.army)));
    }
    return standing;
  }

  std::vector<FollowUp> follow_ups(const Active& active) const override {
    const Step* test = undecided(active);
    return {test != nullptr ? keep(active, *test) : roll_twice(active)};
  }

  static FollowUp roll_twice(const Active& active) {
    Choice who = general_choice(active.table, active.chit.army, "Who is tested?");
    who.required = false;
    std::vector<Choice> choices{who};
    if (const auto dice = test_dice(active); !dice.empty())
      choices.push_back(select_one("die", "Which die?", dice, false));
    const auto settle = [active](Draft& draft, ev::FollowedUp& event) {
      // Only this turn's dice come back after a void, so that it foretells no later turn's.
      const Chit& chit = active.chit;
      const Step* last = find_step(chit.steps, "test");
      const int turn = active.table.at.turn;
      const auto made = static_cast<std::size_t>(last != nullptr && last->at.turn == turn ? last->nth : 0);
      if (chit.rolls_turn == turn && made < chit.rolls.size()) {
        event.earlier_dice = chit.rolls[made];
      } else {
        event.throws.push_back(draft.next_dice(2, active.effect.sides));
      }
      const std::vector<int>& dice = event.earlier_dice ? *event.earlier_dice : event.throws[0].faces;
      const std::string name = event.choices.text("general");
      event.outcome =
          fmt::format("{}: two rolls{}{}, {} and {}. {}The {} army keeps one.", active.effect.name,
                      event.choices.has("die") ? " of " + event.choices.text("die") : "",
                      name.empty() ? "" : " for " + name, face_of(active, event.choices, dice.at(0)),
                      face_of(active, event.choices, dice.at(1)),
                      event.earlier_dice ? "This is a second try, so they stand as they first fell. " : "",
                      army_name(chit.army));
    };
    return {"test", active.effect.id + " test",
            fmt::format("Roll twice for a {} of the {} army", active.table.book->general_word,
                        army_name(active.chit.army)),
            choices, settle};
  }

  static FollowUp keep(const Active& active, const Step& test) {
    const std::string first = face_of(active, test.choices, test.dice.at(0));
    const std::string second = face_of(active, test.choices, test.dice.at(1));
    const auto settle = [active, first, second](Draft& /*draft*/, ev::FollowedUp& event) {
      event.outcome =
          fmt::format("{}: the {} army keeps the {}.", active.effect.name, army_name(active.chit.army),
                      event.choices.text("roll") == "first" ? first : second);
    };
    return {"keep",
            active.effect.id + " keep",
            "Keep one of the two rolls",
            {select_one("roll", "Which roll stands?", {{"first", first}, {"second", second}})},
            settle,
            active.chit.army,
            test.at == active.table.at};
  }
};

class AbsentGeneral : public Mechanics {
  static bool is_away(const Active& active, const Stop& at) {
    return !active.play.picks.empty() &&
           earlier(active.table, at, turn_start(active.table, active.effect.turn, active.victim()));
  }

  bool keeps_away(const Active& active, const General& general, const Stop& at) const override {
    return is_away(active, at) && active.play.picks.front() == general.name;
  }

  static bool is_ally(const Active& active) {
    return find_general(active.table, active.victim(), active.play.picks.front())->ally.value_or(false);
  }

  void settle(const Holding& holding, Draft& draft, ev::Played& played) const override {
    const Army army = other(holding.chit.army);
    const auto& generals = holding.table().force(army).generals;
    // By now this is the sealed plan, with the generals' names as corrected since.
    const Plan& plan = holding.state.secrets.plans[holding.table().seat_of(army)].latest;
    const auto away = plan.off_table_generals.value_or(std::vector<std::string>{});
    std::vector<int> pool;
    for (std::size_t i = 0; i < generals.size(); ++i) {
      const auto is_him = [&](const std::string& name) { return same_name(name, generals[i].name); };
      if (!generals[i].chief.value_or(false) && std::none_of(away.begin(), away.end(), is_him)) {
        pool.push_back(static_cast<int>(i));
      }
    }
    if (pool.empty()) {
      played.outcome = "There is nobody to pick, so it has no effect.";
      return own_up_to_second_try(holding, played);
    }
    // The die's sides would say how many generals are on the table.
    played.throws_hidden = true;
    const General& picked =
        generals.at(static_cast<std::size_t>(pick_at_random(pool, 1, draft, played).front()));
    played.play.picks = {picked.name};
    played.outcome = fmt::format("The lot falls on {}, who is away until {}.", picked.name,
                                 stop_phrase(turn_start(holding.table(), holding.effect.turn, army)));
    own_up_to_second_try(holding, played);
  }

  bool picks_generals() const override { return true; }

  std::optional<Standing> standing(const Active& active) const override {
    if (!is_away(active, active.table.at)) return std::nullopt;
    const std::string& name = active.play.picks.front();
    Standing standing{active.victim(),
                      active.summary(),
                      fmt::format("{} arrives on the rear edge at {}.", name,
                                  stop_phrase(turn_start(active.table, active.effect.turn, active.victim()))),
                      {name + " is away."}};
    if (is_ally(active)) standing.details.push_back(name + "'s command is hesitant until he arrives.");
    return standing;
  }

  std::optional<std::string> news(const Active& active) const override {
    if (active.play.picks.empty() || !at_turn_start(active, active.effect.turn, active.victim()))
      return std::nullopt;
    return active.play.picks.front() + " arrives on his rear edge." +
           (is_ally(active) ? " Test his reliability now." : "");
  }
};

// An effect on one command of the other army, which is named by its general.
class OnCommand : public Mechanics {
 protected:
  static std::string command(const Active& active) {
    return active.play.choices.text("general") + "'s command";
  }

  std::vector<Choice> choices(const Holding& holding) const override {
    return {general_choice(holding.table(), other(holding.chit.army), "Whose command?")};
  }

  void settle(const Holding& holding, Draft& /*draft*/, ev::Played& played) const override {
    played.outcome =
        fmt::format("It falls on {}.", command({holding.table(), holding.chit, holding.effect, played.play}));
  }
};

class HeldCommand : public OnCommand {
  std::optional<Standing> standing(const Active& active) const override {
    if (turn_over(active.table, active.effect.turn, active.victim())) return std::nullopt;
    const std::string turn = turn_name(active.table, active.effect.turn, active.victim());
    return Standing{active.victim(),
                    active.summary(),
                    fmt::format("Ends after {}.", turn),
                    {fmt::format("{} cannot move in {}.", command(active), turn)}};
  }

  std::optional<std::string> news(const Active& active) const override {
    if (!at_turn_start(active, active.effect.turn + 1, active.victim())) return std::nullopt;
    return command(active) + " can move again.";
  }
};

class MarkedCommand : public OnCommand {
  static std::string ending(const Active& active) {
    return active.play.choices.text("general") + ' ' + active.effect.ends;
  }

  std::optional<Standing> standing(const Active& active) const override {
    if (!active.chit.steps.empty()) return std::nullopt;
    return Standing{active.victim(),
                    active.summary(),
                    fmt::format("Ends when {}.", ending(active)),
                    {fmt::format("It falls on {}.", command(active))}};
  }

  std::vector<FollowUp> follow_ups(const Active& active) const override {
    if (!active.chit.steps.empty()) return {};
    const auto settle = [active](Draft& /*draft*/, ev::FollowedUp& event) {
      event.outcome = fmt::format("{}: {} ends.", ending(active), active.effect.name);
    };
    return {{"ends", active.effect.id + " ends", ending(active), {}, settle}};
  }
};

}  // namespace

Family general_mechanics() {
  return {{Mechanism::best_of_two, std::make_shared<BestOfTwo>()},
          {Mechanism::absent_general, std::make_shared<AbsentGeneral>()},
          {Mechanism::held_command, std::make_shared<HeldCommand>()},
          {Mechanism::marked_command, std::make_shared<MarkedCommand>()}};
}

}  // namespace tessera::rules
