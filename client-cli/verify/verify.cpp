#include "client-cli/verify/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "client-cli/verify/checks.hpp"

namespace tessera::verify {
namespace {

constexpr std::size_t largest_file_mib = 512;

using Lines = std::vector<std::string>;

// Gives what was compared.
Lines check_memory(const Log& log, const Remembered& remembered) {
  Lines compared;
  if (!remembered.commitments.empty()) {
    log.created().require(log.created()["commitments"].equals(remembered.commitments),
                          "has other commitments than this device saw on joining");
    compared.emplace_back("the commitments");
  }
  if (remembered.seat && is_player(*remembered.seat) && !remembered.entropy.empty()) {
    const std::string& used = log.entropy[*remembered.seat == Seat::player1 ? 0 : 1];
    if (!used.empty() && !same_name(used, remembered.entropy)) {
      throw Flaw{"The dice were not made with the entropy that this device gave."};
    }
    if (!used.empty()) compared.emplace_back("your entropy");
  }
  if (!remembered.link.empty()) {
    const auto seen = [&](const Node& entry) { return entry["link"].text() == remembered.link; };
    if (std::none_of(log.entries.begin(), log.entries.end(), seen)) {
      throw Flaw{"The log is not the one that this device saw during play."};
    }
    compared.emplace_back("the log");
  }
  return compared;
}

std::string heading(const Node& record, const Log& log) {
  const std::string& seat = record["seat"].text();
  return fmt::format("{}: {} against {}, as {} saw it.", tidy(log.created()["title"].text()),
                     log.name_of("player1"), log.name_of("player2"),
                     seat == "spectator" ? "a spectator" : log.name_of(seat));
}

std::string dice_line(const Log& log, int count) {
  if (count == 0) return log.ended ? "Dice:     none were rolled." : "Dice:     none rolled in the open yet.";
  const std::string dice = count == 1 ? "1 die" : fmt::format("{} dice", count);
  if (log.ended)
    return fmt::format("Dice:     {} derived again from the seed and both players' entropy.", dice);
  return fmt::format("Dice:     {} in order, but not checked yet: the seed opens when the game ends.", dice);
}

void add_openings(const Log& log, Lines& lines) {
  const ChitsFound chits = check_chits(log);
  const PlansFound plans = check_plans(log);
  const int unchecked_picks = check_picks(log);
  if (chits.drawn > 0) {
    lines.push_back(
        fmt::format("Chits:    {} of {} opened{}.{}", chits.opened, chits.drawn,
                    chits.opened > 0 ? ", as committed to" : "",
                    chits.opened < chits.drawn ? " A chit can be checked once it is played or shown." : ""));
  }
  if (plans.sealed > 0) {
    lines.push_back(
        log.ended ? fmt::format("Plans:    {} opened, as sealed.", plans.opened)
                  : fmt::format("Plans:    {} sealed, and not checked until the game ends.", plans.sealed));
  }
  if (unchecked_picks > 0) {
    lines.push_back(fmt::format(
        "Picks:    {} cannot be followed from the dice to the names without a list that is secret here.",
        counted(unchecked_picks, "random pick")));
  }
}

void examine(const Node& record, const Remembered& remembered, Verdict& verdict) {
  const Log log = check_chain(record);
  const Lines compared = check_memory(log, remembered);
  const int dice = check_dice(log);
  check_results(log);
  Lines lines{heading(record, log), "",
              fmt::format("Log:      {} entries, none changed, dropped or moved.", log.entries.size()),
              dice_line(log, dice)};
  add_openings(log, lines);
  if (!compared.empty())
    lines.push_back(fmt::format("Memory:   this device saw the same: {}.", listed(compared)));
  if (const Lines luck = spread(log); !luck.empty()) {
    lines.emplace_back();
    lines.insert(lines.end(), luck.begin(), luck.end());
  }
  const std::string& fingerprint = record["fingerprint"].text();
  lines.insert(lines.end(),
               {"", fmt::format("Fingerprint{}: {}", log.ended ? "" : " so far", fingerprint),
                "Compare it with your opponent's: if they match, you were both shown this game."});
  verdict = {
      true,
      log.ended,
      tidy(record["game"].text()),
      fingerprint,
      log.ended ? "The record holds." : "The record holds so far. Check it again when the game has ended.",
      std::move(lines)};
}

Verdict failed(std::string message, Lines before = {}) {
  before.push_back(message);
  return {.summary = std::move(message), .lines = std::move(before)};
}

// What the entry at fault says, so that a reader can find the moment in the game.
Lines quote(const Node& record, std::size_t number) {
  try {
    if (number == 0) return {};
    return {fmt::format("Entry {} reads: {}", number, tidy(record.entries().at(number - 1)["text"].text()))};
  } catch (const Flaw&) {
    return {};
  }
}

}  // namespace

Verdict check_record(std::string_view bytes, const Remembered& remembered) {
  std::shared_ptr<const Json> json;
  try {
    json = read_record(bytes);
    Verdict verdict;
    examine(Node(*json, 0, "record"), remembered, verdict);
    verdict.lines.push_back(verdict.summary);
    return verdict;
  } catch (const Flaw& flaw) {
    if (!json) return failed(flaw.message);
    return failed("The record does not hold. " + flaw.message, quote(Node(*json, 0, "record"), flaw.entry));
  }
}

Verdict check_file(const std::string& path, const Remembered& remembered) {
  const auto unreadable = [&] {
    return failed(fmt::format("Cannot read {}: {}.", tidy(path), std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), &std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) return unreadable();
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t read = std::fread(block.data(), 1, block.size(), file)) {
    bytes.append(block.data(), read);
    if (bytes.size() > largest_file_mib << 20U) {
      return failed(
          fmt::format("{} is over {} MiB, so it is not a Tessera record.", tidy(path), largest_file_mib));
    }
  }
  return std::ferror(file) != 0 ? unreadable() : check_record(bytes, remembered);
}

}  // namespace tessera::verify
