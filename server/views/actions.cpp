#include "server/views/actions.hpp"

#include "server/rules/choices.hpp"
#include "server/rules/words.hpp"

namespace tessera::views {
namespace {

using codec::Object;

void set_value(Object& object, std::string_view key, const Choice::Default& value) {
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (!std::is_same_v<T, std::monostate>) object.set(key, held);
      },
      value);
}

}  // namespace

std::vector<Action> actions_for(const rules::State& state, Seat seat) {
  Menu menu{state, state.table, seat, {}};
  if (seat == Seat::spectator) return {};
  menu.actions.reserve(32);
  if (!state.table.ended()) {
    offer_clock(menu);
    offer_setup(menu);
    offer_answers(menu);
  }
  offer_chits(menu);
  offer_table(menu);
  offer_corrections(menu);
  return std::move(menu.actions);
}

Choice number_choice(std::string name, std::string label, int min, int max, bool required) {
  Choice choice{std::move(name), std::move(label), ChoiceType::number, required};
  choice.min = min;
  choice.max = max;
  return choice;
}

Choice army_choice(const rules::Table& table, std::string name, std::string label) {
  std::vector<Value> values;
  for (const Army army : both_armies) {
    values.push_back({std::string(name_of(army)), fmt::format("{} ({})", rules::army_name(army),
                                                              rules::seat_name(table, table.seat_of(army)))});
  }
  return rules::select_one(std::move(name), std::move(label), std::move(values));
}

Choice player_choice(const rules::Table& table, std::string name, std::string label) {
  std::vector<Value> values;
  for (const Seat seat : players)
    values.push_back({std::string(name_of(seat)), rules::seat_name(table, seat)});
  return rules::select_one(std::move(name), std::move(label), std::move(values));
}

std::vector<Object> describe(const std::vector<Choice>& choices, bool nested) {
  std::vector<Object> all;
  all.reserve(choices.size());
  for (const Choice& choice : choices) {
    Object& out = all.emplace_back();
    out.set("name", choice.name)
        .set("label", choice.label)
        .set("type", choice.type)
        .set("required", choice.required);
    if (nested) out.set("nested", true);
    if (choice.type == ChoiceType::select || choice.type == ChoiceType::multi)
      out.set("values", choice.values);
    if (choice.free) out.set("free", true);
    out.add("min", choice.min).add("max", choice.max);
    set_value(out, "default", choice.preset);
    if (!choice.fields.empty()) out.set("fields", describe(choice.fields, false));
  }
  return all;
}

Object describe(const Action& action) {
  std::vector<Object> choices = describe(action.nested, true);
  for (Object& choice : describe(action.choices, false)) choices.push_back(std::move(choice));
  Object out;
  out.set("type", action.type).set("name", action.name).set("label", action.label).set("group", action.group);
  out.set("send", action.send).set("choices", choices);
  if (!action.help.empty()) out.set("help", action.help);
  if (action.confirm) out.set("confirm", true);
  if (!action.warnings.empty()) out.set("warnings", action.warnings);
  if (action.entropy) out.set("entropy", true);
  return out;
}

}  // namespace tessera::views
