// Names, grades, roles and counts are taken in order. Each goes to the general in hand, unless he has one
// already: then it begins the next.
#include "protocol/limits.hpp"
#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

bool is_proper(const Token& token) { return token.has(Word::name) && is_capitalised(token.text); }

// While it is read, a general's item has the words taken so far, and `all` if it may be several of them.
class GeneralsReader {
 public:
  GeneralsReader(const Dialect& dialect, Item blank) : dialect_(dialect), blank_(std::move(blank)) {}

  Items read(const Clause& clause) {
    const auto shows_case = [&](const Token& token) {
      return is_capitalised(token.text) &&
             (token.has(Word::name | small_words) || (clause.has(Word::filler) && token.has(ranks)));
    };
    for (const Piece& piece : clause.pieces)
      capitals_ = capitals_ || ranges::any_of(piece.tokens, shows_case);
    for (const Piece& piece : clause.pieces) {
      if (men_.size() > limits::generals) break;
      const bool is_plural =
          piece.has(Word::generals) || (piece.lead.has(Word::led_by) && piece.has(numbers));
      const auto plural =
          ranges::find_if(piece.tokens, [](const Token& one) { return one.has(Word::generals); });
      // "The C-in-C and 2 subs, all Competent".
      const bool adds = in_hand() && (piece.has(Word::manner) ||
                                      (piece.lead.has(Word::conjunction) && !men_.back().words.has(ranks)));
      const bool is_label = is_plural && !piece.has(ranks) && !adds && !is_proper(piece.tokens.back()) &&
                            std::none_of(plural, piece.tokens.end(), is_proper);
      // The subject of "The Lydians march under three generals" is no general.
      const bool has_subject = piece.lead.has(Word::led_by) ||
                               (men_.size() == 1 && piece.tokens[0].has(Word::generals)) ||
                               (is_label && (piece.has(numbers) || !plural_));
      if (has_subject && in_hand() && !is_plural && men_.back().general.ally) blank_.general.ally = true;
      while (has_subject && in_hand() && !men_.back().words.has(ranks)) men_.pop_back();
      plural_ = plural_ || piece.tokens[0].key == "each";
      is_label ? take_label(piece) : take(piece);
    }
    close_group();
    Items items;
    for (Item& man : men_) {
      const bool copied = man.general.name.empty() && man.kind == Kind::general;
      const auto copies = static_cast<std::size_t>(copied ? std::exchange(man.number, {}).value : 1);
      man.words = clause;
      const auto allies = static_cast<std::size_t>(man.parts.empty() ? 0 : man.parts[0].count);
      for (std::size_t left = std::min(copies, limits::generals + 1); left > 0; --left) {
        if (left <= allies) man.general.ally = true;
        items.push_back(man);
      }
    }
    return items;
  }

 private:
  bool in_hand() const { return men_.size() > group_; }
  Item& next() { return men_.emplace_back(blank_); }
  Item& current() { return in_hand() ? men_.back() : next(); }

  // "Generals:", "3 generals".
  void take_label(const Piece& piece) {
    close_group();
    plural_ = true;
    if (piece.has(Word::ally)) blank_.general.ally = true;
    if (piece.has(Word::number)) stated_ = piece.tokens[0].value;
  }

