// Every ruleset, face, option and stop: what a chit offers, and what playing it there is answered.
#include <algorithm>

#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

// One letter for each stop of `stops_of`: O open, . not yet, x lapsed, r waiting for a report.
struct Row {
  std::string category;
  std::string faces;
  std::string effect;
  std::string meg;
  std::string adlg_attacker;
  std::string adlg_defender;   // Empty if it is the same.
  std::string choices = "{}";  // GENERAL stands for one of the right army.
};

const std::string general = R"({"general":"GENERAL"})";

// clang-format off
const std::vector<Row> rows{
  {"manoeuvres",   "16",     "opening-gambit",      "......O xxxx", ".....O xxxx xxxx"},
  {"manoeuvres",   "26",     "change-of-plan",      ".....Ox xxxx", ".....O xxxx xxxx"},
  {"manoeuvres",   "36",     "ready-and-waiting",   "....... OOOO", "...... OOOO OOOO", "", R"({"flank":"left"})"},
  {"manoeuvres",   "46",     "quick-march",         "....... OOOO", "...... OOOO OOOO"},
  {"manoeuvres",   "56",     "hidden-ambush",       "....... .O.O", "...... .O.. .O..", "...... ...O ...O"},
  {"adjustments",  "16",     "taunting",            "OOOOOOO OOOO", "OOOOOO OOOO OOOO"},
  {"adjustments",  "26",     "in-hoc-signo",        "......O xxxx", ".....O xxxx xxxx", "", R"({"gods":"with-us"})"},
  {"adjustments",  "36",     "fear",                "OOOOxxx xxxx", "OOOOxx xxxx xxxx"},
  {"adjustments",  "46",     "starving",            "OOOOxxx xxxx", "OOOOxx xxxx xxxx"},
  {"adjustments",  "56",     "night-shift",         "....Oxx xxxx", "....Ox xxxx xxxx"},
  {"terrain",      "16",     "outmanoeuvred",       "OOxxxxx xxxx", "OOxxxx xxxx xxxx"},
  {"terrain",      "26",     "local-knowledge",     "......O xxxx", ".....O xxxx xxxx"},
  {"terrain",      "36",     "river-battle",        "Oxxxxxx xxxx", "Oxxxxx xxxx xxxx"},
  {"terrain",      "46",     "relief-of-mafeking",  "..OOxxx xxxx", "..OOxx xxxx xxxx"},
  {"terrain",      "56",     "completely-outfoxed", "...Oxxx xxxx", "...Oxx xxxx xxxx"},
  {"generals",     "16",     "illness",             "OOOOOOO OOOO", "OOOOOO OOOO OOOO", "", general},
  {"generals",     "26",     "inspired",            "OOOOOOO OOOO", "OOOOOO OOOO OOOO", "", general},
  {"generals",     "36",     "confusion",           "....... O.O.", "OOOOOO OOOO OOOO"},
  {"generals",     "46",     "attack-now",          "....... O.O.", "OOOOOO OOOO OOOO"},
  {"generals",     "56",     "fortuna",             "OOOOOOO OOOO", "OOOOOO OOOO OOOO"},
  {"late-arrival", "16",     "stragglers",          "...Oxxx xxxx", "...Oxx xxxx xxxx"},
  {"late-arrival", "26",     "hangover",            "......O xxxx", ".....O xxxx xxxx"},
  {"late-arrival", "3456",   "pants-down",          "......O xxxx", ".....O xxxx xxxx", "", general},
  {"late-arrival", "3456",   "untimely-delay",      "rrrrrrr rrrr", "rrrrrr rrrr rrrr"},
  {"late-arrival", "3456",   "where-are-they",      "rrrrrrr rrrr", "rrrrrr rrrr rrrr"},
  {"quality",      "16",     "inspiring-speech",    "....... Oxxx", "...... Oxxx xxxx", "...... ..Ox xxxx"},
  {"quality",      "26",     "lead-by-example",     "....... Oxxx", "...... Oxxx xxxx", "...... ..Ox xxxx", general},
  {"quality",      "36",     "fragile-morale",      "OOOOOOO OOOO", "OOOOOO OOOO OOOO"},
  {"quality",      "46",     "morale-collapse",     "rrrrrrr rrrr", "rrrrrr rrrr rrrr"},
  {"quality",      "56",     "sterner-stuff",       "rrrrrrr rrrr", "rrrrrr rrrr rrrr"},
  {"",             "123456", "universal",           "rrrrrrr rrrr", "rrrrrr rrrr rrrr"},
};
// clang-format on

