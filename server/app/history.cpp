#include "server/app/history.hpp"

namespace tessera::app {
namespace {

constexpr std::size_t most_export_bytes = std::size_t{256} * 1024 * 1024;

void extend(std::string& list, std::string_view more) {
  if (!list.empty() && !more.empty()) list += ',';
  list += more;
}

class Export : public std::enable_shared_from_this<Export> {
 public:
  Export(Context& context, std::shared_ptr<Client> client, std::string game, std::uint64_t until)
      : context_(context),
        client_(std::move(client)),
        request_id_(client_->request.id),
        seat_(client_->caller.seat),
        replay_(std::move(game), context.rulebooks, Replay::Reader{seat_}),
        until_(until) {}

  void read_page() {
    const auto self = shared_from_this();
    ask(
        context_.runtime.reader, [self](journal::Store& store) { return self->gather(store); },
        [self](const Result<std::string>& frame) { self->go_on(frame); });
  }

 private:
  // The answer, or nothing while there is more to read.
  Result<std::string> gather(journal::Store& store) {
    const auto page = replay_.step(store, until_);
    if (!page) return page.refusal();
    extend(entries_, page->entries);
    return page->last ? ok_frame(request_id_, replay_.game().record(seat_, entries_)) : std::string();
  }

  void go_on(const Result<std::string>& frame) {
    context_.export_bytes -= std::exchange(counted_bytes_, 0);
    if (!frame) return client_->refuse(frame.refusal());
    if (!frame->empty()) return client_->reply(*frame);
    if (!client_->connected()) return;
    if (context_.export_bytes > most_export_bytes) {
      return client_->refuse({Code::busy, "The server is writing many records just now. Try again shortly."});
    }
    context_.export_bytes += counted_bytes_ = entries_.size();
    read_page();
  }

  Context& context_;
  std::shared_ptr<Client> client_;
  std::string request_id_;
  Seat seat_;
  Replay replay_;
  std::uint64_t until_;
  std::string entries_;
  std::size_t counted_bytes_ = 0;
};

}  // namespace

Rejoin::Rejoin(Context& context, std::shared_ptr<Client> client, std::string game, int after, Done done)
    : context_(context),
      client_(std::move(client)),
      replay_(std::move(game), context.rulebooks, Replay::Reader{client_->caller.seat, after}),
      done_(std::move(done)) {}

void Rejoin::start(std::uint64_t commits) {
  until_ = commits;
  read_page();
}

void Rejoin::hold(std::string_view entries, std::uint64_t commit) {
  extend(held_, entries);
  if (held_.size() <= page_bytes) return;
  // Too much to hold, so the replay must go further instead.
  held_.clear();
  until_ = commit;
}

void Rejoin::read_page() {
  client_->when_ready([self = shared_from_this()] {
    const std::uint64_t until = self->until_;
    const std::size_t room = page_bytes - self->unsent_.size();
    ask(
        self->context_.runtime.reader,
        [self, until, room](journal::Store& store) { return self->replay_.step(store, until, room); },
        [self, until](Result<Replay::Page> page) { self->send_page(std::move(page), until); });
  });
}

void Rejoin::send_page(Result<Replay::Page> page, std::uint64_t until) {
  if (!client_->connected()) return;
  if (!page) return done_(page.refusal());
  extend(unsent_, page->entries);
  if (page->last && until == until_) {
    extend(unsent_, held_);
    return done_(std::move(unsent_));
  }
  // Pages end by size alone. Ending one after so many commits would count the private ones.
  if (unsent_.size() >= page_bytes) client_->update(std::exchange(unsent_, {}));
  read_page();
}

void send_record(Context& context, std::shared_ptr<Client> client, std::string game, std::uint64_t commits) {
  Client& reader = *client;
  const auto record = std::make_shared<Export>(context, std::move(client), std::move(game), commits);
  reader.when_ready([record] { record->read_page(); });
}

}  // namespace tessera::app