  void take(const Piece& piece) {
    const Token& first = piece.tokens[0];
    const Words held = in_hand() ? men_.back().words : Words();
    const std::size_t had = men_.size();
    // "3 Competent generals, one included", "one of which is unreliable", "all are included".
    const int picked = first.has(Word::number) ? first.value : std::exchange(awaited_, 0);
    if (held.has(ranks) && piece.is_bare_number() && piece.next.has(Word::of_which))
      return void(awaited_ = picked);
    if (held.has(ranks) && (picked > 0 || piece.has(Word::all)) && piece.has(Word::manner | Word::ally) &&
        (piece.has(Word::all) || !piece.lead.has(Word::conjunction)) &&
        piece.only(Word::number | Word::all | Word::manner | Word::ally | small_words)) {
      if (!piece.has(Word::ally)) return;
      if (picked > 0 && current().number.value > picked) return current().parts.push_back({picked});
    }
    // "Mauryans (list 79) Ashoka, Competent" names the army first.
    if (piece.has(Word::title) && in_hand() && !held.has(ranks | roles) && piece.next.has(Word::name))
      return men_.pop_back();
    if (piece.only(numbers | Word::title | Word::manner)) {
      // "Generals: 3" and "Competent x2". Any other number is his points.
      const bool counts = first.form == Form::times || !held.has(ranks) || held.has(Word::all);
      if (!first.has(Word::number) || held.has(Word::name)) return;
      if (!in_hand() && plural_) stated_ = first.value;
      if (counts && (in_hand() || !plural_)) current().number = {first.value, first.form};
      return;
    }
    const bool is_named = capitals_ ? ranges::any_of(piece.tokens, is_proper) : piece.has(Word::name);
    const bool joins = piece.lead.has(Word::conjunction) && (is_named || !piece.lead.has(Word::stop)) &&
                       (is_named || piece.has(ranks | roles) || first.has(Word::article) ||
                        (piece.has(Word::name) && !piece.has(Word::ally)));
    // "Saxons: Harold, Brilliant".
    if (piece.lead.has(Word::colon) && is_named && in_hand() && held.only(Word::name))
      men_.back().label = std::exchange(men_.back(), blank_).general;
    // "Otto, Competent, C-in-C", "Otto is Competent and my C-in-C."
    const bool is_tag = piece.only(Word::chief | Word::of_general | Word::filler) && first.key != "the" &&
                        (piece.next.only({}) || piece.next.has(Word::stop));
    const bool new_role =
        held.has(ranks) && !piece.bracketed && piece.has(roles) && (held.has(roles) || piece.has(ranks));
    const bool shares = piece.has(Word::all) && !held.has(ranks);
    const bool is_whole =
        held.has(ranks | Word::name) || (held.has(Word::chief) && piece.has(Word::generals));
    if (is_whole && !shares && !is_tag && (piece.has(Word::number) || joins || new_role)) next();
    if (piece.has(Word::number) && !(shares && held.has(Word::name)))
      current().number = {first.value, first.form};
    for (std::size_t i = 0; i < piece.tokens.size(); ++i) {
      const Token& token = piece.tokens[i];
      if (token.has(names)) i = take_name(piece, i);
      if (token.has(ranks)) take_grade(piece, token);
      if (token.has(roles)) current().words.add(token);
      if (token.has(Word::chief)) current().general.chief = true;
      if (token.has(Word::some))
        current().doubted(Ask::grade, "{} leaves this general in doubt.", in_quotes(token.text));
    }
    if (piece.has(Word::ally) || (in_hand() && men_.back().label.ally)) current().general.ally = true;
    const bool is_marked = piece.has(Word::ruler) || piece.tokens.back().text == "*";
    if (in_hand() && is_marked && !first.has(Word::article)) current().title = text_of(piece.tokens);
    // "Brilliant generals Otto and Conrad", "3 Competent leaders, Otto, Conrad and Henry".
    const bool is_graded = piece.has(ranks) || (piece.next.has(ranks) && !piece.next.has(roles));
    if (men_.size() > had && is_named && !is_graded && held.has(Word::all) && held.has(Word::generals)) {
      Item& before = men_[men_.size() - 2];
      current().general.grade = before.general.grade;
      current().number = std::exchange(before.number, {});
      current().number.value = std::max(1, current().number.value - 1);
      current().words.add(Word::grade | Word::all | Word::generals);
    }
  }

  // Returns the place of the name's last word. Among names with capitals, a word with none is prose.
  std::size_t take_name(const Piece& piece, std::size_t first) {
    const auto tokens = piece.tokens;
    const auto is_name = [&](const Token& one) {
      return one.has(names) && (!capitals_ || is_capitalised(one.text));
    };
    if (!is_name(tokens[first])) return first;
    std::size_t last = first;
    std::size_t end = first;
    for (; end < tokens.size() && tokens[end].has(names | small_words); ++end) {
      const bool is_joined = end > first && tokens[end].text.data()[-1] != ' ';  // "Ma'n", "Wu-ti".
      if (is_name(tokens[end]) || (is_joined && last + 1 == end)) last = end;
    }
    // That of "Roman general", "two of his cousins" or "the Barca brothers" gives way to any other.
    const bool weak = (end < tokens.size() && tokens[end].has(Word::general | Word::generals | Word::ally)) ||
                      (piece.has(Word::number) && !is_capitalised(tokens[first].text)) ||
                      (last + 2 == end && first > 0 && tokens[first - 1].key == "the" &&
                       tokens[end - 1].key.ends_with('s'));
    if (current().words.has(Word::name) && (weak || (piece.bracketed && !piece.has(ranks)))) return last;
    if (current().words.has(Word::name)) next();
    if (!weak) current().words.add(Word::name);
    if (!weak || current().number.value == 1)
      current().general.name = text_of(tokens.subspan(first, last - first + 1));
    return last;
  }

