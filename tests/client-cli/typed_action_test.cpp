// Rolls, pastes and forms: nothing typed is dropped, or read as something else.
#include "client-cli/input/typed_action.hpp"

#include <doctest/doctest.h>

#include "client-cli/input/cards.hpp"
#include "client-cli/input/find_command.hpp"
#include "protocol/dice_notation.hpp"
#include "tests/client-cli/typist.hpp"

using namespace tessera;
using namespace tessera::cli;

namespace {

constexpr const char* roll_form = R"({"type":"roll","name":"roll","group":"dice","choices":[
  {"name":"dice","type":"select","required":true,"free":true,"values":[{"value":"d6"}]},
  {"name":"purpose","type":"text"},{"name":"secret","type":"boolean"}]})";
constexpr const char* plan_form =
    R"({"type":"plan","name":"plan","choices":[{"name":"items","type":"lines","default":["Old"]}]})";
constexpr const char* whisper_form = R"({"type":"say","name":"whisper","choices":[
  {"name":"to","type":"select","required":true,
   "values":[{"value":"player1","label":"Anna Lee"},{"value":"player2","label":"Ben"}]},
  {"name":"text","type":"text","required":true}]})";

// Null if a script would be refused.
JsonRef scripted(const char* form, const std::string& words, const Texts& pasted = {}) {
  Typist script({}, false);
  const auto request = typed_request(script, {}, JsonRef::parse(form), split_words(words), pasted);
  return request ? *request : JsonRef();
}

void rolls(const std::string& words, const std::string& dice, const std::string& purpose,
           bool secret = false) {
  CAPTURE(words);
  const JsonRef request = scripted(roll_form, words);
  REQUIRE(request);
  const auto sent = parse_roll(request["dice"].text());
  REQUIRE(sent);
  CHECK(spec_of(*sent) == spec_of(*parse_roll(dice)));
  CHECK(request["purpose"].text() == purpose);
  CHECK(request["secret"].flag() == secret);
}

}  // namespace

TEST_CASE("a roll's dice are read whole, however they are spaced") {
  rolls("2d6 + 1d4", "2d6+1d4", "");
  rolls("2d6 + 1 rally", "2d6+1", "rally");
  rolls("4d6 kh3 fog of war", "4d6kh3", "fog of war");
  rolls("10d6 >= 4 shooting", "10d6>=4", "shooting");
  rolls("10d6 4+", "10d6>=4", "");
  rolls("d6!", "1d6!", "");
  rolls("d66", "d66", "");
  rolls("d2", "1d2", "");
  rolls("2d6 −1", "2d6-1", "");
  rolls("\"2d6 + 1\" rally", "2d6+1", "rally");
  rolls("2d6 for morale", "2d6", "morale");
  rolls("2d6 for 3 units", "2d6", "3 units");
  for (const char* unclear :
       {"2d6 3", "1 2d6", "2d6+1 0", "2d6 +", "rally", "d6 a purpose=b", "d6 secret=no secret=yes"}) {
    CAPTURE(unclear);
    CHECK_FALSE(scripted(roll_form, unclear));
  }
}

TEST_CASE("a roll is secret when its words plainly say so") {
  for (const char* words :
       {"d6 secret", "d6 SECRETLY", "d6 in secret", "secret d6", "d6 secret=yes", "d6 (secret)"})
    rolls(words, "d6", "", true);
  for (const char* words : {"secret d6 ambush", "d6 ambush secret", "d6 secret for ambush",
                            "d6 secretly ambush", "d6 for ambush in secret", "d6 purpose=ambush secret"}) {
    rolls(words, "d6", "ambush", true);
  }
  rolls("d6 \"secret\"", "d6", "secret");
  rolls("purpose=\"a b\" d6 secret=no", "d6", "a b");
  rolls("d6 secret=no for the secret passage", "d6", "the secret passage");
  rolls("secret d6 for the secret passage", "d6", "the secret passage", true);
  rolls("d6 second street", "d6", "second street");
}

TEST_CASE("where a roll may or may not be secret, a script is refused and a person is asked") {
  for (const char* words : {"2d6 for the secret passage", "d6 secret passage", "d6 not secret", "d6 sec",
                            "d6 secert", "d6 scret", "d6 privately", "d6 hidden", "d6 for Caesar's secret",
                            "d6 for top secret", "d6 purpose=ambush secretly"}) {
    CAPTURE(words);
    CHECK_FALSE(scripted(roll_form, words));
  }
  Typist person({"n"});
  const auto request =
      typed_request(person, {}, JsonRef::parse(roll_form), split_words("d6 for the secret passage"));
  CHECK((*request)["purpose"].text() == "the secret passage");
  CHECK((*request)["secret"].dump() == "false");
}

