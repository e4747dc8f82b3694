// The mechanism that changes generals' cards or CP. It starts with each general's next deal or roll.
#include <algorithm>

#include "server/rules/cards.hpp"
#include "server/rules/figures.hpp"
#include "server/rules/mechanisms/mechanics.hpp"

namespace tessera::rules {
namespace {

class Orders : public Mechanics {
  // A figure of no cards is how the players mark a dead general.
  static bool is_dead(const Table& table, const General& general) {
    return figure_of(table, general) == 0 && dealt_deck(*table.book) != nullptr;
  }

  static bool bears_on(const Active& active, const General& general) {
    if (is_dead(active.table, general)) return false;
    return active.effect.all_generals || active.play.choices.text("general") == general.name;
  }

  static int turns(const Active& active) { return static_cast<int>(active.effect.changes.size()); }

  static int first_turn(const Active& active, const General& general) {
    const auto& late = active.play.late_generals;
    const int place = place_of(active.table, active.target(), general);
    return active.number("first_turn") + (late && std::ranges::count(*late, place) > 0 ? 1 : 0);
  }

  static int last_turn(const Active& active) {
    return active.number("first_turn") + turns(active) - (active.play.late_generals ? 0 : 1);
  }

  // The turn whose change applies now.
  static int order_turn(const Active& active, int first) {
    const int begun = turn_of(active.table, active.target());
    // In the other army's turn, a change that has been used is over, and the next one is what matters.
    return begun + (active.table.at.army == other(active.target()) && begun >= first ? 1 : 0);
  }

  static std::optional<int> change_in(const Active& active, const General& general, int figure, int turn) {
    const int elapsed = turn - first_turn(active, general);
    if (!bears_on(active, general) || elapsed < 0 || (elapsed >= turns(active) && !active.effect.lasting))
      return std::nullopt;
    const int change =
        active.effect.changes.at(static_cast<std::size_t>(std::min(elapsed, turns(active) - 1)));
    // CP depend on a die, so their floor is applied when it is rolled.
    return active.table.book->rolls_cp() ? change
                                         : std::max(change, std::min(0, active.effect.floor - figure));
  }

  int order_change(const Active& active, const General& general, int figure) const override {
    return change_in(active, general, figure, order_turn(active, first_turn(active, general))).value_or(0);
  }

  bool bars_gifts(const Active& active, const General& general) const override {
    return active.effect.no_gifts && change_in(active, general, 0, active.table.at.turn);
  }

  // "Scipio 7 cards (+3), Laelius 6 cards (+3)"
  static std::string changes_in(const Active& active, int turn) {
    std::vector<std::string> parts;
    for (const General& general : active.table.force(active.target()).generals) {
      const int figure = figure_of(active.table, general);
      const auto change = change_in(active, general, figure, turn);
      if (!change) continue;
      if (is_absent(active.table, active.target(), general,
                    turn_start(active.table, turn, active.target()))) {
        parts.push_back(general.name + " is away");
        continue;
      }
      parts.push_back(active.table.book->rolls_cp()
                          ? fmt::format("{} {} CP", general.name, with_sign(*change))
                          : fmt::format("{} {} ({})", general.name, counted(figure + *change, "card"),
                                        with_sign(*change)));
    }
    return parts.empty() ? "no change" : joined(parts, ", ");
  }

  // Whether this turn's deal, or any of its rolls, is still to come.
  static bool in_time(const Holding& holding) {
    const Table& table = holding.table();
    if (!table.book->rolls_cp()) {
      // A rewind does not take a deal back.
      return table.at == turn_start(table, table.at.turn, holding.target()) &&
             holding.state.secrets.packs.dealt[table.seat_of(holding.target())] < table.at.turn;
    }
    return in_own_turn(table, holding.target()) &&
           std::ranges::any_of(table.force(holding.target()).generals, [&](const General& general) {
             return !has_rolled_cp(table, holding.target(), general);
           });
  }

  bool acts_at_turn_start() const override { return true; }

