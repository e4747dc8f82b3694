// A unit is a name, then details. Its first count is how many it is, and a later one picks out a part.
#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

constexpr Words goes_on = Word::with | Word::of_which | Word::led_by;  // "One with", "two of which".

std::span<const Token> past_numbers(const Piece& piece) {
  const auto is_word = [](const Token& token) {
    return !token.has(numbers | Word::article | Word::unit) && !is_among(token.key, "of,de,d");
  };
  return {ranges::find_if(piece.tokens, is_word), piece.tokens.end()};
}

class UnitReader {
 public:
  UnitReader(const Dialect& dialect, Item item)
      : dialect_(dialect), item_(std::move(item)), by_column_(item_.number.form != Form::none) {}

  Item read(const Clause& clause) {
    const auto name =
        ranges::find_if(clause.pieces, [](const Piece& piece) { return piece.has(names | troops); });
    name_ = name == clause.pieces.end() ? clause.pieces.data() : &*name;
    const auto words = past_numbers(*name_);
    item_.words = clause;
    item_.unit.name = words.empty() ? capitalised(std::string(dialect_.unit)) : text_of(words);
    const auto fillers = ranges::count_if(words, [](const Token& token) { return token.has(small_words); });
    const auto is_prose = [](const Token& token) {
      return token.has(Word::name) && !is_capitalised(token.text);
    };
    const bool is_row = by_column_ || (name_->has(Word::number) && name_->next.has(Word::colon));
    item_.sentence =
        !is_row && ranges::any_of(words, is_prose) && (fillers > 2 || (fillers > 0 && words.size() > 8));
    for (const Piece& piece : clause.pieces) take(piece);
    if (!loose_.empty()) settle_loose_numbers(clause);
    settle_type();
    if (!item_.unit.quality && foreign_ != nullptr)
      item_.doubted(Ask::quality, "{} is not a quality in {}.", in_quotes(foreign_->text), dialect_.name);
    item_.wordy = details_.has(Word::name);
    item_.kind = item_.number.form == Form::none ? Kind::unmarked : Kind::unit;
    return std::move(item_);
  }

 private:
  bool is_counted() const { return item_.number.form > Form::missing; }

  void unexplained(const Piece& piece, Ask ask = Ask::count) {
    item_.doubted(ask, "it is not clear what {} says here.", in_quotes(text_of(piece.tokens)));
  }

