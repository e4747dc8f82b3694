#include "server/lists/tokens.hpp"

namespace tessera::lists {
namespace {

Token token_of(Words kinds, std::string_view text = "") { return {{kinds}, text}; }

// A text has a comma beyond each end.
const Token& token_at(const Tokens& tokens, std::size_t at) {
  static const Token edge = token_of(Word::comma);
  return at < tokens.size() ? tokens[at] : edge;
}

std::string_view text_between(const Token& first, const Token& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

Token word_at(const Dialect& dialect, std::string_view text, bool after_digit) {
  Token token = token_of(Word::name, text.substr(0, word_length(text)));
  // "x4" and "4xMedes" hold a sign, but "4 Xystophoroi" does not.
  const bool is_sign = token.text.size() > 1 && (is_digit(text[1]) || (after_digit && text[0] == 'x'));
  if (is_sign && start_among(text, {"x", "X"}) > 0) token.text = text.substr(0, 1);
  token.key = key_of(token.text);
  const auto known = dialect.words.find(token.key);
  if (!is_digit(text[0]) || (known != dialect.words.end() && known->second.bits != 0)) return token;
  // "4", "4.0", "10,000" or "9,985 pts", or one that is no count: "2-4", "2.5", "1/2", "4+".
  const auto goes_on = [](std::string_view rest) {
    return rest.starts_with(",000") || (rest.starts_with(',') && rest.find(" p") == 4 && is_digit(rest[3])) ||
           (rest.size() > 1 && is_digit(rest[start_among(rest, {".", "-", "/", "+"})]));
  };
  std::size_t end = 0;
  while (end < text.size() && (is_digit(text[end]) || goes_on(text.substr(end)))) ++end;
  if (is_among(token.key.substr(std::min(end, token.key.size())), "st,nd,rd,th,er,ere,eme")) return token;
  text = text.substr(0, end + start_among(text.substr(end), {"+ ", "?", "ish"}));
  const auto value = whole_number(text);
  const Words kind = text.ends_with(",000") ? Word::measure : Word::number;
  return {{kind, "", value.value_or(1)}, text, std::string(text), value ? Form::leading : Form::bad};
}

// With no meaning if it is a hyphen, an apostrophe or the like.
Token mark_at(std::string_view text, const Token& before) {
  // The full stop of "St. George" or "Med. Cav." ends no sentence.
  const bool is_whole =
      before.has(Word::name) && !is_capitalised(before.text) && code_points(before.text) > 3;
  const bool ends = text.size() > 2 && (is_digit(text[2]) || before.text.size() > 4 || before.key == "cinc" ||
                                        before.has(Word::close) || is_whole);
  const std::pair<Words, std::size_t> marks[] = {
      {Word::colon, start_among(text, {":", "=", " - ", "--", "–", "—"})},
      {Word::comma | Word::stop, start_among(text, {"!", ends ? ". " : "!"})},
      {Word::comma, start_among(text, {",", ";", "\t", "|", "  ", " / ", "•"})},
      {Word::open, start_among(text, {"(", "[", "{"})},
      {Word::close, start_among(text, {")", "]", "}"})},
      {Word::conjunction, start_among(text, {"&", "+"})},
      {Word::times, start_among(text, {"×", "*", before.has(Word::number) ? "@" : "*"})},
      {Word::points, start_among(text, {"@", "#"})},
      {Word::some, start_among(text, {"?", "~"})},
  };
  for (const auto& [kind, length] : marks)
    if (length > 0) return token_of(kind, text.substr(0, length));
  return token_of({}, text.substr(0, letter_length(text)));
}

// Each word, or the longest phrase that it begins, with its meaning.
Tokens words_in(const Dialect& dialect, std::string_view text) {
  Tokens words;
  for (std::size_t at = 0; at < text.size();) {
    Token token = word_length(text.substr(at)) > 0
                      ? word_at(dialect, text.substr(at), at > 0 && is_digit(text[at - 1]))
                      : mark_at(text.substr(at), token_at(words, words.size() - 1));
    at += token.text.size();
    if (token.bits != 0) words.push_back(std::move(token));
  }
  Tokens tokens;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Token& token = tokens.emplace_back(words[i]);
    std::size_t last = i;
    for (auto found = dialect.words.find(token.key); found != dialect.words.end();) {
      const auto& [key, meaning] = *found;
      const Form form = meaning.has(Word::number) ? Form::leading : Form::none;
      if (meaning.bits != 0) token = {meaning, text_between(token, words[i = last]), key, form};
      found = dialect.words.find(key + ' ' + token_at(words, ++last).key);
    }
  }
  return tokens;
}

// Makes one token of a number and the word that says what it is a number of.
void join(Token& number, const Token& word, std::string_view text) {
  const auto become = [&](Word kind) { number.bits = Words(kind).bits; };
  number.text = text;
  if (word.has(Word::bases | Word::filler)) become(Word::size);
  if (word.has(Word::points | Word::conjunction)) become(Word::measure);
  if (word.has(Word::era | Word::title)) become(Word::title);
  if (number.form == Form::bad) return;
  if (word.has(Word::times)) number.form = Form::times;
  if (word.has(Word::unit | Word::units)) number.form = Form::sure;
  if (word.has(classes)) number.form = word.has(Word::tug) ? Form::tugs : Form::sugs;
  if (word.has(classes)) number.add(word.has(Word::tug) ? Word::tug : Word::sug);
  if (word.has(Word::total)) number.form = Form::total;
  if (word.has(Word::break_point)) number.form = Form::break_point;
}

constexpr Words measures = Word::bases | Word::points | Word::units;

// "x 4", "Units: 21", "Breakpoint of 14", "list 160". `out` holds the tokens before the number.
bool joins_word_before(Tokens& out, Token& number, const Token& next, const Token& beyond) {
  constexpr Words between = small_words | Word::colon | Word::comma | Word::open;
  const auto word = std::find_if(
      out.rbegin(), out.rend(), [&](const Token& one) { return !one.has(between | Word::some | Word::all); });
  if (word == out.rend()) return false;
  const bool ends = next.has(separators) || (next.has(measures) && beyond.has(Word::colon | Word::number));
  const bool is_bonus = word->text == "+" && ends && !token_at(out, out.size() - 2).has(Word::number);
  const bool touches = word->has(Word::times | Word::era) || is_bonus ||
                       (word->has(Word::points | Word::title) && !next.has(measures | troops));
  if (!word->has(Word::break_point) && !(word->has(measures | Word::total) && ends) &&
      !(word == out.rbegin() && touches))
    return false;
  const bool hedged = std::any_of(out.rbegin(), word, [](const Token& one) { return one.has(Word::some); });
  join(number, *word, text_between(*word, number));
  if (hedged) number.add(Word::some);
  out.erase(std::prev(word.base()), out.end());
  return true;
}

// The number of "Corps 2", "Legion III" or "General 1:".
bool is_numeral(const Token& before, const Token& token, const Token& next) {
  if (!before.has(Word::corps | Word::formation | Word::general) || before.has(Word::numbered)) return false;
  if (is_digit(before.text.back()) || (before.has(Word::general) && !next.has(separators | ranks)))
    return false;
  if (token.form == Form::leading) return !next.has(troops | measures | Word::times);
  const bool is_roman = !token.key.empty() && token.key.find_first_not_of("ivx") == std::string::npos;
  return (is_roman && token.key != "x") || (next.has(separators) && is_among(token.key, "a,b,c,d,x"));
}

Tokens with_numbers_joined(const Dialect& dialect, const Tokens& in) {
  Tokens out;
  for (std::size_t i = 0; i < in.size(); ++i) {
    Token token = in[i];
    const Token before = token_at(out, out.size() - 1);
    const Token& next = token_at(in, i + 1);
    const Token& beyond = token_at(in, i + 2);
    // "Two 6s", "a 6 of", "2 x 6" and "a TuG of 6" give bases. So do "Slingers 6 SuG" and "Huns: 6 cavalry".
    const Token& owner = token_at(out, out.size() - (is_among(before.key, "of,de") ? 2 : 1));
    const bool is_described = before.has(Word::colon) && token_at(out, out.size() - 2).has(names | troops) &&
                              (next.has(Word::branch) || out[0].form == Form::times);
    const bool is_size = next.key == "s" || (next.key == "of" && before.has(Word::article | Word::number));
    const bool is_apart = before.has(separators) && beyond.has(separators);
    const bool of_class = token.value == 1 || is_among(beyond.key, "of,de") || is_apart;
    if (is_numeral(before, token, next)) {
      out.back().text = text_between(before, token);
      out.back().add(Word::numbered);
      continue;
    }
    if (!token.has(Word::number)) {
      if (next.has(Word::corps) && is_among(token.key, "i,ii,iii,iv")) token.bits = Words(Word::place).bits;
    } else if (next.has(Word::corps) && beyond.has(separators)) {
      token = token_of(Word::place, token.text);
    } else if (joins_word_before(out, token, next, beyond)) {
      if (token.form == Form::break_point && next.has(Word::units)) ++i;
      if (token.form == Form::times && next.has(Word::bases)) join(token, in[++i], token.text);
    } else if (next.has(measures | Word::times | Word::unit | Word::era) || next.key == "to break" ||
               (next.has(Word::total | Word::break_point) && is_apart) || (next.has(classes) && of_class) ||
               (dialect.has_bases && is_size)) {
      join(token, next, text_between(token, in[++i]));
    } else if (dialect.has_bases && (owner.has(Word::number | Word::unit | classes) || is_described)) {
      join(token, token_of(Word::bases), token.text);
      token.stray = token.value < owner.value || token.value > most_bases;  // "6 x 2" may be 2 of 6.
    }
    // "All three" is one word.
    if (before.key == "all" && token.form == Form::leading) {
      token.add(before);
      out.pop_back();
    }
    out.push_back(std::move(token));
  }
  return out;
}

// "Company B", "O'Neill" and "2e Légion" are names.
bool is_stray(const Dialect& dialect, const Token& before, const Token& token, const Token& next) {
  const std::string& key = token.key;
  const bool is_last = next.has(separators | numbers);
  if (token.has(Word::filler)) return key == "of" ? next.has(Word::number) : is_last && key.size() == 1;
  if (!token.has(Word::name | Word::place | Word::times)) return token.has(Word::multiple);
  if (key.size() > 1) return is_last && key.size() < 4 && ranges::any_of(key, is_digit);
  if (in_full(dialect.qualities, key) != key) return is_last || token.text.data()[token.text.size()] == ' ';
  return token.has(Word::times) || !(before | next).has(names | troops);
}

// Some words take their meaning from their neighbours.
void settle_word(const Dialect& dialect, Words earlier, const Token& before, Token& token,
                 const Token& next) {
  const auto become = [&](const Meaning& meaning) { static_cast<Meaning&>(token) = meaning; };
  const bool is_particle = next.has(Word::name) && is_among(token.text, "An,De,Du,La,Le,Li");
  if (is_particle || (token.has(Word::article) && next.has(separators))) become({Word::name});
  if (token.text == "I" && !before.has(Word::name)) become({Word::filler});
  if (before.has(separators) && next.has(separators) && is_among(token.key, "chief,chef,boss"))
    become(dialect.words.at("cinc"));
  if (token.has(Word::era)) token.add(Word::name);
  if (token.key == "med" && next.has(troops)) become({Word::weight});
  if (token.key == "1/2" && next.has(Word::arms | Word::troops | Word::weight)) become({Word::trait});
  if (folded(token.text) == "lég") become({Word::light});
  const bool is_first = !earlier.has(troops | Word::trait);
  if (folded(token.text) == "el" && !next.has(Word::name) && is_first) become({Word::elephant});
  const Words details = separators | troops | Word::trait | Word::weight;
  const bool ends = next.has(separators) &&
                    before.has(Word::number | (token.key.size() == 1 ? Word::open | Word::trait : details));
  const bool by_role = next.has(roles | Word::manner | Word::ally) || before.has(roles);
  // "CinC Tal" and "Saladin (B)". A lone "(S)" or "(O)" may as well be said of troops.
  const bool is_aside = ends && before.has(Word::open) && is_first && !earlier.has(numbers) &&
                        (earlier.has(Word::grade) || !is_among(token.key, "s,o"));
  const std::string grade =
      is_aside || (by_role && token.key.size() > 2) ? in_full(dialect.grades, token.key) : token.key;
  if (grade != token.key) become(dialect.words.at(grade));
  const bool is_free = token.has(names | Word::filler | Word::foreign_quality) && !token.has(Word::grade);
  const std::string quality = ends && is_free ? in_full(dialect.qualities, token.key) : token.key;
  if (quality != token.key) become(dialect.words.at(quality));
  // "Competant" is asked about, and not taken for a name.
  const auto is_misspelt = [&, key = token.key](std::string_view name) {
    return key.size() + 1 >= name.size() && key.size() <= name.size() + 1 &&
           key.starts_with(name.substr(0, 3)) && key.ends_with(name.substr(name.size() - 2));
  };
  if (token.has(Word::name) && ranges::any_of(dialect.grades, is_misspelt, &Term::name))
    become({Word::foreign_grade});
  const bool is_sure = by_role || !token.has(Word::quality | Word::foreign_quality);
  if (token.has(Word::grade | Word::foreign_grade) && is_sure) token.add(Word::of_general);
  if (is_stray(dialect, before, token, next)) token.stray = true;
}

}  // namespace

Tokens tokens_of(const Dialect& dialect, std::string_view text) {
  Tokens tokens = with_numbers_joined(dialect, words_in(dialect, text));
  Words earlier;
  for (std::size_t i = 0; i < tokens.size(); earlier.add(tokens[i++]))
    settle_word(dialect, earlier, token_at(tokens, i - 1), tokens[i], token_at(tokens, i + 1));
  return tokens;
}

Clause clause_of(std::span<const Token> tokens) {
  Clause clause;
  auto& pieces = clause.pieces;
  Words lead = Word::comma;
  int depth = 0;
  for (const Token& token : tokens) {
    depth = std::max(0, depth + (token.has(Word::open) ? 1 : 0) - (token.has(Word::close) ? 1 : 0));
    if (token.has(separators)) {
      lead.add(token);
      continue;
    }
    // A general and troops never share a piece, and a count shares one only with its bases.
    const auto parts_from = [&](const Piece& last) {
      if (token.has(numbers))
        return !token.has(Word::size) || !last.only(Word::number | Word::unit | small_words | classes);
      if (token.has(Word::some)) return last.has(troops | Word::name) && !last.has(Word::of_general);
      return last.has(Word::of_general) ? token.has(troops) : token.has(Word::of_general) && last.has(troops);
    };
    if (lead.has(separators) || parts_from(pieces.back()))
      pieces.push_back(
          {{}, tokens.subspan(&token - tokens.data(), 0), std::exchange(lead, {}), {}, depth > 0});
    pieces.back().tokens = {pieces.back().tokens.data(), pieces.back().tokens.size() + 1};
    clause.add(pieces.back().add(token));
  }
  for (std::size_t i = 1; i < pieces.size(); ++i) pieces[i - 1].next = pieces[i].lead | pieces[i];
  return clause;
}

std::string text_of(std::span<const Token> tokens) {
  std::string text(tokens.empty() ? "" : text_between(tokens.front(), tokens.back()));
  std::erase(text, '"');
  return tidy(text);
}

}  // namespace tessera::lists
