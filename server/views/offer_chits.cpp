// Actions for chits, and for what answers them: reports, passes, claims and follow-ups.
#include <algorithm>

#include "server/rules/choices.hpp"
#include "server/rules/counters.hpp"
#include "server/rules/reports.hpp"
#include "server/rules/seals.hpp"
#include "server/views/actions.hpp"

namespace tessera::views {
namespace {

using rules::Chit;
using rules::Holding;
using rules::select_one;

// The optional fields that mean something for this kind of report.
std::vector<Choice> sighting_choices(const rules::Rulebook& book, Happening event) {
  if (event == Happening::flank_march_declared) {
    return {select_one("flank", "On which flank?", {{"left", "Left"}, {"right", "Right"}}, false)};
  }
  std::vector<Choice> choices{{"unit", fmt::format("Which {}?", book.unit_word)}};
  if (event == Happening::order) {
    choices.push_back(select_one("order", "Which order?", book.orders, false));
    choices.back().free = true;
  }
  bool general_matters = false;
  bool sug_matters = false;
  for (const rules::Effect& effect : book.effects) {
    if (effect.window.timing != rules::Timing::trigger || effect.window.event != event) continue;
    general_matters = general_matters || effect.window.not_with_general;
    sug_matters = sug_matters || effect.window.not_sug;
  }
  if (general_matters)
    choices.push_back(
        {"with_general", fmt::format("Is a {} with it?", book.general_word), ChoiceType::boolean});
  if (sug_matters) choices.push_back({"sug", "Is it a SuG?", ChoiceType::boolean});
  return choices;
}

void offer_reports(Menu& menu) {
  struct Kind {
    Happening event;
    const char* name;
    const char* label;
  };
  static constexpr std::array<Kind, 5> kinds{
      {{Happening::order, "report order", "Report a paid order"},
       {Happening::ambush_revealed, "report ambush", "Report an ambush"},
       {Happening::flank_march_declared, "report flank-march", "Report a flank march"},
       {Happening::unit_broken, "report broken", "Report a broken unit"},
       {Happening::kab_result, "report kab", "Report a KaB test"}}};
  const rules::Table& table = menu.table;
  for (const Kind& kind : kinds) {
    // A report that no chit could answer would only be a line in the log, so it is not offered.
    const auto answerable = [&](Army army) { return !rules::awaiting(table, {0, kind.event, army}).empty(); };
    if (std::none_of(both_armies.begin(), both_armies.end(), answerable) ||
        rules::why_no_report(table, kind.event))
      continue;
    std::vector<Choice> choices = sighting_choices(*table.book, kind.event);
    choices.insert(choices.begin(), army_choice(table, "army", "Whose troops?"));
    menu.offer_here(
            {"report", kind.name, kind.label, "report", choices, "Gives a chit the chance to answer it."})
        .with("event", kind.event);
  }
}

void offer_passes(Menu& menu, Army army) {
  bool newest = true;
  for (auto report = menu.table.reports.rbegin(); report != menu.table.reports.rend(); ++report) {
    const auto armies = rules::awaiting(menu.table, *report);
    if (std::find(armies.begin(), armies.end(), army) == armies.end()) continue;
    menu.offer({"pass",
                newest ? "pass" : fmt::format("pass {}", report->id),
                "Let it pass",
                "respond",
                {},
                capitalised(
                    rules::report_phrase(*menu.table.book, report->event, report->army, report->sighting)) +
                    '.'})
        .with("report", report->id);
    newest = false;
  }
}

void offer_claims(Menu& menu) {
  const rules::Table& table = menu.table;
  if (table.claim && table.claim->seat != menu.seat) {
    menu.offer({"agree",
                "agree",
                "Agree that it is a counter",
                "respond",
                {},
                "The better C-in-C's effect stands, or a coin decides. The other is cancelled.",
                true});
    if (!table.claim->disputed || !table.has_umpire()) {
      menu.offer({"dispute",
                  "dispute",
                  "Dispute the claim",
                  "respond",
                  {},
                  table.has_umpire() ? "The umpire rules." : "Both effects stand."});
    }
  } else if (table.may_claim && !rules::why_no_claim(table)) {
    menu.offer({"claim",
                "claim",
                "Claim a counter",
                rules::claim_suggested(table) ? "respond" : "report",
                {},
                fmt::format("Claims that {} counter each other, so that only one stands: the better "
                            "C-in-C's, or by a coin. Your opponent agrees or disputes.",
                            rules::contest_name(table))});
  }
}

// With two chits in hand, a name that both share needs its category.
std::string for_chit(const Menu& menu, const Chit& chit, std::string name, bool shared) {
  const auto& chits = menu.table.chits;
  const auto held = std::count_if(chits.begin(), chits.end(),
                                  [&](const Chit& each) { return each.army == chit.army && each.held(); });
  return shared && held > 1 ? name + ' ' + chit.category : std::move(name);
}

void offer_option(Menu& menu, const Holding& option) {
  const rules::Effect& effect = option.effect;
  const rules::Seal* seal = option.seal();
  Action action{"play",
                for_chit(menu, option.chit, "play " + effect.id, effect.category.empty()),
                "Play " + effect.name,
                "chit",
                {},
                rules::with_numbers(effect.wording, rules::numbers_of(option)),
                true,
                rules::choices_of(option)};
  action.with("chit", option.chit.category).with("effect", effect.id);
  for (Choice& choice : action.nested) {
    if (seal == nullptr) break;
    if (seal->choices.one.contains(choice.name)) choice.preset = seal->choices.one.at(choice.name);
    if (seal->choices.many.contains(choice.name)) choice.preset = seal->choices.many.at(choice.name);
  }
  const bool by_report = effect.window.timing == rules::Timing::trigger;
  if (!rules::why_not_now(option)) {
    menu.offer_here(action);
  } else if (by_report && !rules::why_no_report(menu.table, effect.window.event)) {
    Action& answer = menu.offer_here(action);
    answer.type = "answer";
    answer.choices = sighting_choices(*menu.table.book, effect.window.event);
  }

  const auto stops = rules::firing_stops(option);
  if (stops.empty()) return;
  const auto last = rules::default_firing(option);
  Choice when = select_one(
      "when", last ? "When should it fire?" : "When should it fire? Leave this out and it waits for you", {},
      false);
  for (const Stop& stop : stops) when.values.push_back({to_string(stop), rules::stop_label(stop)});
  if (last) when.preset = to_string(*last);
  action.type = "seal";
  action.name.replace(0, 4, "seal");
  action.label = "Seal " + effect.name;
  action.confirm = false;
  action.choices = {when};
  menu.offer(std::move(action));
}

}  // namespace

void offer_chits(Menu& menu) {
  std::vector<Value> unseen;
  for (const Chit& chit : menu.table.chits) {
    if (chit.army != menu.table.army_of(menu.seat) || !chit.held()) continue;
    if (!chit.shown) unseen.push_back({chit.category, rules::category_name(*menu.table.book, chit.category)});
    for (const Holding& option : rules::options_of(menu.state, chit)) {
      if (!rules::lapsed_by(option, menu.table.at)) offer_option(menu, option);
    }
    if (menu.state.hand(chit.cup).seal) {
      menu.offer({"unseal", for_chit(menu, chit, "unseal", true), "Lift the seal", "chit"})
          .with("chit", chit.category);
    }
  }
  if (unseen.empty()) return;
  menu.offer({"show-chit",
              "show chit",
              "Show my chit",
              "show",
              {select_one("chit", "Which chit?", unseen)},
              "Everyone sees its face. You still hold it.",
              true});
}

void offer_answers(Menu& menu) {
  const rules::Table& table = menu.table;
  if (const auto army = table.army_of(menu.seat)) {
    offer_passes(menu, *army);
    offer_claims(menu);
  }
  for (rules::FollowUp& each : rules::follow_ups(table)) {
    if (!rules::may_make(table, each, menu.seat)) continue;
    const bool repeated = std::any_of(menu.actions.begin(), menu.actions.end(),
                                      [&](const Action& action) { return action.name == each.name; });
    const std::string about = rules::about(table, each.cup);
    menu.offer({"follow-up",
                repeated ? each.name + ' ' + about : each.name,
                each.label,
                each.awaited && is_player(menu.seat) ? "respond" : "effect",
                {},
                "",
                false,
                std::move(each.choices)})
        .with("about", about)
        .with("step", each.step);
  }
  offer_reports(menu);
}

}  // namespace tessera::views