  void take(const Piece& piece) {
    const Token& first = piece.tokens[0];
    const bool is_detail = &piece > name_;
    const auto stray = ranges::find_if(piece.tokens, &Token::stray);
    if (stray != piece.tokens.end() && (!by_column_ || !is_detail || piece.bracketed))
      unexplained({{}, {&*stray, 1}},
                  in_full(dialect_.qualities, stray->key) == stray->key ? Ask::count : Ask::quality);
    if (piece.has(Word::size) && std::exchange(item_.states_bases, true)) unexplained(piece);
    // Words beside a quality may say which of them have it: "a third elite", "including elite".
    const auto is_unknown = [](const Token& one) {
      return one.has(Word::name) && !one.key.ends_with('s') && !one.key.ends_with("men");
    };
    const bool hedged = first.has(Word::article) || ranges::any_of(piece.tokens, is_unknown) ||
                        piece.lead.has(Word::of_which) || piece.has(Word::place | Word::unit);
    if (is_detail && hedged && piece.has(Word::quality) && !piece.has(troops | numbers) &&
        (item_.number.value > 1 || !loose_.empty()) && awaited_ == 0)
      return take_part(piece, first.has(Word::article) && piece.tokens[1].has(Word::quality) ? 1 : 0);
    if (piece.has(Word::some) && piece.has(ranks | Word::light | Word::sug | Word::elephant) &&
        (is_detail || first.has(Word::some)))
      return take_part(piece, is_among(first.key, "half,1/2,1⁄2") && item_.number.value % 2 == 0
                                  ? item_.number.value / 2
                                  : 0);
    const bool is_vague =
        (&piece == name_ && piece.is_bare_number()) ||
        (piece.has(Word::some) && piece.only(Word::some | Word::all | numbers) && piece.next.has(numbers));
    if (is_vague || (first.has(Word::some) && !is_counted())) unexplained(piece);
    if (first.has(Word::article) && &piece == name_ && !is_counted()) item_.number = {1, Form::sure};
    // An ADLG unit is often called a base, though some stand on two.
    if (first.has(Word::size) && !dialect_.has_bases && !is_counted()) {
      item_.number = {first.value, Form::sure};
      if (is_detail) item_.doubted(Ask::count, "{} may not be as many units.", in_quotes(first.text));
    }
    if (const int count = std::exchange(awaited_, 0); count > 0 && piece.lead.has(goes_on))
      return take_part(piece, count);
    if (!first.has(Word::number)) return take_words(piece);
    if (first.form == Form::bad) item_.doubted(Ask::count, "{} is not a count.", in_quotes(first.text));
    if (is_detail && piece.is_bare_number() && !piece.next.has(goes_on)) return loose_.push_back(&piece);
    const bool follows_count = is_counted() || (!loose_.empty() && piece.has(ranks | Word::light));
    if (is_detail && follows_count && (piece.tokens.size() > 1 || piece.is_bare_number()))
      return take_part(piece, first.value);
    const bool differs = first.value != item_.number.value;
    // A number in a cell of its own, before the count, numbers the row.
    if (!is_counted() || (!by_column_ && &piece < name_ && !dialect_.has_bases)) {
      item_.number = {first.value, std::min(first.form, Form::sure)};
      if (is_detail && first.form == Form::leading && !piece.has(Word::size))
        item_.number.form = Form::trailing;
      const bool is_second = !loose_.empty() && !dialect_.has_bases && first.form < Form::sure;
      if (is_second || (is_detail && !piece.lead.has(separators) && piece.has(Word::name)))
        unexplained(piece);
    } else if (by_column_ ? differs && !dialect_.has_bases : differs || &piece == name_) {
      unexplained(piece);
    }
    take_words(piece);
  }

  void take_part(const Piece& piece, int count) {
    if (piece.is_bare_number()) awaited_ = count;
    Part part{count};
    for (const Token& token : piece.tokens) {
      if (token.has(Word::quality) && part.unit.quality) part.count = 0;
      if (token.has(Word::quality)) part.unit.quality = token.term;
    }
    if (piece.has(Word::light | Word::sug)) part.unit.light = true;
    if (piece.has(Word::elephant)) part.unit.elephant = true;
    const bool differs = part.unit.quality || part.unit.light || part.unit.elephant;
    // "4 Knights and 2 elite" and "4 Thegns 2 Fyrd" may be six.
    const bool adds = piece.lead.has(Word::conjunction) && item_.parts.empty() &&
                      (!piece.bracketed || piece.lead.has(Word::open));
    const bool runs_on = !piece.lead.has(separators) && piece.has(Word::name);
    if (adds || (!differs && (runs_on || piece.has(ranks) || (piece.has(men) && count > item_.number.value))))
      unexplained(piece);
    if (differs) item_.parts.push_back(part);
  }

  void take_words(const Piece& piece) {
    auto& quality = &piece == name_ ? named_quality_ : item_.unit.quality;
    for (const Token& token : piece.tokens) {
      if (token.has(Word::quality) && quality && quality != token.term)
        item_.doubted(Ask::quality, "{} has more than one quality.", in_quotes(item_.unit.name));
      if (token.has(Word::quality)) quality = token.term;
      if (token.has(Word::foreign_quality)) foreign_ = &token;
      if (token.key == "cl") item_.parts.push_back({0, {.light = true}});  // Lourde, or légère.
    }
    if (&piece == name_) return;
    // "Light infantry, to screen the elephants", "good against skirmishers".
    if ((piece.has(Word::elephant) && (details_ | *name_).has(Word::branch) && !name_->has(Word::elephant)) ||
        (piece.has(Word::title) && piece.has(Word::light | Word::elephant)))
      return take_part(piece, 0);
    // These may be other units, with their count left out.
    const bool beside = piece.lead.has(Word::conjunction | Word::with) && piece.has(men);
    if (beside && !piece.has(Word::trait) && !piece.bracketed) unexplained(piece);
    if (beside && piece.lead.has(Word::with)) return;
    const bool is_type = piece.has(names | troops) && !piece.tokens[0].key.ends_with("protected");
    if (is_type && (!item_.unit.type || (piece.has(troops) && !details_.has(troops))))
      item_.unit.type = text_of(past_numbers(piece));
    details_.add(piece);
  }

