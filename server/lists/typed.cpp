// Reads one typed line: takes off its bullet and its corps, and divides the rest among generals and units.
#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

constexpr Words of_troops = troops | classes | Word::size;

std::size_t bullet_length(std::string_view text) {
  return start_among(
      text, {"-", "*", "+", ">", "=", "# ", "##", "o ", "o\t", "•",      "·",      "◦",   "▪",   "■",  "●",
             "○", "‣", "⁃", "–", "—", "►",  "➢",  "→",  "✓",   "\uF0B7", "\uF0A7", "[ ]", "[x]", "[*]"});
}

// "2.", "2)", "(2)", "#2", "UG 2:" or "b)".
std::optional<int> take_label(std::string_view& text) {
  const bool lettered = text.size() > 2 && !is_digit(text[0]) && text.substr(1, 2) == ") ";
  const std::size_t first = start_among(text, {"(", "#", "UG ", "UG", "ug ", "Unit ", "unit ", "UNIT "});
  const std::size_t end = lettered ? 1 : text.find_first_not_of("0123456789", first);
  if (end == std::string_view::npos || end == first) return std::nullopt;
  const bool closed =
      text[end] == ')' || (text[end] == '.' && end + 1 < text.size() && !is_digit(text[end + 1]));
  if (!closed && (first == 0 || text[0] == '(')) return std::nullopt;
  const int label = whole_number(text.substr(first, end - first)).value_or(1);
  text = trimmed(text.substr(end + (closed ? 1 : 0)));
  return label;
}

// The pieces that tell of some generals, or of one kind of unit.
struct Subject : Clause {
  bool of_generals = false;
  bool mixed = false;  // A general within a unit's line, or troops within a general's.
};

// Whether a piece that says nothing of a general begins a unit, or goes on with the subject before it.
bool opens_unit(const Dialect& dialect, const Subject& last, const Piece& piece) {
  const Token& first = piece.tokens[0];
  const bool joined = !piece.lead.has(separators);
  // Brackets hold a unit's details, or a whole list: "Gauls (8 swordsmen, 3 cavalry)".
  const bool holds_details = !last.pieces[0].bracketed && (dialect.has_bases || last.has(Word::number));
  if (piece.bracketed && !last.of_generals && holds_details) return false;
  if (piece.only(classes | Word::units) && piece.next.has(Word::colon)) return true;
  if (is_camp(piece)) return last.has(names | troops | ranks) && !(last.only(ranks | Word::number));
  if (last.of_generals || (last.has(Word::grade) && !last.has(of_troops | Word::number))) {
    // "Mago; Competent; 5; Gauls", but not "two of his cousins".
    if (piece.is_bare_number())
      return last.has(ranks) && piece.next.has(names | troops) && !piece.next.has(Word::of_general | numbers);
    const bool is_prose = !is_digit(first.text[0]) && !is_capitalised(piece.tokens.back().text);
    if (piece.has(Word::number | Word::size))
      return piece.has(troops | Word::units) || (piece.has(names) && !is_prose);
    return last.of_generals && !last.mixed && (piece.has(troops) || piece.lead.has(Word::within));
  }
  if (!piece.has(troops | Word::name | Word::weight) || piece.lead.has(Word::of_which)) return false;
  if (first.has(Word::article))
    return last.has(names | troops) && piece.has(men | Word::size) && !piece.lead.has(Word::with);
  if (first.has(Word::size)) return !joined && last.has(Word::size);
  if (!first.has(Word::number) || first.form == Form::bad) return false;
  if (!last.has(names | troops)) return !last.has(Word::number | Word::some);
  if (piece.tokens[1].has(Word::filler) && first.form == Form::leading) return false;
  return !joined || (piece.has(troops) && (last.has(Word::number) || last.has(Word::filler)));
}

class LineReader {
 public:
  LineReader(const Dialect& dialect, Item blank) : dialect_(dialect), blank_(std::move(blank)) {}

  Items read(std::span<const Token> tokens, std::optional<int> label) {
    const Clause line = clause_of(tokens.subspan(take_corps(tokens)));
    // "Terrain: plains", "Initiative 2", "Total points: 200".
    constexpr Words labels = Word::particular | Word::title | Word::points | Word::total | Word::column;
    const auto is_counted = [](const Piece& piece) { return piece.has(Word::number) && piece.has(troops); };
    bool is_particular = !line.pieces.empty() && line.pieces[0].tokens[0].has(labels) &&
                         (line.pieces[0].only(labels | small_words) || line.pieces[0].has(Word::total)) &&
                         !line.has(Word::of_general) && ranges::none_of(line.pieces, is_counted);
    const bool has_others = line.has(Word::of_general) || ranges::any_of(line.pieces, is_counted);
    for (const Piece& piece : line.pieces) {
      if (!take_figure(piece, is_particular) && !is_particular) place(piece);
      if (!has_break_point() || has_others) continue;
      // What follows a break point tells of it: "20 or 21", "22 + 1 with the camp".
      is_particular = true;
      const Token& first = piece.tokens[0];
      const bool adds = first.has(Word::number) ? first.form < Form::sure
                                                : first.text.starts_with('+') && !line.has(Word::points);
      if (piece.has(Word::some) || adds)
        figures_.back().doubted(Ask::count, "the break point may not be {}.", figures_.back().number.value);
    }
    for (const Subject& subject : subjects_) add(subject, label);
    if (line.has(Word::same) && !is_particular)
      add_item(Kind::aside, line)
          .doubted(Ask::count, "this speaks of units that it does not list. Add them.");
    if (items_.empty() && figures_.empty()) items_.push_back(blank_);
    items_.insert(items_.end(), figures_.begin(), figures_.end());
    return std::move(items_);
  }

