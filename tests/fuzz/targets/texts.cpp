// The targets that read a text and need no game: requests, dice and army lists.
#include <nlohmann/json.hpp>
#include <set>

#include "protocol/codec.hpp"
#include "protocol/dice_roll.hpp"
#include "protocol/limits.hpp"
#include "protocol/request.hpp"
#include "server/lists/reader.hpp"
#include "tests/fuzz/targets/promises.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tessera::fuzz {
namespace {

void expect_whole(const ArmyList& army) {
  expect(!army.generals.empty() && army.generals.front().chief == true, "the C-in-C comes first");
  std::set<std::string> generals;
  for (const General& general : army.generals) {
    expect_showable(general.name);
    expect(!general.name.empty() && !general.grade.empty(), "a general has a name and a grade");
    expect(generals.insert(folded(general.name)).second, "generals have their own names", general.name);
  }
  std::set<std::string> names;
  for (const Unit& unit : army.units.value_or(std::vector<Unit>())) {
    expect_showable(unit.name);
    expect(!unit.name.empty() && names.insert(folded(unit.name)).second, "units have their own names",
           unit.name);
    expect(!unit.general || generals.contains(folded(*unit.general)), "a unit's general is listed");
  }
  expect(army.unit_count > 0 && (!army.units || army.unit_count == std::ssize(names)), "the count is right");
  const Request request = parse_request(R"({"type":"army","id":"1",)" + codec::write(army).dump().substr(1));
  if (const auto* refusal = std::get_if<Refusal>(&request.body)) {
    expect(false, "a reading can be sent as an army", refusal->message);
  }
}

}  // namespace

void requests(std::string_view input) {
  const Request request = parse_request(input);
  if (const auto* refusal = std::get_if<Refusal>(&request.body)) {
    expect(Json::accept(refused_frame(request.id, *refusal)), "a refusal is JSON");
    expect_showable(refusal->message);
  } else {
    expect(Json::accept(input), "only JSON is taken as a request");
  }
}

void dice(std::string_view input) {
  if (const auto line = split_dice(input); !line) expect_showable(line.refusal().message);
  const auto asked = parse_roll(input);
  if (!asked) return expect_showable(asked.refusal().message);
  expect(asked->count() >= 1 && asked->count() <= limits::dice_a_roll &&
             std::abs(asked->modifier) <= limits::roll_modifier,
         "dice are within the limits");
  const std::string spec = spec_of(*asked);
  const auto again = parse_roll(spec);
  expect(again && spec_of(*again) == spec, "dice read back as they are written");
  const std::string key(64, 'a');
  const auto source = [&](std::string label, int count, int sides) {
    expect(sides <= limits::die_sides && count <= 2 * limits::dice_a_roll, "a throw is within the limits");
    return derive({key, key, key}, std::move(label), count, sides);
  };
  const RollResult thrown = throw_roll(*asked, std::string(input), source);
  expect(std::ssize(thrown.dice) >= asked->count(), "every die is thrown");
  const auto read = read_roll(spec, throws_of(*asked, std::string(input), source));
  expect(read && read->working == thrown.working, "a roll reads back from its spec and its dice");
}

void army_lists(std::string_view input) {
  for (const char* ruleset : {"meg", "adlg"}) {
    const auto reading = lists::read_army(ruleset, input);
    if (!reading) {
      expect_showable(reading.refusal().message);
      continue;
    }
    for (const std::string& note : reading->notes) expect_showable(note);
    for (const Doubt& doubt : reading->doubts) {
      expect_showable(doubt.text);
      expect(doubt.line >= 1 && doubt.line <= std::ssize(reading->lines), "a doubt is on a line of the list");
      expect(doubt.row ? *doubt.row < std::ssize(reading->rows) : doubt.mends.empty(),
             "a mend has a row to replace");
    }
    if (reading->doubts.empty()) expect_whole(reading->army);
  }
}

}  // namespace tessera::fuzz