  void take_grade(const Piece& piece, const Token& token) {
    if (current().words.has(ranks)) next();
    const auto grade = [&](Item& man) {
      man.words.add(token);
      if (token.has(Word::grade)) man.general.grade = token.term;
      if (!token.has(Word::grade))
        man.doubted(Ask::grade, "{} is not a grade in {}.", in_quotes(token.text), dialect_.name);
    };
    grade(men_.back());
    if (!piece.has(Word::all | Word::generals) && piece.tokens.back().key != "allies") return;
    men_.back().words.add(Word::all);
    const bool both = is_among(piece.tokens[0].key, "both,les deux");
    const bool shared = both || is_among(piece.tokens[0].key, "all,tous");
    if (both && men_.back().general.name.empty()) men_.back().number = {2, Form::sure};
    const std::size_t first = both && men_.size() > group_ + 2 ? men_.size() - 2 : group_;
    if (men_.back().number.value > 1 && men_.back().general.name.empty() && !shared) return;
    for (std::size_t i = men_.size() - 1; i > first && !men_[i - 1].words.has(ranks); --i) {
      grade(men_[i - 1]);
      if (piece.has(Word::ally)) men_[i - 1].general.ally = true;
    }
  }

  // "Otto, Conrad and Henry: Brilliant, Competent and Ordinary" gives the names, and then as many grades.
  void pair_off() {
    const auto men = std::span(men_).subspan(group_);
    const std::size_t half = men.size() / 2;
    for (std::size_t i = 0; i < men.size(); ++i) {
      const Item& man = men[i];
      if (man.general.name.empty() != (i > half) || man.general.grade.empty() != (i < half)) return;
      if (men.size() % 2 == 0 || man.number.value != 1 || !man.doubt.empty()) return;
    }
    for (std::size_t i = 0; half > 0 && i <= half; ++i) men[i].general.grade = men[half + i].general.grade;
    men_.resize(men_.size() - half);
  }

  // Squares the generals since the last label with the number that it gave.
  void close_group() {
    pair_off();
    int found = 0;
    for (const Item& man : std::span(men_).subspan(group_))
      found += man.general.name.empty() ? man.number.value : 1;
    const bool is_open = found > 0 && men_.back().general.name.empty() &&
                         men_.back().number.form == Form::none &&
                         (men_.back().words.has(Word::all) || (plural_ && found == 1));
    if (is_open && stated_ >= found) {
      men_.back().number.value += stated_ - found;
    } else if (is_open) {
      men_.back().doubted(Ask::copies, "the list does not say how many generals these are.");
    } else if (stated_ > 0 && men_.empty()) {
      men_.push_back({Kind::figure, blank_.line, "", {stated_, Form::generals}});
    } else if (stated_ > found) {
      next().number.value = stated_ - found;
    } else if (stated_ > 0 && stated_ < found) {
      men_.back().doubted(Ask::grade, "this says {}, but gives {}.", counted(stated_, "general"), found);
    }
    group_ = men_.size();
    stated_ = 0;
  }

  const Dialect& dialect_;
  Item blank_;
  Items men_;
  std::size_t group_ = 0;  // The first since the last label.
  int stated_ = 0;
  int awaited_ = 0;
  bool plural_ = false;
  bool capitals_ = blank_.among_units;
};

}  // namespace

Items read_generals(const Dialect& dialect, const Clause& clause, Item blank) {
  blank.kind = Kind::general;
  return GeneralsReader(dialect, std::move(blank)).read(clause);
}

}  // namespace tessera::lists
