// From entries and views to what the terminal is sent.
#include <doctest/doctest.h>

#include "client-cli/show/game_lines.hpp"
#include "client-cli/show/roll_lines.hpp"
#include "client-cli/show/usage.hpp"

using namespace tessera::cli;

namespace {

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("no text can steer the terminal or forge a line") {
  const JsonRef entry = JsonRef::parse(
      R"({"kind":"said","text":"a\u001b[2Jb\u009bc\n12:00 Ben resigns\u202e","time":"\u001b"})");
  CHECK(paint(entry_lines(entry), {}) == "      a�[2Jb�c 12:00 Ben resigns�\n");
  CHECK(paint({{"x", Tone::plain, "\033]0;title\a"}}, {}) == "�]0;title� x\n");
  CHECK(JsonRef::parse(R"(["\u009b\u007f"])").dump() == R"(["\u009b\u007f"])");
}

TEST_CASE("colour is added only when the style has it") {
  CHECK(paint({{"No.", Tone::error}}, {true}) == "\033[31mNo.\033[0m\n");
  CHECK(paint({{"No.", Tone::error}}, {false}) == "No.\n");
}

TEST_CASE("a long line wraps under its text, and a link stays whole") {
  const Line line{"one two three four five six seven eight", Tone::plain, "Lead", 0, 6};
  CHECK(paint({line}, {false, 30}) == "Lead  one two three four five\n      six seven eight\n");
  const std::string link = "https://tessera.example.org/#" + std::string(60, 'a');
  CHECK(paint({{link}}, {false, 30}) == link + '\n');
  CHECK(columns("é漢") == 3);
}

TEST_CASE("a secret is marked in words, and a play shows its wording") {
  CHECK(holds(paint(entry_lines(JsonRef::parse(R"({"secret":true,"text":"Number 3"})")), {}),
              "[secret] Number 3"));
  const JsonRef played = JsonRef::parse(
      R"({"kind":"played","text":"Anna plays Fear","wording":"Two units quake.","notes":["Not elite."]})");
  CHECK(paint(entry_lines(played), {}) ==
        "      Anna plays Fear\n        The chit says: Two units quake.\n        Not elite.\n");
}

TEST_CASE("a combat has a margin only if a table is read by it") {
  const auto told = [](const std::string& fields) {
    const std::string dice = R"("kind":"rolled","spec":"1d6","against":"1d6","throws":[
      {"label":"roll:1","sides":6,"faces":[5]},{"label":"roll:1.2","sides":6,"faces":[2]}]})";
    return roll_sentence(JsonRef::parse('{' + fields + dice), {}).value();
  };
  CHECK(told(R"("combat":"combat",)").ends_with(": 5 against 2"));
  CHECK(told(R"("combat":"melee","table":"melee",)").ends_with(": 5 against 2, margin +3"));
  CHECK(told("").ends_with(": 5 against 2, margin +3"));
}

TEST_CASE("status gives the clock, who is awaited, each option's deadline and what is in force") {
  const std::string status = paint(status_lines(JsonRef::parse(R"({
    "at_label":"Terrain","next_stop":"deployment","next_label":"Deployment","awaited":["player2"],
    "you":{"seat":"player1","army":"roman"},
    "seats":{"player1":{"state":"taken","name":"Anna","army":"roman","online":true,"ready":true},
             "player2":{"state":"taken","name":"Ben","army":"enemy","online":false},"umpire":{"state":"open"}},
    "armies":{"roman":{"unit_count":14,"break_point":7,"base_break_point":6,"generals":[{"text":"Scipio: 4 cards"}]}},
    "chits":[{"army":"roman","label":"Adjustments","state":"held","face":3,
              "options":[{"name":"Fear","status":"open","deadline":"Until deployment."}]},
             {"army":"enemy","label":"Quality","state":"held"}],
    "weather":{"text":"Fog"},"in_force":[{"name":"Illness","army":"enemy","text":"One card less","ends":"Never"}],
    "aids":[{"id":"sea-state","name":"Sea state","lines":["Calm."]}]})")),
                                   {});
  for (const char* part :
       {"Terrain. Next: Deployment", "Anna (you), Rome, online, ready", "Ben, Enemy, offline, awaited",
        "has not joined", "break point 7 (6 before effects)", "Scipio: 4 cards", "number 3 (secret)",
        "Fear [open] Until deployment.", "Quality, held\n", "Fog", "One card less", "Calm."}) {
    CAPTURE(part);
    CHECK(holds(status, part));
  }
}

TEST_CASE("a view of the wrong shape is shown as far as it goes") {
  const JsonRef odd =
      JsonRef::parse(R"({"title":"MeG","seats":7,"chits":[3,{"options":"x"}],"plans":[],"weather":true})");
  CHECK(paint(status_lines(odd), {}).starts_with("MeG\n"));
}

TEST_CASE("help is written from the actions, also those of a group that is new") {
  const JsonRef action = JsonRef::parse(R"({"name":"kite fly","label":"Fly a kite","group":"toys","choices":[
    {"name":"height","label":"How high?","type":"number","required":true,"min":1,"max":9},
    {"name":"with_tail","label":"A tail","type":"boolean"}]})");
  CHECK(usage_of(action) == "kite fly HEIGHT [with-tail]");
  CHECK(holds(paint(help_lines({action}), {}), "Fly a kite"));
  CHECK(holds(paint(action_lines(action), {}), "How high? A whole number from 1 to 9."));
}
