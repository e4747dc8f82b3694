#include "server/lists/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "server/lists/figures.hpp"
#include "server/lists/pieces.hpp"
#include "server/lists/typed.hpp"

namespace tessera::lists {
namespace {

bool is_filled(const std::string& cell) { return !Words(cell).empty(); }

bool is_ticked(const std::string& cell) {
  return !cell.empty() && cell != "-" && !Words(cell).is("no,n,false,0,non,faux");
}

std::optional<int> count_in(std::string cell) {
  if (const auto number = whole_number(cell)) return number;
  const auto count = take_count(cell);
  return count && cell.empty() ? std::optional(count->value) : std::nullopt;
}

class RowReader {
 public:
  RowReader(const Dialect& dialect, const Header& header, int line, const Texts& cells)
      : dialect_(dialect), header_(header), line_(line), cells_(cells) {
    std::copy_if(cells.begin(), cells.end(), std::back_inserter(filled_), is_filled);
  }

  Result<Items> read() {
    if (filled_.empty()) return Items{item(Kind::gap)};
    if (auto figures = read_totals()) return *figures;
    if (is_camp(Words(filled_[0])) || is_camp(Words(name())) || Words(cell(Column::type)).is("camp")) {
      return Items{{Kind::aside, line_, is_camp(Words(filled_[0])) ? filled_[0] : name()}};
    }
    if (filled_.size() == 1) return read_lone_cell();
    if (auto typed = read_as_general()) return *typed;
    if (std::any_of(cells_.begin() + std::min(std::ssize(cells_), std::ssize(header_.columns)), cells_.end(),
                    is_filled)) {
      return fault_at(line_,
                      "this row has more cells than the header. Give every column a heading, and put "
                      "quotation marks round a text that holds the separator.");
    }
    if (auto objection = add_command()) return *objection;
    if (auto objection = add_unit()) return *objection;
    if (items_.empty()) items_.push_back(item(Kind::aside));
    return items_;
  }

 private:
  Item item(Kind kind) const { return {kind, line_, joined(filled_, ", ")}; }

  Texts all(std::initializer_list<Column> wanted) const {
    Texts found;
    for (const Column column : wanted) {
      for (std::size_t i = 0; i < std::min(cells_.size(), header_.columns.size()); ++i) {
        if (header_.columns[i] == column && !cells_[i].empty()) found.push_back(cells_[i]);
      }
    }
    return found;
  }

  std::string cell(Column column) const {
    const Texts found = all({column});
    return found.empty() ? "" : found[0];
  }

  // The name first, then what else is said of the unit.
  Texts unit_texts() const {
    Texts texts = all({Column::name, Column::unit, Column::units, Column::type});
    std::erase_if(texts, [](const std::string& text) { return count_in(text) || !is_filled(text); });
    return texts;
  }

  std::string name() const {
    const Texts texts = unit_texts();
    return texts.empty() ? "" : texts[0];
  }

  std::optional<Number> count() const {
    if (const auto value = count_in(cell(Column::count))) return Number{*value, Form::times};
    if (header_.has(Column::count)) return std::nullopt;
    if (const auto value = count_in(cell(Column::units))) return Number{*value, Form::sure};
    for (const std::string& text : all({Column::serial, Column::unit})) {
      if (const auto value = count_in(text)) return Number{*value, Form::serial};
    }
    return std::nullopt;
  }

  std::optional<Items> read_totals() const {
    const auto label = std::find_if(filled_.begin(), filled_.end(), [](const std::string& text) {
      return Words(text).starts_with(phrases::total) ||
             Words(text).is("corps total,army total,command total");
    });
    const bool of_units = label != filled_.end() && !Words(*label).has(phrases::points) &&
                          !Words(*label).has(phrases::bases) && !Words(*label).has("tugs,sugs");
    if (const auto number = count(); number && of_units) {
      return Items{{Kind::total, line_, *label, {number->value, Form::sure}}};
    }
    // Any other number in a full row of totals adds up its own column.
    const bool in_other_column = !all({Column::bases, Column::points}).empty();
    if (label != filled_.end() && in_other_column && !Words(*label).has("units,ugs,tugs,sugs")) {
      return Items{item(Kind::heading)};
    }
    return read_figures(line_, joined(filled_, "\t"));
  }

  // A title, a heading or a remark, or a row that is all but empty.
  Result<Items> read_lone_cell() {
    if (cells_.size() > 1 && all({Column::other}) == filled_ && !is_filled(cells_[0])) {
      return Items{item(Kind::gap)};
    }
    auto typed = read_typed(dialect_, line_, filled_[0]);
    if (!typed || typed->front().kind != Kind::unmarked) return typed;
    Item& only = typed->front();
    if (!header_.has_units() || (cells_.size() > 1 && cell(Column::general) == filled_[0])) {
      only.general.name = filled_[0];
    }
    return typed;
  }