 private:
  bool has_break_point() const {
    return !figures_.empty() && figures_.back().number.form == Form::break_point;
  }

  Item& add_item(Kind kind, Words words) {
    Item& item = items_.emplace_back(blank_);
    item.kind = kind;
    item.words = words;
    return item;
  }

  // "Corps 2", "Left wing", "C1", "Centre", or "Legion III" unless it is a unit. Returns its length.
  std::size_t take_corps(std::span<const Token> tokens) {
    const Clause line = clause_of(tokens);
    const Piece& first = line.pieces[0];
    std::size_t length = 0;
    Words label;
    for (; length < first.tokens.size() &&
           first.tokens[length].has(Word::place | Word::corps | Word::formation | Word::ally);
         ++length)
      label.add(first.tokens[length]);
    const bool is_unit =
        (first.next.has(of_troops | Word::quality) && !first.next.has(Word::number | Word::grade)) ||
        (dialect_.has_bases && label.has(Word::formation) && !line.has(Word::of_general));
    const bool may_be = label.has(Word::numbered | Word::place) && length == first.tokens.size() && !is_unit;
    if (first.has(men) || !(label.has(Word::corps) || may_be)) return 0;
    add_item(Kind::corps, label).text = text_of(first.tokens.first(length));
    if (label.has(Word::ally)) blank_.general.ally = true;
    return static_cast<std::size_t>(first.tokens.data() - tokens.data()) + length;
  }

  // "21 units" is a total unless it can be the count of the name before or after it.
  bool take_figure(const Piece& piece, bool is_particular) {
    const Token& first = piece.tokens[0];
    if (!first.has(Word::number) || first.form < Form::sure || piece.has(Word::quality)) return false;
    const Words last = subjects_.empty() ? Words() : Words(subjects_.back());
    const bool name_follows =
        piece.has(names | troops) ||
        (subjects_.empty() && piece.next.has(names | troops) && !piece.next.has(numbers | Word::of_general));
    const bool is_wanted = last.has(names | troops) &&
                           !last.has(Word::number | Word::title | Word::total | Word::of_general) &&
                           (piece.lead.has(separators) || !(&first)[-1].has(Word::filler));
    if (first.form < Form::total && !is_particular && (name_follows || is_wanted)) return false;
    figures_.push_back({Kind::figure, blank_.line, "", {first.value, first.form}});
    return true;
  }

  void place(const Piece& piece) {
    const bool is_leader = piece.lead.has(Word::led_by) && piece.has(Word::name) && !piece.has(troops) &&
                           (!piece.has(numbers) || piece.next.has(Word::of_general));
    Subject* last = subjects_.empty() ? &subjects_.emplace_back() : &subjects_.back();
    since_stop_ = piece.has(of_troops) ? Words() : since_stop_ | piece.lead;
    if (piece.lead.has(Word::within) && last->has(Word::grade) && !last->has(of_troops | Word::number))
      last->of_generals = true;  // "Otto, Ordinary, included in the Knights".
    if (piece.has(Word::of_general) || is_leader) {
      const bool is_counted = last->has(Word::number) && last->has(names) && piece.has(roles | Word::manner);
      if (!last->of_generals && (last->has(of_troops) || is_counted)) {
        // "Two with Competent generals" counts them.
        const Piece before = last->pieces.back();
        last = &subjects_.emplace_back(Subject{{}, true, !since_stop_.has(Word::stop)});
        if (before.is_bare_number() && piece.has(Word::generals) && !piece.has(Word::number))
          last->pieces.push_back(before);
      }
      last->of_generals = true;
    } else if (!last->pieces.empty() && opens_unit(dialect_, *last, piece)) {
      // "Included in one of the Knights" adds no unit.
      const bool picks =
          piece.tokens.size() > 2 && piece.tokens[1].key == "of" && piece.tokens[2].has(Word::filler);
      const bool mixed = last->of_generals && (picks || !piece.has(numbers | Word::article | Word::camp));
      last = &subjects_.emplace_back(Subject{{}, false, mixed});
    } else if (last->of_generals && last->mixed &&
               (piece.has(of_troops | numbers | Word::trait) ||
                (piece.has(Word::quality) && (last->has(ranks) || !piece.has(Word::grade))))) {
      --last;  // Back to his unit.
    }
    last->pieces.push_back(piece);
    last->add(piece);
  }