std::vector<std::string> stops_of(const Battle& battle, Army attacker) {
  std::vector<std::string> stops{"terrain-start", "terrain", "terrain-done", "before-deployment",
                                 "deployment"};
  if (battle.meg()) stops.emplace_back("units-deployed");
  stops.emplace_back("after-deployment");
  for (const int turn : {1, 2}) {
    for (const Army army : {attacker, other(attacker)}) {
      stops.push_back(battle.start(turn, army));
      stops.push_back(battle.during(turn, army));
      if (battle.meg()) break;
    }
  }
  return stops;
}

char letter(const Row& row, bool meg, bool attacks, std::size_t stop) {
  std::string letters = meg                                    ? row.meg
                        : attacks || row.adlg_defender.empty() ? row.adlg_attacker
                                                               : row.adlg_defender;
  std::erase(letters, ' ');
  return letters.at(stop);
}

bool on_chit(const Row& row, const Held& held) {
  return (row.category.empty() || row.category == held.category) &&
         row.faces.find(std::to_string(held.face)) != std::string::npos;
}

std::string try_play(const Battle& battle, const Held& held, const Row& row) {
  Json choices = json(row.choices);
  if (choices.contains("general"))
    choices["general"] = (row.effect == "inspired") == (held.army == roman) ? "Laelius" : "Mago";
  return battle
      .probe(seat_of(held.army),
             {{"type", "play"}, {"chit", held.category}, {"effect", row.effect}, {"choices", choices}})
      .code;
}

// The report that each answering effect needs: its event, and whether it is about the holder's own troops.
std::pair<std::string, bool> trigger_of(const std::string& effect, bool meg) {
  if (effect == "untimely-delay") return {"ambush-revealed", false};
  if (effect == "where-are-they") return {"flank-march-declared", false};
  if (effect == "morale-collapse") return {"unit-broken", false};
  if (effect == "sterner-stuff") return {meg ? "kab-result" : "unit-broken", true};
  return {"order", false};
}

void check_stop(const Battle& battle, const Held& held, bool attacks, std::size_t stop) {
  static const std::map<char, std::pair<std::string, std::string>> meanings{{'O', {"open", "ok"}},
                                                                            {'.', {"waiting", "too-early"}},
                                                                            {'x', {"lapsed", "too-late"}},
                                                                            {'r', {"waiting", "no-trigger"}}};
  std::string expected;
  std::string shown;
  for (const Row& row : rows) {
    if (!row.category.empty() && row.category != held.category) continue;
    INFO(row.effect);
    const auto& meaning = meanings.at(letter(row, battle.meg(), attacks, stop));
    CHECK(try_play(battle, held, row) == (on_chit(row, held) ? meaning.second : "not-on-chit"));
    if (on_chit(row, held)) expected += row.effect + '=' + meaning.first + ' ';
  }
  const Json chit = battle.chit(held.army, seat_of(held.army));
  for (const Json& option : chit.at("options")) {
    shown += option.at("effect").get<std::string>() + '=' + option.at("status").get<std::string>() + ' ';
  }
  CHECK(shown == expected);
}

const std::array categories{"manoeuvres", "adjustments", "terrain", "generals", "late-arrival", "quality"};

TEST_CASE("every face of every category offers its effects at their stops and no others") {
  const std::string ruleset = each_ruleset();
  for (std::size_t i = 0; i < categories.size(); ++i) {
    for (int face = 1; face <= 6; ++face) {
      // Each category is held once by the attacker and once by the defender.
      const std::vector<Held> chits{{roman, categories[i], face}, {enemy, categories[(i + 2) % 6], face}};
      const Army attacker = face % 2 == 0 ? roman : enemy;
      Battle battle(ruleset, chits, {.attacker = attacker});
      for (const Seat seat : players) order(battle, seat, "plan", R"({"hidden_unit":"Skirmishers"})");
      const auto stops = stops_of(battle, attacker);
      for (std::size_t stop = 0; stop < stops.size(); ++stop, battle.step()) {
        REQUIRE(battle.at() == stops[stop]);
        for (const Held& held : chits) {
          INFO(held.category, " ", face, " of ", id_of(held.army), " at ", battle.at());
          check_stop(battle, held, held.army == attacker, stop);
        }
      }
    }
  }
}