  std::vector<Choice> choices(const Holding& holding) const override {
    if (holding.effect.all_generals) return {};
    const std::string_view whose = holding.effect.target == Whose::own ? "your" : "their";
    return {general_choice(holding.table(), holding.target(),
                           fmt::format("Which of {} {}s?", whose, holding.table().book->general_word))};
  }

  Objection check(const Holding& holding, const Choices& choices) const override {
    const General* general = find_general(holding.table(), holding.target(), choices.text("general"));
    if (general == nullptr || !is_dead(holding.table(), *general)) return std::nullopt;
    return bad_choice("general", general->name + " is dealt no cards any more. Choose another general.");
  }

  std::vector<Choice> choices_now(const Holding& holding) const override {
    if (!holding.table().book->rolls_cp() || !in_time(holding)) return {};
    return {{"rolled", "This turn's CP were rolled at the table already", ChoiceType::boolean}};
  }

  std::string advice(const Holding& holding, bool sealing) const override {
    if (sealing) return "";
    const Table& table = holding.table();
    const Army army = holding.target();
    const std::string next = turn_name(table, turn_of(table, army) + 1, army);
    const std::string start =
        fmt::format("It starts with the {} of {}", table.book->rolls_cp() ? "CP rolls" : "deal",
                    in_time(holding) ? turn_name(table, table.at.turn, army) : next);
    if (choices_now(holding).empty()) return start + '.';
    std::vector<std::string> names;
    for (const General& general : table.force(army).generals) {
      if (has_rolled_cp(table, army, general)) names.push_back(general.name);
    }
    return fmt::format(
        "{}. It waits for {} {}if you say that CP were rolled at the table.", start, next,
        names.empty() ? "" : fmt::format("for {}, who rolled already, and for all ", listed(names)));
  }

  void settle(const Holding& holding, Draft& /*draft*/, ev::Played& played) const override {
    const Table& table = holding.table();
    const Army army = holding.target();
    const Active active{table, holding.chit, holding.effect, played.play};
    bool at_once = false;
    std::vector<int> late;
    if (in_time(holding) && played.play.choices.text("rolled") != "true") {
      for (const General& general : table.force(army).generals) {
        if (!bears_on(active, general)) continue;
        if (has_rolled_cp(table, army, general)) {
          late.push_back(place_of(table, army, general));
        } else {
          at_once = true;
        }
      }
    }
    const int first = played.play.numbers["first_turn"] = turn_of(table, army) + (at_once ? 0 : 1);
    if (at_once && !late.empty()) played.play.late_generals = late;
    played.outcome = line(active, "In", first);
    if (played.play.late_generals) played.outcome += ' ' + line(active, "In", first + 1);
  }

  static std::string line(const Active& active, std::string_view opening, int turn) {
    return fmt::format("{} {}: {}.", opening, turn_name(active.table, turn, active.target()),
                       changes_in(active, turn));
  }

  std::optional<Standing> standing(const Active& active) const override {
    const Army army = active.target();
    const bool lasting = active.effect.lasting;
    const int first = active.number("first_turn");
    const int now = std::max(order_turn(active, first), first);
    if (!lasting && now > last_turn(active)) return std::nullopt;
    Standing standing{army, active.summary(),
                      lasting
                          ? to_the_end
                          : fmt::format("Ends after {}.", turn_name(active.table, last_turn(active), army))};
    const int last = std::max(now, last_turn(active));
    for (int turn = now; turn <= last; ++turn)
      standing.details.push_back(line(active, lasting && turn == last ? "From" : "In", turn));
    return standing;
  }

  std::optional<std::string> news(const Active& active) const override {
    const int turn = active.table.at.turn;
    if (!at_turn_start(active, turn, active.target()) || turn < active.number("first_turn"))
      return std::nullopt;
    if (turn <= last_turn(active)) {
      return fmt::format("{} {}: {}.", active.effect.name,
                         turn == active.number("first_turn") ? "takes hold" : "changes",
                         changes_in(active, turn));
    }
    if (turn == last_turn(active) + 1 && !active.effect.lasting) return active.effect.name + " has ended.";
    return std::nullopt;
  }
};

}  // namespace

Family order_mechanics() { return {{Mechanism::orders, std::make_shared<Orders>()}}; }

}  // namespace tessera::rules