  void add(const Subject& subject, std::optional<int> label) {
    const Piece& head = subject.pieces[0];
    const bool is_last = &subject == &subjects_.back();
    const bool heads_corps = items_.size() == 1 && items_[0].kind == Kind::corps;
    const bool is_counted =
        (dialect_.has_bases || subject.has(Word::manner) ? Words(head) : Words(subject)).has(Word::number);
    // "Ordinary" and "Mediocre" are said of units too.
    const bool is_graded = subject.has(Word::grade) && !subject.has(of_troops | Word::camp);
    const auto grades =
        ranges::count_if(subject.pieces, [](const Piece& one) { return one.has(Word::grade); });
    const bool commands = heads_corps || dialect_.has_bases || !is_last || grades > 1 ||
                          subject.has(Word::ally | Word::manner | Word::all | small_words);
    if (subject.of_generals || (is_graded && (!subject.has(names) || (!is_counted && commands))))
      return add_generals(subject);
    const Piece& first = head.is_bare_number() && subject.pieces.size() > 1 ? subject.pieces[1] : head;
    // "Cavalry: 4 Knights", "I took 4 Knights".
    const bool introduces = !is_last && !(&subject)[1].of_generals && !first.lead.has(Word::within) &&
                            (subject.pieces.back().next.has(Word::colon | Word::open) ||
                             !subject.has(of_troops) || subject.has(Word::corps));
    const Words kinds = subject.has(Word::units) ? Word::troops | Word::arms | Word::elephant : troops;
    const bool is_heading = subject.has(classes | Word::units | Word::column | Word::all | Word::ally) &&
                            !subject.has(names | kinds | ranks);
    if (is_camp(first)) {
      add_item(Kind::aside, Word::camp);
    } else if (heads_corps && subject.has(names) && !subject.has(Word::number | of_troops)) {
      items_[0].general.name = text_of(first.tokens);
    } else if ((is_heading || introduces) && !subject.has(Word::number | Word::size)) {
      add_item(Kind::heading, subject);
    } else if (subject.has(names | troops | ranks | Word::number | Word::size | Word::ally)) {
      add_unit(subject, is_graded ? std::nullopt : label).general.grade = is_graded ? "ordinary" : "";
    }
  }

  void add_generals(const Subject& subject) {
    Item blank = blank_;
    blank.among_units = subject.mixed;
    Items found = read_generals(dialect_, subject, blank);
    // "Included general" only says where one of them is.
    const auto is_empty = [](const Item& man) {
      return man.general.grade.empty() && man.general.name.empty() && man.doubt.empty() &&
             !man.words.has(Word::units);
    };
    if (subject.mixed) std::erase_if(found, is_empty);
    if (found.empty() && !subject.mixed) add_item(Kind::heading, subject);
    // Before his unit, so that it is his.
    items_.insert(items_.end() - (subject.mixed && !items_.empty() ? 1 : 0), found.begin(), found.end());
  }

  Item& add_unit(const Subject& subject, std::optional<int> label) {
    Item& item = items_.emplace_back(read_unit(dialect_, subject, blank_));
    if (item.kind == Kind::unmarked && (label || subject.mixed)) {
      item.kind = Kind::unit;
      item.number = {label.value_or(1), Form::label};
    }
    const auto is_name = [](const Piece& piece) { return !piece.bracketed && piece.has(men | Word::name); };
    if (subject.pieces[0].only(classes | Word::units) && ranges::count_if(subject.pieces, is_name) > 1)
      item.doubted(Ask::count, "this may be one {} or several.", dialect_.unit);
    if (has_break_point() && !subject.has(troops | ranks)) item.sentence = true;  // "7 TuGs, ergo BP 4".
    if (item.kind == Kind::unit) item.emphatic = subject.pieces.back().next.has(Word::colon);
    item.among_units = subject.mixed;
    if (subject.mixed)
      item.doubted(Ask::count, "{} may only tell of the general.", in_quotes(item.unit.name));
    return item;
  }

  const Dialect& dialect_;
  Item blank_;
  std::vector<Subject> subjects_;
  Items items_;
  Items figures_;
  Words since_stop_;  // The punctuation since the last troops.
};

}  // namespace

Items read_typed(const Dialect& dialect, int line, std::string_view written) {
  Item blank{Kind::aside, line, tidy(trimmed(written, " \t;,|"))};
  const std::string plain = without_markup(written);
  std::string_view text = trimmed(plain);
  blank.emphatic = text.ends_with(':') || start_among(text, {"==", "--", "# ", "##"}) > 0 ||
                   (written.starts_with("**") && trimmed(written).ends_with("**"));
  while (const std::size_t bullet = bullet_length(text)) text = trimmed(text.substr(bullet));
  const auto label = take_label(text);
  const Tokens tokens = tokens_of(dialect, trimmed(text, ranges::count(plain, '*') > 1 ? " *_" : " _"));
  if (clause_of(tokens).pieces.empty()) return {{Kind::gap, line}};
  if (text.starts_with("//") || is_among(key_of(text.substr(0, text.find(':'))), "note,notes"))
    return {blank};
  return LineReader(dialect, blank).read(tokens, label);
}

}  // namespace tessera::lists