  // A general or a corps may be given a row among the units, with no regard for the columns.
  std::optional<Result<Items>> read_as_general() const {
    if (header_.has(Column::general) || !header_.has_units()) return std::nullopt;
    if (count() && (header_.has(Column::grade) || !is_about_general())) return std::nullopt;
    if (!is_about_general() && header_.has(Column::corps)) return std::nullopt;
    Texts texts = filled_;
    std::erase_if(texts, [](const std::string& text) { return count_in(text).has_value(); });
    auto typed = read_typed(dialect_, line_, joined(texts, "\t"));
    if (!typed) return is_about_general() ? std::optional(typed) : std::nullopt;
    const bool commands = std::all_of(typed->begin(), typed->end(), [](const Item& found) {
      return found.kind == Kind::general || found.kind == Kind::corps;
    });
    if (!commands) return std::nullopt;
    if (is_filled(cell(Column::corps))) typed->insert(typed->begin(), corps());
    return typed;
  }

  bool is_about_general() const {
    const Words words(joined(filled_, " "));
    return has_sure_grade(dialect_, words) || names_general(words);
  }

  Item corps() const {
    const std::string label = cell(Column::corps);
    return {Kind::corps, line_, Words(label).has_letters() ? label : "Corps " + label};
  }

  Objection add_command() {
    if (is_filled(cell(Column::corps))) items_.push_back(corps());
    Texts texts;
    for (const std::string& text : all({Column::general})) {
      for (Piece& piece : cut_line(text).pieces) texts.push_back(std::move(piece.text));
    }
    const std::string grade = cell(Column::grade);
    if (texts.empty() && !is_filled(grade)) return std::nullopt;
    const auto grades = terms_in_cell(dialect_.grades, Words(grade));
    if (is_filled(grade) && grades.empty() && !has_sure_grade(dialect_, Words(grade))) {
      return fault_at(line_, fmt::format("{} is not a grade in {}. Use {}.", in_quotes(grade), dialect_.name,
                                         choice_of(dialect_.grades)));
    }
    texts.push_back(grades.size() == 1 ? grades[0] : grade);
    auto general = describe_general(dialect_, line_, texts);
    if (!general) return general.refusal();
    const Words role(joined(header_.has_units() ? all({Column::grade, Column::role}) : filled_, " "));
    const Words notes(joined(all({Column::details, Column::corps}), " "));
    if (is_chief(role) || role.has("chief") || is_chief(notes) || is_ticked(cell(Column::chief))) {
      general->chief = true;
    }
    if (is_ally(role) || is_ticked(cell(Column::ally))) general->ally = true;
    items_.push_back(item(Kind::general));
    items_.back().general = *general;
    items_.back().by_column = header_.has_units();
    return std::nullopt;
  }

  Objection add_unit() {
    Texts texts = unit_texts();
    Item made = item(Kind::unit);
    const auto number = count();
    if (texts.empty()) {
      const bool has_unit =
          is_filled(cell(Column::quality)) || (number && number->form == Form::times && number->value > 0);
      if (!has_unit || !header_.has_units()) return std::nullopt;
      return fault_at(line_, fmt::format("this {} has no name or type. Give it one.", dialect_.unit));
    }
    if (!number && is_filled(cell(Column::count))) {
      return fault_at(line_, fmt::format("{} is not a count. Write a whole number, such as 4.",
                                         in_quotes(cell(Column::count))));
    }
    made.number = number ? *number : take_count(texts[0]).value_or(Number{1, Form::missing});
    if (texts[0].empty()) texts[0] = name();
    made.states_bases = header_.has(Column::bases);
    for (const std::string& detail : all({Column::details})) texts.push_back(detail);
    auto unit = describe_unit(dialect_, line_, texts);
    if (!unit) return unit.refusal();
    made.unit = *unit;
    if (is_filled(cell(Column::type))) made.unit.type = cell(Column::type);
    if (auto objection = read_quality(made.unit)) return objection;
    items_.push_back(made);
    return std::nullopt;
  }

  Objection read_quality(Unit& unit) const {
    const std::string quality = cell(Column::quality);
    if (!is_filled(quality)) return std::nullopt;
    const auto found = terms_in_cell(dialect_.qualities, Words(quality));
    if (found.size() != 1) {
      return fault_at(line_, fmt::format("{} is not a quality in {}. Use {}.", in_quotes(quality),
                                         dialect_.name, choice_of(dialect_.qualities)));
    }
    unit.quality = found[0];
    return std::nullopt;
  }

  const Dialect& dialect_;
  const Header& header_;
  int line_;
  const Texts& cells_;
  Texts filled_;
  Items items_;
};

}  // namespace

Result<Items> read_row(const Dialect& dialect, const Header& header, int line, const Texts& cells) {
  return RowReader(dialect, header, line, cells).read();
}

}  // namespace tessera::lists
