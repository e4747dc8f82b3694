#include "tests/support/table.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "protocol/text.hpp"

namespace tessera::test {
namespace {

// A clock that stands still, so that a private action moves no time in a twin game.
constexpr UnixMillis now = 1'767'225'600'000;

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.refusal().message);
  return std::move(*result);
}

template <class T>
Result<T> body_of(const Request& request) {
  if (const auto* refusal = std::get_if<Refusal>(&request.body)) return *refusal;
  return std::get<T>(request.body);
}

game::Founding found(Json create, const Table::Options& options) {
  create.update({{"type", "create"}, {"id", "create"}, {"protocol", 1}});
  const auto body = or_throw(body_of<req::Create>(parse_request(create.dump())));
  return or_throw(game::found(body, *options.shelf, seeded_random(options.seed), now));
}

Reply refused(std::string_view id, const Refusal& refusal) {
  return {std::string(name_of(refusal.code)), refusal.message, refusal.field, refused_frame(id, refusal)};
}

}  // namespace

RandomSource seeded_random(std::uint64_t seed) {
  return [seed, calls = 0]() mutable { return hex(sha256(fmt::format("{}:{}", seed, ++calls))); };
}

const rulebooks::Shelf& plain_shelf() {
  static const rulebooks::Shelf shelf;
  return shelf;
}

Table::Table(Unseated /*tag*/, rulebooks::Edition edition, std::shared_ptr<const rules::Rulebook> rulebook)
    : edition_(std::move(edition)), game_(std::move(rulebook)) {}

Table::Table(Unseated tag, const game::Founding& founding) : Table(tag, founding.edition, founding.rulebook) {
  apply(founding.commit);
  for (const auto& [seat, invite] : founding.answer.invites) invites_[seat] = invite;
}

Table::Table(Json create, const Options& options) : Table(Unseated::tag, found(std::move(create), options)) {
  if (options.chain_length > 0) {
    reserve_ = std::make_shared<game::Reserve>(seeded_random(~options.seed), options.chain_length);
    game_.draw_on(reserve_);
    stirring = true;
  }
  for (const Seat seat : options.seated) {
    if (invites_[seat].empty()) continue;
    if (const Reply reply = join(seat); !reply.ok()) throw std::runtime_error(reply.message);
  }
  if (options.umpire_accepted) accept_umpire();
}

Reply Table::recover(Seat seat, const std::string& word) {
  req::Hello hello{1, invites_[seat], hex(sha256(fmt::format("key:{}", commits_.size())))};
  hello.recovery = word;
  const auto salted = game_.word_in(hello);
  const auto admission =
      game_.admit(hello, now, {online, salted ? hex(sha256(salted->salt + salted->text)) : ""});
  if (!admission) return refused("hello", admission.refusal());
  if (admission->commit) apply(*admission->commit);
  if (admission->refusal) return refused("hello", *admission->refusal);
  callers_[seat] = admission->caller;
  return {"ok", "", "", ok_frame("hello")};
}

std::vector<game::Letter> Table::post(UnixMillis later, std::vector<game::Outcome> outcomes) {
  const game::Post post = game_.post_round({std::move(outcomes), online, {{true, true, true}}}, now + later);
  if (post.commit) apply(*post.commit);
  return post.letters;
}

void Table::accept_umpire() {
  for (const Seat seat : players) {
    if (probe(seat, {{"type", "admit"}}).ok()) must(seat, {{"type", "admit"}});
  }
}

Reply Table::join(Seat seat, const std::string& invite, const std::string& name) {
  static constexpr Each<Seat, const char*> names{{"Anna", "Ben", "Ursula", "Sam"}};
  const std::string& used = invite.empty() ? invites_[seat] : invite;
  const auto admission =
      game_.admit({1, used, hex(sha256("key:" + used)), name.empty() ? names[seat] : name}, now);
  if (!admission) return refused("hello", admission.refusal());
  callers_[seat] = admission->caller;
  if (admission->commit) apply(*admission->commit);
  return {"ok", "", "", ok_frame("hello")};
}

Request Table::request_for(Seat seat, Json command) const {
  const std::string type = command.value("type", "");
  command.emplace("id", fmt::format("{}-{}", name_of(seat), sent_[seat]));
  for (const char* timed : {"ready", "report", "play", "answer", "advance", "rewind", "deal"}) {
    if (type == timed) command.emplace("at", at_);
  }
  if (type == "ready" && at_ == "lobby") command.emplace("entropy", hex(sha256("entropy:" + invites_[seat])));
  return parse_request(command.dump());
}

Result<game::Decision> Table::decide(Seat seat, const Request& request) const {
  if (const auto command = body_of<Command>(request); !command) return command.refusal();
  if (!callers_[seat] || !game_.still_seated(*callers_[seat]))
    return Refusal{Code::unauthorized, "Not seated."};
  // A quick hash stands in for the slow one.
  const auto word = game_.word_in(*callers_[seat], std::get<Command>(request.body));
  return game_.decide(*callers_[seat], request, now,
                      {online, word ? hex(sha256(word->salt + word->text)) : ""});
}

Reply Table::answer(const Request& request, const Result<game::Decision>& decision) {
  return decision ? Reply{"ok", "", "", ok_frame(request.id, decision->answer)}
                  : refused(request.id, decision.refusal());
}