TEST_CASE("a paste is the action's text, and is not searched for arguments") {
  CHECK(scripted(whisper_form, "anna look:", {"Say this", "to=Ben"}).dump() ==
        R"({"text":"look: Say this to=Ben","to":"player1","type":"say"})");
  CHECK(scripted(plan_form, "", {"roll d6", "left; or right"})["items"].texts() ==
        Texts{"Old", "roll d6", "left; or right"});
  CHECK_FALSE(scripted(roll_form, "d6", {"ambush", "secret"}));
  CHECK_FALSE(scripted(R"({"type":"ready","name":"next"})", "", {"a", "b"}));
}

TEST_CASE("a whisper goes only to someone named in full") {
  CHECK(scripted(whisper_form, "Anna Lee an ambush").dump() ==
        R"({"text":"an ambush","to":"player1","type":"say"})");
  CHECK(scripted(whisper_form, "anna l is for left")["text"].text() == "l is for left");
  CHECK_FALSE(scripted(whisper_form, "an ambush is coming"));
  CHECK_FALSE(scripted(whisper_form, "be careful"));
}

TEST_CASE("a second plan adds to the first, unless it names the items") {
  CHECK(scripted(plan_form, "New; Old")["items"].texts() == Texts{"Old", "New"});
  CHECK(scripted(plan_form, "items=New")["items"].texts() == Texts{"New"});
  CHECK(scripted(plan_form, "items=")["items"].dump() == "[]");
}

TEST_CASE("a default of every type stands, typed past or asked, and can be turned down") {
  constexpr const char* form = R"({"type":"t","name":"t","choices":[
    {"name":"a","type":"decimal","required":true,"min":0.5,"default":1.5},
    {"name":"b","type":"boolean","required":true,"default":false},
    {"name":"c","type":"rows","required":true,"fields":[{"name":"x","type":"text"}],"default":[{"x":"y"}]},
    {"name":"d","type":"number","default":0},
    {"name":"e","type":"select","values":[{"value":"v"}],"default":"v"},
    {"name":"f","type":"multi","values":[{"value":"v"}],"default":["v"]},
    {"name":"g","type":"boolean","default":true}]})";
  const std::string kept =
      R"({"a":1.5,"b":false,"c":[{"x":"y"}],"d":0,"e":"v","f":["v"],"g":true,"type":"t"})";
  CHECK(scripted(form, "").dump() == kept);
  Typist person(std::deque<std::string>(7));
  CHECK(typed_request(person, {}, JsonRef::parse(form), {})->dump() == kept);
  CHECK(scripted(form, "d= e= f= g=no").dump() ==
        R"({"a":1.5,"b":false,"c":[{"x":"y"}],"f":[],"g":false,"type":"t"})");
  CHECK_FALSE(scripted(form, "a=0.25"));
}

TEST_CASE("a confirmation gives labels and not ids, and an answer that is not UTF-8 is asked again") {
  const JsonRef seal = JsonRef::parse(R"({"type":"seal","label":"Seal","confirm":true,"choices":[
    {"name":"gods","type":"select","required":true,
     "values":[{"value":"with-us"},{"value":"not-with-them","label":"They are forsaken"}]},
    {"name":"why","type":"text","required":true}]})");
  Typist person({"Gr\xFC\xDF", "Grüß", "y"});
  CHECK((*typed_request(person, {}, seal, split_words("not")))["why"].text() == "Grüß");
  CHECK(person.complaints == 1);
  CHECK(person.screen.ends_with("Seal (gods: They are forsaken, why: Grüß)? [y/N]\n"));
}

TEST_CASE("a general whose name begins with a colour is not taken for a card") {
  constexpr const char* form = R"({"type":"discard","name":"discard","group":"cards","choices":[
    {"name":"hand","type":"select","values":[{"value":"Black Prince"},{"value":"Red"}]},
    {"name":"cards","type":"cards","values":[{"value":"black"},{"value":"green"},{"value":"red"}]}]})";
  const auto read = [&](const std::string& line) {
    const auto words = split_words(line);
    auto answers = read_card_words(JsonRef::parse(form), words);
    return answers ? (*answers)["hand"].text() + (*answers)["cards"].dump() : "refused";
  };
  CHECK(read("Black Prince green") == R"(Black Prince["green"])");
  CHECK(read("black from Black Prince") == R"(Black Prince["black"])");
  CHECK(read("green from Red") == R"(Red["green"])");
  CHECK(read("hand=Red red") == R"(Red["red"])");
  CHECK(read("black green") == R"(["black","green"])");
  CHECK(read("red") == R"(["red"])");
  CHECK(read("Red green") == "refused");
  CHECK(read("green Red") == "refused");
}