TEST_CASE("each report opens the effects that answer it, for the right army, and no others") {
  const std::string ruleset = each_ruleset();
  const std::vector<Held> chits{{roman, "late-arrival", 6}, {enemy, "quality", 6}};
  Battle battle(ruleset, chits);
  battle.walk_to(battle.start(1));
  for (const char* event :
       {"ambush-revealed", "flank-march-declared", "unit-broken", "kab-result", "order"}) {
    for (const Army whose : both_armies) {
      battle.report(whose, event);
      for (const Held& held : chits) {
        for (const Row& row : rows) {
          if (row.meg[0] != 'r' || !on_chit(row, held)) continue;
          INFO(row.effect, " after ", std::string(event), " of ", id_of(whose));
          const bool fits =
              trigger_of(row.effect, battle.meg()) == std::pair<std::string, bool>(event, whose == held.army);
          CHECK(try_play(battle, held, row) == (fits ? "ok" : "no-trigger"));
          CHECK(battle.option(held.army, row.effect).at("status") == (fits ? "open" : "waiting"));
        }
      }
      battle.step();
    }
  }
}

TEST_CASE("a chit of any face whose deadline has passed can still be played as Universal") {
  const std::string ruleset = each_ruleset();
  for (const char* category : categories) {
    for (int face = 1; face <= 6; ++face) {
      Battle battle(ruleset, {{roman, category, face}});
      battle.walk_to(battle.during(2, enemy));
      battle.report(enemy, "order");
      CHECK(battle.play(roman, "universal") == "ok");
      CHECK(battle.chit(roman).at("face") == face);
    }
  }
}

TEST_CASE("a late play is told what the chit can still do") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 3}});
  battle.walk_to("deployment");
  const Reply reply = battle.send(anna, json(R"({"type":"play","chit":"adjustments","effect":"fear"})"));
  CHECK_SAYS(reply.message, "Fear", "deployment", "Universal");
}

TEST_CASE("a chit is played once, by its holder, and shows its face only then") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 6}});
  const std::string fear = R"({"chit":"adjustments","effect":"fear"})";
  CHECK(order(battle, ben, "play", fear) == "not-your-chit");
  CHECK(order(battle, umpire, "play", fear) == "forbidden");
  CHECK(order(battle, spectator, "play", fear) == "forbidden");
  CHECK(order(battle, anna, "play", R"({"chit":"adjustments","effect":"fear","at":"armies"})") == "stale");
  CHECK_FALSE(battle.chit(roman, ben).contains("face"));
  CHECK(battle.chit(roman, umpire).at("face") == 6);
  CHECK(battle.play(roman, "fear") == "ok");
  CHECK(battle.chit(roman, ben).at("face") == 6);
  CHECK(battle.chit(roman, ben).at("effect") == "fear");
  CHECK(battle.chit(roman, ben).at("state") == "played");
  CHECK(battle.play(roman, "starving") == "spent");
}

TEST_CASE("an army with two chits keeps the second when it plays the first") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 3}, {roman, "generals", 5}});
  CHECK(battle.play(roman, "fear") == "ok");
  CHECK(battle.seen("/chits/1/state") == "held");
  CHECK(order(battle, anna, "play", R"({"chit":"generals","effect":"fortuna"})") == "ok");
  CHECK(order(battle, anna, "claim") == "no-trigger");
}

TEST_CASE("an unplayed chit stays secret after the game unless its holder shows it") {
  Battle battle(each_ruleset(), {{roman, "terrain", 4}});
  CHECK(order(battle, ben, "resign") == "ok");
  CHECK_FALSE(battle.chit(roman, ben).contains("face"));
  CHECK(battle.play(roman, "relief-of-mafeking") != "ok");
  CHECK(order(battle, ben, "show-chit", R"({"chit":"terrain"})") == "not-your-chit");
  CHECK(order(battle, anna, "show-chit", R"({"chit":"terrain"})") == "ok");
  CHECK(battle.chit(roman, ben).at("face") == 4);
}

}  // namespace
}  // namespace tessera::test
