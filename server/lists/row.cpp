// Reads one row of a table by its header.
#include <iterator>

#include "server/lists/table.hpp"

namespace tessera::lists {
namespace {

using Cells = std::vector<std::string>;

bool is_filled(const std::string& cell) { return !key_of(cell).empty(); }
bool is_ticked(const std::string& cell) {
  return !is_among(cell, ",-") && !is_among(key_of(cell), "no,n,false,0,non,faux");
}

// A text with its pieces, which point into it.
struct Phrase : Clause {
  Phrase(const Dialect& dialect, const Cells& cells)
      : text(joined(cells, ", ")), tokens(tokens_of(dialect, text)) {
    static_cast<Clause&>(*this) = clause_of(tokens);
  }
  Phrase(const Phrase&) = delete;

  std::string text;
  Tokens tokens;
};

class RowReader {
 public:
  RowReader(const Dialect& dialect, const Header& header, int line, const Cells& cells)
      : dialect_(dialect), header_(header), cells_(cells) {
    ranges::copy_if(cells, std::back_inserter(filled_), is_filled);
    blank_ = {Kind::aside, line, joined(filled_, ", ")};
  }

  Items read() {
    const bool is_stray = filled_.size() == 1 && filled_ == all({Column::other}) && !is_filled(cells_[0]);
    if (filled_.empty() || is_stray) return {{Kind::gap, blank_.line}};
    const std::string corps = cell(Column::corps);
    const std::string label =
        whole_number(corps) || is_among(corps, "A,B,C,D,I,II,III,IV") ? "Corps " + corps : "";
    if (auto whole = read_as_line(label)) return *whole;
    if (is_filled(corps)) items_.push_back({Kind::corps, blank_.line, label.empty() ? corps : label});
    add_generals();
    add_unit();
    if (items_.empty()) items_.push_back(blank_);
    if (ranges::any_of(std::span(cells_).subspan(std::min(cells_.size(), header_.columns.size())),
                       is_filled)) {
      items_.back().doubt.clear();
      items_.back().doubted(items_.back().kind == Kind::general ? Ask::grade : Ask::count,
                            "this row has more cells than the header.");
    }
    return items_;
  }

 private:
  Cells all(std::initializer_list<Column> wanted) const {
    Cells found;
    for (const Column column : wanted) {
      for (std::size_t i = 0; i < std::min(cells_.size(), header_.columns.size()); ++i)
        if (header_.columns[i] == column && !cells_[i].empty()) found.push_back(cells_[i]);
    }
    return found;
  }

  std::string cell(Column column) const { return header_.has(column) ? joined(all({column}), " ") : ""; }

  std::optional<int> count_in(const std::string& cell) const {
    const Tokens tokens = tokens_of(dialect_, cell);
    const bool is_count = tokens.size() == 1 && tokens[0].has(Word::number) && tokens[0].form != Form::bad;
    return is_count && tokens[0].text == cell ? tokens[0].value : whole_number(cell);
  }

  Cells texts_among(Cells cells) const {
    std::erase_if(cells, [&](const std::string& text) { return count_in(text) || !is_filled(text); });
    return cells;
  }

  std::optional<Number> count() const {
    const Cells counts = all({Column::count});
    std::optional<int> sum = count_in(counts.empty() ? "" : counts[0]);
    if (header_.has(Column::count)) return sum ? std::optional(Number{*sum, Form::times}) : std::nullopt;
    for (const std::string& text : all({Column::units}))
      if (const auto value = count_in(text)) sum = std::min(*value, 1000) + sum.value_or(0);
    if (sum) return Number{*sum, Form::sure};
    for (const std::string& text : all({Column::serial, Column::unit}))
      if (const auto value = count_in(text)) return Number{*value, Form::serial};
    return std::nullopt;
  }

  // A total, a title, a corps or a general may be given a row with no regard for the columns.
  std::optional<Items> read_as_line(const std::string& label) const {
    const Phrase words(dialect_, texts_among(filled_));
    const auto number = count();
    if (words.has(Word::total) && !words.has(troops)) {
      const bool of_units = number && !words.has(Word::points | Word::bases | classes);
      if (of_units) return Items{{Kind::figure, blank_.line, "", {number->value, Form::sure}}};
      // Any other number in a full row of totals adds up its own column.
      if (!all({Column::bases, Column::points}).empty() && !words.has(Word::units)) return Items{};
    }
    Items typed = read_typed(dialect_, blank_.line, joined(filled_, "\t"));
    const auto only = [&](Kind a, Kind b) {
      return ranges::all_of(typed, [&](const Item& item) { return item.kind == a || item.kind == b; });
    };
    if (filled_ == all({Column::general}) && cells_.size() > 1 && typed[0].kind == Kind::unmarked)
      return std::nullopt;
    if (filled_.size() == 1 || only(Kind::figure, Kind::figure) || !words.has(names | troops | ranks | roles))
      return typed;
    const bool is_general =
        words.has(Word::of_general) &&
        (!number || (!header_.has(Column::grade) && (number->value < 2 || number->form == Form::serial)));
    if (header_.has(Column::general) || !header_.has_units() ||
        !(is_general || (!number && !header_.has(Column::corps))))
      return std::nullopt;
    typed = read_typed(dialect_, blank_.line, label + ", " + words.text);
    return only(Kind::general, Kind::corps) ? std::optional(typed) : std::nullopt;
  }