  // A name such as "Light Horse" or "Elite Guard" yields to a stated type or quality.
  void settle_type() {
    const Words all = details_ | *name_;
    Unit& unit = item_.unit;
    const bool are_escorts = details_.has(Word::branch | Word::light) && !details_.has(Word::elephant);
    if (all.has(Word::elephant) && !are_escorts) unit.elephant = true;
    const Words weighed = details_.has(Word::weight) && !dialect_.has_bases ? details_ : all;
    if (weighed.has(Word::light | Word::weight))
      unit.light = weighed.has(Word::light) && !(dialect_.has_bases && all.has(Word::weight));
    if (all.has(Word::engine) && !all.has(Word::branch)) unit.light = false;
    if (all.has(classes)) unit.light = all.has(Word::sug);
    item_.described = item_.states_bases || details_.has(troops | classes) ||
                      (unit.quality && (all.has(troops) || !all.has(Word::grade)));
    if (!unit.quality) unit.quality = named_quality_;
  }

  // Numbers with no word: the end of the name, a count, bases or points.
  void settle_loose_numbers(const Clause& clause) {
    const auto value = [&](std::size_t i) { return loose_[i]->tokens[0].value; };
    const auto small =
        ranges::count_if(loose_, [](const Piece* one) { return one->tokens[0].value <= most_bases; });
    const bool in_name = loose_[0] == name_ + 1 && !loose_[0]->lead.has(separators) && !named_quality_;
    if (in_name && loose_.size() == 1 && (!is_counted() || by_column_)) {
      item_.unit.name += fmt::format(" {}", value(0));
      if (!is_counted() && !dialect_.has_bases) item_.number = {value(0), Form::in_name};
      if (!by_column_ && dialect_.has_bases && small == 1 && value(0) > 3) item_.states_bases = true;
    } else if (!is_counted() && (!dialect_.has_bases || (clause.pieces.size() == 2 && small == 1))) {
      item_.number = {value(0), Form::trailing};
      const bool is_priced = loose_.size() == 3 && value(2) == std::int64_t{value(0)} * value(1);
      if (loose_.size() > 1 && !is_priced)
        item_.doubted(Ask::count, "it is not clear which number is the count.");
    } else if (dialect_.has_bases && small > 0) {
      if (item_.number.form == Form::leading && clause.pieces[0].is_bare_number())
        item_.number.form = Form::serial;
      if ((small > 1 || item_.states_bases) && !by_column_) unexplained(*loose_[0]);
      item_.states_bases = true;
    } else if (value(loose_.size() - 1) <= item_.number.value) {
      unexplained(*loose_.back());
    }
  }

  const Dialect& dialect_;
  Item item_;
  bool by_column_;
  const Piece* name_ = nullptr;
  const Token* foreign_ = nullptr;
  Words details_;
  std::optional<std::string> named_quality_;
  std::vector<const Piece*> loose_;
  int awaited_ = 0;  // The count of a part whose words are yet to come.
};

}  // namespace

Item read_unit(const Dialect& dialect, const Clause& clause, Item blank) {
  return UnitReader(dialect, std::move(blank)).read(clause);
}

bool is_camp(const Piece& piece) {
  return piece.has(Word::camp) && !piece.has(troops) && !piece.tokens.back().has(names);
}

}  // namespace tessera::lists
