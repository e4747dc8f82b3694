#include "server/lists/reader.hpp"

#include "protocol/encoding.hpp"
#include "protocol/limits.hpp"
#include "server/lists/table.hpp"

namespace tessera::lists {
namespace {

// Far above any list. They bound the size of the answer.
constexpr std::size_t most_items = 600;
constexpr std::size_t longest_line = 2000;
constexpr std::size_t most_doubts = 100;
constexpr std::size_t doubts_in_a_message = 10;

Refusal not_text(std::string_view what) {
  return {Code::bad_request,
          fmt::format("This is {}, which cannot be read as a list: paste the cells or save as CSV.", what)};
}

Refusal too_much(int line) {
  return {Code::limit, at_line(line, "this is too much for an army list. Paste the list alone.")};
}

// Leaves room for the number that a namesake is given.
void shorten(std::string& name) {
  std::size_t end = 0;
  for (std::size_t i = 0; i < limits::name_length - 4 && end < name.size(); ++i)
    end += letter_length(&name[end]);
  name = tidy(name.substr(0, end));
}

// Empty, a row of separators, or a rule.
bool is_blank(const std::string& line) {
  return key_of(line).empty() || start_among(trimmed(line), {"sep=", "\"sep=", "```"}) > 0;
}

// A table ends where the title of the next begins.
bool is_title_of_table(const Dialect& dialect, Lines lines) {
  if (std::any_of(lines[0].begin(), lines[0].end(), is_digit)) return false;
  const Lines rest = lines.subspan(1, std::min<std::size_t>(lines.size() - 1, 3));
  const auto next = std::find_if_not(rest.begin(), rest.end(), is_blank);
  return next != rest.end() && read_header(dialect, {next, rest.end()}).has_value();
}

// Prose that was broken to fit a page, as far as that shows: the line ends in "the", "and" or the like.
std::string unwrapped(Lines lines, std::size_t& used) {
  std::string text(trimmed(lines[0]));
  while (used < std::min<std::size_t>(lines.size(), 4) && !is_blank(lines[used]) &&
         lines[used].size() < longest_line &&
         is_among(text.substr(text.rfind(' ') + 1), "the,and,a,an,by,his,of,with,both,all,et,de"))
    text += ' ' + std::string(trimmed(lines[used++]));
  return text;
}

Result<Items> read_items(const Dialect& dialect, Lines lines) {
  Items items;
  std::optional<Header> header;
  for (std::size_t i = 0, used = 1; i < lines.size(); i += std::exchange(used, 1)) {
    const int line = static_cast<int>(i) + 1;
    const Lines rest = lines.subspan(i);
    const bool after_gap = items.empty() || items.back().kind == Kind::gap;
    Items read;
    if (code_points(lines[i]) > longest_line || items.size() > most_items) return too_much(line);
    if (is_blank(lines[i])) {
      if (!after_gap) read.push_back({Kind::gap, line});
    } else if (auto found = read_header(dialect, rest)) {
      header = std::move(found);
      used = header->lines;
      const Words of_units = key_of(lines[i]).starts_with("sugs") ? Word::column | Word::sug : Word::column;
      read.push_back({Kind::heading, line, "", {}, header->has_units() ? of_units : Word::generals});
    } else if (!header || (after_gap && is_title_of_table(dialect, rest))) {
      read = read_typed(dialect, line, unwrapped(rest, used));
    } else {
      const Row row = split_row(rest, *header);
      used = row.lines;
      // A line of prose may hold commas, but a row of CSV has a cell for most columns.
      const bool is_prose = header->separator == ',' && row.cells.size() * 2 <= header->columns.size();
      read = is_prose ? read_typed(dialect, line, lines[i]) : read_row(dialect, *header, line, row);
    }
    items.insert(items.end(), read.begin(), read.end());
  }
  return items;
}

}  // namespace

Result<ListReading> read_army(std::string_view ruleset, std::string_view bytes) {
  const Dialect* dialect = dialect_of(ruleset);
  if (dialect == nullptr)
    return Refusal{
        Code::bad_request,
        fmt::format("Army lists are read for meg and adlg, not {}. Enter your generals and counts by hand.",
                    in_quotes(ruleset)),
        "ruleset"};
  if (const auto format = other_format(bytes)) return not_text(*format);
  if (bytes.size() > limits::list_bytes)
    return Refusal{Code::limit, fmt::format("A list may be at most {} KiB. Paste the list's cells alone.",
                                            limits::list_bytes / 1024)};
  ListReading reading;
  const auto [text, encoding] = decode_text(bytes);
  auto lines = plain_lines(text);
  if (!lines) return not_text("some other kind of file");
  if (!encoding.starts_with("UTF") && text != bytes)
    reading.notes.push_back(fmt::format("The file was read as {}. If names look wrong, save it as UTF-8.",
                                        capitalised(encoding)));
  reading.lines = std::move(*lines);
  for (const Term& quality : dialect->qualities) reading.qualities.emplace_back(quality.name);
  while (!reading.lines.empty() && is_blank(reading.lines.back())) reading.lines.pop_back();
  auto items = read_items(*dialect, reading.lines);
  if (!items) return items.refusal();
  if (items->empty())
    return Refusal{Code::bad_request, "The list is empty. Paste its text or cells, or give a CSV file."};
  weigh_together(*dialect, *items, reading.notes);
  for (Item& item : *items) {
    for (std::string* name : {&item.text, &item.general.name, &item.unit.name}) shorten(*name);
    if (item.unit.type) shorten(*item.unit.type);
  }
  gather_commands(*items);
  muster(*dialect, *items, reading);
  if (reading.army.generals.size() > limits::generals)
    return Refusal{Code::bad_request,
                   fmt::format("An army has at most {} generals. Paste one list alone.", limits::generals)};
  if (reading.doubts.size() > most_doubts) return too_much(reading.doubts[most_doubts].line);
  const ArmyList& army = reading.army;
  if (!dialect->has_bases && army.units && army.break_point && army.break_point != army.unit_count)
    reading.notes.push_back(fmt::format("The break point is {}, but there are {}.", *army.break_point,
                                        counted(*army.unit_count, "unit")));
  for (Doubt& doubt : reading.doubts) doubt.text = capitalised(doubt.text);
  return reading;
}

Objection objection_to(const ListReading& reading) {
  if (reading.doubts.empty()) return std::nullopt;
  std::vector<std::string> sentences;
  for (const Doubt& doubt : reading.doubts) sentences.push_back(at_line(doubt.line, doubt.text));
  sentences.resize(std::min(sentences.size(), doubts_in_a_message));
  sentences.emplace_back("Correct the list, and give it again.");
  return Refusal{Code::bad_request, joined(sentences, " ")};
}

}  // namespace tessera::lists