  void add_generals() {
    const Phrase graded(dialect_, {in_full(dialect_.grades, cell(Column::grade))});
    const Phrase role(dialect_,
                      header_.has_units() ? all({Column::grade, Column::role, Column::corps}) : filled_);
    const bool in_corps =
        role.has(Word::grade) && !header_.has(Column::general) && !header_.has(Column::grade);
    const Phrase named(dialect_, texts_among(all({in_corps ? Column::corps : Column::general})));
    if (named.pieces.empty() && graded.pieces.empty()) return;
    Item blank = blank_;
    blank.kind = Kind::general;
    blank.among_units = header_.has_units();
    const Items grades = read_generals(dialect_, graded, blank);
    Items found = named.has(ranks | roles | Word::ally) ? read_generals(dialect_, named, blank) : Items();
    if (found.empty()) found.emplace_back(blank).general.name = text_of(named.tokens);
    for (Item& man : found) {
      General& general = man.general;
      const std::string grade = grades.size() == 1 ? grades[0].general.grade : "";
      if (general.grade.empty()) general.grade = grade;
      if (!graded.pieces.empty() && (grade.empty() || grade != general.grade))
        man.doubted(Ask::grade, "{} is not a grade in {}.", in_quotes(graded.text), dialect_.name);
      if (!header_.has_units() && count_in(cell(Column::count)) > 1)
        man.doubted(Ask::copies, "this may be several generals.");
      if (role.has(Word::chief) || is_ticked(cell(Column::chief))) general.chief = true;
      if (role.has(Word::ally) || is_ticked(cell(Column::ally))) general.ally = true;
      man.words = Word::column;
      items_.push_back(man);
    }
  }

  void add_unit() {
    Cells texts = texts_among(all({Column::name, Column::unit, Column::units, Column::type}));
    const Phrase quality(dialect_, {in_full(dialect_.qualities, cell(Column::quality))});
    Item item = blank_;
    item.number = count().value_or(Number{1, Form::missing});
    const bool is_counted = item.number.form == Form::times && item.number.value > 0;
    if (texts.empty() && (!header_.has_units() || (quality.pieces.empty() && !is_counted))) return;
    if (texts.empty())
      item.doubted(Ask::count, "this {} has no name or type.", texts.emplace_back(dialect_.unit));
    if (!count() && is_filled(cell(Column::count)))
      item.doubted(Ask::count, "{} is not a count.", in_quotes(cell(Column::count)));
    if (!quality.pieces.empty() && !quality.has(Word::quality))
      item.doubted(Ask::quality, "{} is not a quality in {}.", in_quotes(quality.text), dialect_.name);
    const std::string name = texts[0];
    ranges::copy(texts_among(all({Column::details})), std::back_inserter(texts));
    texts.push_back(quality.text);
    const Phrase phrase(dialect_, texts);
    if (phrase.pieces.empty()) return;
    if (is_camp(phrase.pieces[0]) || key_of(cell(Column::type)) == "camp")
      return items_.push_back({Kind::aside, item.line, name, {}, Word::camp});
    item = read_unit(dialect_, phrase, item);
    if ((count() || !phrase.pieces[0].has(numbers)) && item.parts.empty()) item.unit.name = name;
    if (is_filled(cell(Column::type))) item.unit.type = cell(Column::type);
    if (is_ticked(cell(Column::light))) item.unit.light = true;
    item.states_bases = item.states_bases || header_.has(Column::bases);
    // "Competent general included", in the unit's own cells.
    const auto his = ranges::find_if(
        phrase.pieces, [](const Piece& one) { return one.has(Word::of_general) && one.has(ranks); });
    blank_.among_units = true;
    if (his != phrase.pieces.end())
      ranges::copy(read_generals(dialect_, {*his, {*his}}, blank_), std::back_inserter(items_));
    if (phrase.pieces[0].has(Word::of_general)) item.doubted(Ask::count, "this row may be only a general.");
    items_.push_back(item);
  }

  const Dialect& dialect_;
  const Header& header_;
  const Cells& cells_;
  Cells filled_;
  Item blank_;
  Items items_;
};

}  // namespace

Items read_row(const Dialect& dialect, const Header& header, int line, const Row& row) {
  return RowReader(dialect, header, line, row.cells).read();
}

}  // namespace tessera::lists