Reply Table::probe(Seat seat, Json command) const {
  const Request request = request_for(seat, std::move(command));
  return answer(request, decide(seat, request));
}

Reply Table::send(Seat seat, Json command) {
  const Request request = request_for(seat, std::move(command));
  ++sent_[seat];
  const auto decision = decide(seat, request);
  if (decision && decision->rekeyed) callers_[seat] = decision->rekeyed;
  if (decision && decision->commit) apply(*decision->commit);
  if (stirring && decision && decision->commit &&
      decision->commit->bytes.find("chain-logged") != std::string::npos) {
    for (const Seat player : players) stir(player);
  }
  return answer(request, decision);
}

void Table::stir(Seat player) {
  for (const std::string& head : view(player).value("heads", std::vector<std::string>())) {
    send(player, {{"type", "stir"}, {"head", head}, {"entropy", hex(sha256(head + invites_[player]))}});
  }
}

Json Table::must(Seat seat, Json command) {
  const Reply reply = send(seat, command);
  if (reply.ok()) return reply.json();
  throw std::runtime_error(
      fmt::format("At {}, {} sent {} and got {}", at_, name_of(seat), command.dump(), reply.frame));
}

void Table::apply(const game::Commit& commit) {
  commits_.push_back(commit.bytes);
  for (const game::Entry& entry : game_.apply(commit)) {
    for (const Seat seat : all_seats) {
      if (entry.audience.includes(seat)) entry.write(seat, entries_[seat].emplace_back());
    }
    const std::string& text = entries_[Seat::umpire].back();
    if (text.find(R"("kind":"clock")") != std::string::npos) at_ = Json::parse(text).at("to");
    if (text.find(R"("kind":"ended")") != std::string::npos) at_ = "ended";
  }
}

void Table::step(bool skip) {
  const std::string from = at_;
  for (const Seat seat : players) {
    if (at_ == from) must(seat, {{"type", "ready"}, {"skip", skip}});
  }
}

Json Table::plain_army(Army army) {
  using Names = std::vector<const char*>;
  Json command{{"type", "army"}, {"unit_count", 14}, {"break_point", 6}};
  for (const char* name :
       army == Army::roman ? Names{"Scipio", "Laelius", "Masinissa"} : Names{"Hannibal", "Mago", "Hanno"}) {
    command["generals"].push_back({{"name", name}, {"grade", "competent"}});
  }
  command["generals"][0]["chief"] = true;
  return command;
}

void Table::supply_needs() {
  if (at_ != "armies" && at_ != "terrain-start") return;
  const Json seen = view(Seat::spectator);
  for (const Army army : both_armies) {
    const Json& force = seen.at("armies").at(std::string(name_of(army)));
    if (!force.contains("generals"))
      must(from_name<Seat>(force.at("seat").get<std::string>()).value(), plain_army(army));
  }
  if (at_ == "terrain-start" && seen.at("battlefield").is_null()) {
    must(Seat::player1, {{"type", "battlefield"}, {"territory", "plains"}, {"attacker", "roman"}});
  }
}

void Table::walk_to(std::string_view stop) {
  constexpr int most_steps = 500;
  for (int steps = 0; at_ != stop; ++steps) {
    if (steps == most_steps) throw std::runtime_error(fmt::format("The clock never came to {}.", stop));
    supply_needs();
    if (at_ != "bidding") {
      step();
      continue;
    }
    for (const Seat seat : players) must(seat, {{"type", "assign"}, {"roman", "player1"}});
  }
}

std::string Table::view_text(Seat seat) const { return game_.view(seat, {{true, true, true, true}}); }

std::vector<Json> Table::entries(Seat seat, std::string_view kind) const {
  std::vector<Json> found;
  for (const std::string& text : entries_[seat]) {
    if (text.find(kind) == std::string::npos) continue;
    Json entry = Json::parse(text);
    if (kind.empty() || entry.at("kind").get<std::string>() == kind) found.push_back(std::move(entry));
  }
  return found;
}

Json Table::record(Seat seat) const {
  answer::Record record = game_.record(seat);
  record.entries = {'[' + joined(entries_[seat], ",") + ']'};
  return Json::parse(ok_frame("export", answer::Export{record})).at("record");
}

Table Table::replayed() const {
  Table again = reloaded(commits_.size(), reserve_ ? std::make_shared<game::Reserve>(*reserve_) : nullptr);
  again.stirring = stirring;
  return again;
}

void Table::catch_up(const Table& other) {
  while (commits_.size() < other.commits_.size())
    apply(or_throw(game::read_commit(other.commits_[commits_.size()])));
  sent_ = other.sent_;
}

Table Table::reloaded(std::size_t commits, std::shared_ptr<game::Reserve> reserve) const {
  const auto stored = or_throw(rulebooks::reopen(*edition_.document));
  Table again(Unseated::tag, stored,
              or_throw(game::rulebook_of(or_throw(game::read_commit(commits_.front())), stored)));
  for (std::size_t i = 0; i < commits; ++i) again.apply(or_throw(game::read_commit(commits_.at(i))));
  again.reserve_ = std::move(reserve);
  if (again.reserve_) again.game_.draw_on(again.reserve_);
  again.invites_ = invites_;
  again.callers_ = callers_;
  again.sent_ = sent_;
  return again;
}

}  // namespace tessera::test
