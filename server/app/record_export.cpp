#include "server/app/record_export.hpp"

#include <utility>

#include "server/app/stored_log.hpp"

namespace tessera::app {
namespace {

class RecordExport : public std::enable_shared_from_this<RecordExport> {
 public:
  RecordExport(Services& services, std::shared_ptr<Client> client, const std::string& id,
               const game::Game& game)
      : client_(std::move(client)),
        seat_(client_->reader),
        log_(std::make_shared<StoredLog>(services, services.runtime.background, *client_, id,
                                         game::LogReader(game.rulebook()))),
        until_(game.commits()) {
    // The frame of a record with no entries, parted where they belong. No text can hold an unescaped quote.
    constexpr std::string_view opening = R"("entries":[)";
    text_ = ok_frame(client_->request().id, answer::Export{game.record(seat_)});
    tail_ = text_.substr(text_.find(opening) + opening.size());
    text_.resize(text_.size() - tail_.size());
  }

  void go_on() {
    client_->when_ready([self = shared_from_this()] { self->step(); });
  }

 private:
  void step() {
    const std::string_view unsent = std::string_view(text_).substr(sent_);
    // Pieces end by size alone. Ending one after so many commits would count the private ones.
    if (unsent.size() > page_bytes) {
      client_->reply_in_pieces(unsent.substr(0, page_bytes), false);
      sent_ += page_bytes;
      begun_ = true;
      return go_on();
    }
    text_.erase(0, std::exchange(sent_, 0));
    if (log_->commits() < until_) {
      return log_->read(until_,
                        [self = shared_from_this()](const StoredLog::Page& page) { self->take(page); });
    }
    log_.reset();
    client_->reply_in_pieces(text_ + tail_, true);
  }

  void take(const StoredLog::Page& page) {
    if (!page) return begun_ ? client_->close(page.refusal()) : client_->refuse(page.refusal());
    for (const game::Entry& entry : *page) entry.write(seat_, text_ += entry.n[seat_] == 1 ? "" : ",");
    go_on();
  }

  std::shared_ptr<Client> client_;
  Seat seat_;
  std::shared_ptr<StoredLog> log_;
  std::uint64_t until_;
  std::string text_;
  std::string tail_;
  std::size_t sent_ = 0;  // Of `text_`.
  bool begun_ = false;
};

}  // namespace

void send_record(Services& services, std::shared_ptr<Client> client, const std::string& id,
                 const game::Game& game) {
  Client& reader = *client;
  reader.when_caught_up(
      [record = std::make_shared<RecordExport>(services, std::move(client), id, game)] { record->go_on(); });
}

}  // namespace tessera::app