TEST_CASE("a name before the reason for finishing is neither dropped nor guessed to be the winner") {
  constexpr const char* form = R"({"type":"finish","name":"finish","choices":[
    {"name":"winner","type":"select",
     "values":[{"value":"player2","label":"Ben"},{"value":"draw","label":"A draw"}]},
    {"name":"reason","type":"text"}]})";
  for (const char* words : {"Ben \"on points\"", "Ben wins on points", "winner=Ben on points"})
    CHECK(scripted(form, words).dump() == R"({"reason":"on points","type":"finish","winner":"player2"})");
  CHECK(scripted(form, "a long night").dump() == R"({"reason":"a long night","type":"finish"})");
  CHECK(scripted(form, "\"Ben must go\"").dump() == R"({"reason":"Ben must go","type":"finish"})");
  CHECK_FALSE(scripted(form, "Ben must go"));
  for (const std::string answer : {"y", "n"}) {
    Typist person({answer});
    const auto request = typed_request(person, {}, JsonRef::parse(form), split_words("draw by agreement"));
    CHECK((*request)["winner"].text() == (answer == "y" ? "draw" : ""));
    CHECK((*request)["reason"].text() == (answer == "y" ? "by agreement" : "draw by agreement"));
  }
}

TEST_CASE("a combat that stops at its \"vs\" is refused") {
  constexpr const char* form = R"({"type":"combat","name":"melee","choices":[
    {"name":"factor","type":"number","default":0},{"name":"against_factor","type":"number","default":0}]})";
  CHECK(scripted(form, "2 vs 1")["against_factor"].text() == "1");
  CHECK_FALSE(scripted(form, "2 vs"));
}

TEST_CASE("a territory may be typed in the plural where the weather hangs on it") {
  constexpr const char* form = R"({"type":"battlefield","name":"battlefield","choices":[
    {"name":"territory","type":"select","required":true,"values":[{"value":"plain"},{"value":"desert"}]},
    {"name":"attacker","type":"select","required":true,"values":[{"value":"roman"},{"value":"enemy"}]}]})";
  CHECK(scripted(form, "plains enemy")["territory"].text() == "plain");
  CHECK(scripted(form, "Deserts roman")["territory"].text() == "desert");
  CHECK_FALSE(scripted(form, "desert plain enemy"));
}

TEST_CASE("a deal that comes too soon and a draw into a new hand each show the way") {
  const JsonRef view = JsonRef::parse(R"({"decks":[{"id":"orders","unconfirmed":true}],"actions":[
    {"type":"draw","name":"draw","choices":[{"name":"hand","type":"select","free":true}]}]})");
  CHECK(find_command(view, split_words("deal")).refusal().message.find("set-deck") != std::string::npos);
  CHECK(find_command(view, split_words("draw"))->action["usage"].text().ends_with("[hand=NAME]"));
}

TEST_CASE("a modifier or a target after the purpose is refused, and not left out of the total") {
  for (const char* words : {"2d6 for rally +1", "2d6 for rally − 1", "10d6 for shooting 4+",
                            "2d6 for rally -2, in cover", "2d6 for rally +1 secret"}) {
    CAPTURE(words);
    CHECK_FALSE(scripted(roll_form, words));
  }
  rolls("2d6 for \"rally +1\"", "2d6", "rally +1");
  rolls("2d6 purpose=rally +1", "2d6", "rally +1");
  rolls("2d6 for unit 3 - 2nd try", "2d6", "unit 3 - 2nd try");
}

TEST_CASE("an option that would keep a secret is not taken for text by a command that lacks it") {
  constexpr const char* say_form = R"({"type":"say","name":"say","choices":[{"name":"text","type":"text"}]})";
  for (const char* words : {"to=umpire my ambush", "my ambush To=umpire", "secret=yes my ambush"})
    CHECK_FALSE(scripted(say_form, words));
  CHECK(scripted(say_form, "\"to=umpire is how\"")["text"].text() == "to=umpire is how");
}

TEST_CASE("a deck may be named though no other fits") {
  constexpr const char* form = R"({"type":"discard","name":"discard","send":{"deck":"fate"},"choices":[
    {"name":"cards","type":"cards","required":true,"values":[{"value":"luck"}]}]})";
  for (const char* words : {"luck", "fate luck", "deck=fate luck"})
    CHECK(scripted(form, words).dump() == R"({"cards":["luck"],"deck":"fate","type":"discard"})");
  CHECK_FALSE(scripted(form, "pack luck"));
}

TEST_CASE("a tally takes a unit after the seat or by name, and a misspelt seat is no unit") {
  constexpr const char* form = R"({"type":"tally","name":"tally losses","choices":[
    {"name":"change","type":"number","required":true,"default":1},
    {"name":"seat","type":"select","required":true,"default":"player1",
     "values":[{"value":"player1","label":"Anna"},{"value":"player2","label":"Ben"}]},
    {"name":"unit","type":"text"}]})";
  CHECK(scripted(form, "+2 Ben Old Guard").dump() ==
        R"({"change":2,"seat":"player2","type":"tally","unit":"Old Guard"})");
  CHECK(scripted(form, "+2 unit=Old Guard").dump() ==
        R"({"change":2,"seat":"player1","type":"tally","unit":"Old Guard"})");
  CHECK(scripted(form, "+2").dump() == R"({"change":2,"seat":"player1","type":"tally"})");
  CHECK_FALSE(scripted(form, "+2 Benn"));
}
