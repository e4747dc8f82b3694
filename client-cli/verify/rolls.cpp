// Reads the players' rolls again, with the named dice and the tables of the `created` entry.
#include <algorithm>

#include "client-cli/verify/checks.hpp"
#include "protocol/dice_roll.hpp"
#include "protocol/limits.hpp"
#include "protocol/result_table.hpp"

namespace tessera::verify {
namespace {

std::vector<Node> list_in(const Node& node, std::string_view field) {
  return node.has(field) ? node[field].list() : std::vector<Node>{};
}

Texts texts_in(const Node& node, std::string_view field) {
  return node.has(field) ? node[field].texts() : Texts{};
}

std::string text_in(const Node& node, std::string_view field) {
  return node.has(field) ? node[field].text() : "";
}

std::optional<int> number_in(const Node& node, std::string_view field) {
  return node.has(field) ? std::optional(node[field].number()) : std::nullopt;
}

NamedDice named_dice_of(const Node& created) {
  NamedDice dice;
  for (const Node& each : list_in(created["rules"], "dice")) {
    NamedDie die{each["id"].text(), "", "", each["faces"].texts()};
    created.require(!die.id.empty() && die.faces.size() >= 2 && dice.size() < limits::named_dice,
                    "has a die that cannot be thrown");
    for (const std::string& face : die.faces) {
      const int value = each.has("values") ? number_in(each["values"], face).value_or(0) : 0;
      created.require(value >= -limits::face_value && value <= limits::face_value,
                      "has a die that counts too much");
      die.values[face] = value;
    }
    dice.push_back(std::move(die));
  }
  return dice;
}

std::map<std::string, ResultTable> result_tables_of(const Node& created) {
  std::map<std::string, ResultTable> tables;
  for (const Node& each : list_in(created["rules"], "tables")) {
    ResultTable table{each["id"].text(), "", text_in(each, "dice"), {}, each.has("either_way")};
    for (const Node& row : each["rows"].list())
      table.rows.push_back({row["from"].number(), row["to"].number(), row["result"].text()});
    created.require(!table.rows.empty(), "has a table with no results");
    tables[each["id"].text()] = std::move(table);
  }
  return tables;
}

class RollCheck {
 public:
  explicit RollCheck(const Node& created)
      : dice_(named_dice_of(created)), tables_(result_tables_of(created)) {}

  void read(const Node& entry) const {
    const std::string& spec = entry["spec"].text();
    const auto result = read_roll(spec, entry.throws(), dice_, text_in(entry, "against"));
    if (!result) entry.fail("should throw " + tidy(spec.substr(0, 40)));
    entry.require(result->throws[0].label == roll_label(entry["roll"].number()),
                  "has the dice of another roll");
    check_fields(entry, *result);
    if (entry.has("table") || entry.has("result")) check_table(entry, *result);
    if (entry.has("combat")) check_combat(entry, *result);
    if (!entry.has("outcome") && result->faces.empty()) return require_working(entry, result->working);
    entry.require(!entry.has("outcome") || entry.has("table") || entry.has("combat"),
                  "gives an outcome with no table or combat");
    const std::string outcome = entry.has("outcome") ? ". " + entry["outcome"].text() : "";
    const auto tells = [&](const std::string& working) {
      return entry["text"].text().ends_with(": " + working + outcome);
    };
    // Older records give a margin in every combat.
    entry.require(tells(result->working) ||
                      (entry.has("combat") && !entry.has("table") && tells(result->working_without_margin())),
                  "tells of other dice in its sentence than it throws");
  }

 private:
  static void check_fields(const Node& entry, const RollResult& result) {
    entry.require(entry["dice"].numbers() == result.dice, "lists other dice than it throws");
    entry.require(texts_in(entry, "faces") == result.faces && texts_in(entry, "kinds") == result.kinds,
                  "names other faces than it throws");
    entry.require(
        entry["total"].number() == result.total && number_in(entry, "against_total") == result.against_total,
        "gives a total that its dice do not make");
    entry.require(number_in(entry, "against_from") == result.against_from &&
                      number_in(entry, "margin") ==
                          (result.against_total ? std::optional(result.score()) : std::nullopt),
                  "gives a margin that its dice do not make");
    Texts marks;
    for (const Mark mark : result.marks) marks.emplace_back(name_of(mark));
    entry.require(marks == texts_in(entry, "marks"), "marks other dice as kept or hit than its roll does");
  }

  void check_table(const Node& entry, const RollResult& result) const {
    const auto found = tables_.find(entry["table"].text());
    entry.require(found != tables_.end(), "reads a table that the game does not have");
    const ResultTable& table = found->second;
    const std::string& due = table.result_of(result.score());
    entry.require(entry["result"].text() == due && entry["outcome"].text().find(due) != std::string::npos,
                  "gives another result than its table does");
    if (entry.has("combat")) return;
    const auto wanted = parse_spec(table.dice, dice_);
    Dice thrown = *parse_spec(entry["spec"].text(), dice_);
    entry.require(wanted && std::int64_t{thrown.modifier} - wanted->modifier ==
                                number_in(entry, "modifier").value_or(0),
                  "has another modifier than it says");
    thrown.modifier = wanted->modifier;
    entry.require(spec_of(thrown) == table.dice && !result.against_total,
                  "throws other dice than its table calls for");
  }

  static void check_combat(const Node& entry, const RollResult& result) {
    const int margin = result.against_total ? result.score() : 0;
    entry.require(entry.has("loser") == (margin != 0) &&
                      (margin == 0 || (entry["loser"].text() == entry["side"].text()) == (margin < 0)),
                  "names another loser than its dice do");
    if (entry.has("table")) return;
    std::size_t at = 0;
    for (const std::optional<int> total : {std::optional(result.total), result.against_total}) {
      if (!total) continue;
      at = entry["outcome"].text().find(" takes " + std::to_string(std::max(0, *total)) + ' ', at + 1);
      entry.require(at != std::string::npos, "gives another outcome than its dice do");
    }
  }

  NamedDice dice_;
  std::map<std::string, ResultTable> tables_;
};

}  // namespace

void check_rolls(const Log& log) {
  const RollCheck check(log.created);
  log.each([&](const Node& entry) {
    if (entry.kind() == "rolled" || entry.kind() == "roll-shown") check.read(entry);
  });
}

}  // namespace tessera::verify
