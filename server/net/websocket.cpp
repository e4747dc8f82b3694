// One WebSocket: a request in at a time, frames out through a bounded outbox, pings, and an orderly close.
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/frames.hpp"
#include "protocol/limits.hpp"
#include "server/net/deflater.hpp"
#include "server/net/inflater.hpp"
#include "server/net/outbox.hpp"
#include "server/net/outbox_stream.hpp"

namespace tessera::net {
namespace {

namespace websocket = beast::websocket;
using websocket::close_code;

// A message somewhat over the limit is read, so that it can be refused in words. Past this it is cut off.
constexpr std::size_t longest_read_bytes = 2 * limits::message_bytes;
// Enough for an ordinary request. Left to itself, Beast would keep twelve times this for every socket.
constexpr std::size_t kept_read_bytes = 128;
constexpr std::size_t discarded_bytes = 2048;
constexpr int most_unanswered_pings = 3;

class WebSocket final : public Connection, public Visitor, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass)
      : listener_(listener),
        socket_(std::move(socket)),
        pass_(std::move(pass)),
        outbox_(listener.settings.outbox_kib * 1024, pass_->outbox_bytes()),
        held_(listener.settings.outbox_kib * 1024, pass_->outbox_bytes()),
        stream_(socket_, *this),
        timer_(socket_.get_executor()) {
    listener_.visitors.insert(this);
  }
  ~WebSocket() override { listener_.visitors.erase(this); }

  void start(const HttpRequest& upgrade, std::string public_url) {
    stream_.auto_fragment(false);
    stream_.read_message_max(longest_read_bytes);
    stream_.control_callback([this](websocket::frame_type, beast::string_view) { unanswered_pings_ = 0; });
    const std::string_view extensions =
        accept_extensions(upgrade[beast::http::field::sec_websocket_extensions]);
    compressing_ = !extensions.empty();
    stream_.set_option(websocket::stream_base::decorator([extensions](websocket::response_type& response) {
      response.set(beast::http::field::server, "Tessera");
      if (!extensions.empty()) response.set(beast::http::field::sec_websocket_extensions, extensions);
    }));
    ErrorCode error;
    socket_.non_blocking(true, error);
    if (!error) stream_.accept(upgrade, error);
    if (error) return part();
    // A browser cannot read an HTTP refusal of a WebSocket, so it is let in to be told.
    if (pass_->refusal()) return close(*pass_->refusal());
    handler_ = listener_.service->connect(*this, {pass_->client(), std::move(public_url)});
    after(listener_.settings.handshake_seconds, &WebSocket::close_unused);
    read_next();
  }

  void send(std::string_view frame) override {
    if (state_ != State::open) return;
    if (!in_pieces_) return write(frame, true);
    held_.expect_frame(frame.size());
    if (!held_.add(frame) || !held_.add("\n")) drop_as_slow();
  }

  void send_update(std::string_view frame, std::size_t view_at) override {
    const bool may_compress = compressing_ && !in_pieces_ && state_ == State::open && stream_.is_open();
    const auto payload = may_compress ? deflater_.deflate(frame, view_at) : std::nullopt;
    if (!payload && view_at < frame.size()) deflater_.recall({});
    if (!payload) return send(frame);
    const std::string header = frame_header(payload->size());
    outbox_.expect_frame(header.size() + payload->size());
    queue(header);
    queue(*payload);
  }

  bool has_forgotten_view() const override { return deflater_.has_forgotten(); }
  void recall_view(std::string_view view) override { deflater_.recall(view); }

  void send_piece(std::string_view piece, bool last) override {
    if (state_ != State::open) return;
    write(piece, last);
    in_pieces_ = !last;
    while (last && !held_.waiting().empty()) {
      const std::size_t size = held_.waiting().find('\n');
      send(held_.waiting().substr(0, size));
      held_.remove(size + 1);
    }
  }

  bool congested() const override { return outbox_.congested(); }

  void read_next() override {
    if (std::exchange(delivering_, false) || state_ != State::open || reading_) return;
    reading_ = true;
    if (dismissed_) return close_for_stop();
    read_more();
  }

  void close(const Refusal& why) override {
    const bool passing = why.code == Code::limit || why.code == Code::busy;
    close_with(why, passing ? close_code::try_again_later : close_code::policy_error);
  }

  void dismiss() override {
    dismissed_ = true;
    if (reading_) close_for_stop();
  }

  void drop() override {
    leave(State::dropped);
    timer_.cancel();
    ErrorCode ignored;
    socket_.close(ignored);
  }

  // Sees what Beast reads.
  void look_over(std::span<unsigned char> bytes) {
    if (compressing_) inflater_.disguise(bytes);
  }

  // Takes what Beast writes.
  void queue(std::string_view bytes) {
    if (state_ == State::dropped) return;
    if (!outbox_.add(bytes)) return drop_as_slow();
    if (std::exchange(flushing_, true)) return;
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->flush(); });
  }

 private:
  enum class State : std::uint8_t {
    open,
    closing,  // Our close frame is queued, and the client's is awaited.
    parting,  // The WebSocket is over, and the outbox is emptying.
    dropped,
  };

  void write(std::string_view bytes, bool ends_message) {
    outbox_.expect_frame(bytes.size());
    ErrorCode ignored;  // The read that is under way, or the next, reports a broken stream.
    stream_.write_some(ends_message, asio::buffer(bytes), ignored);
  }

  void drop_as_slow() {
    ++listener_.slow_readers;
    drop();
  }

  void read_more() {
    const std::size_t room = std::max(kept_read_bytes, inbox_.size());
    stream_.async_read_some(inbox_, room, [self = shared_from_this()](ErrorCode error, std::size_t) {
      if (!error && self->state_ == State::open && !self->stream_.is_message_done()) return self->read_more();
      self->reading_ = false;
      error ? self->part() : self->take_message();
    });
  }

  void take_message() {
    if (inflater_.next_is_compressed()) return await_turn(&WebSocket::inflate);
    stream_.got_text() ? await_turn(&WebSocket::deliver) : close_unreadable();
  }

  void await_turn(void (WebSocket::*step)()) {
    listener_.turns->take(line_for(pass_->client(), inbox_.size()), [self = shared_from_this(), step] {
      if (self->state_ == State::open) ((*self).*step)();
    });
  }

  std::string_view message() const { return {static_cast<const char*>(inbox_.data().data()), inbox_.size()}; }

  void inflate() {
    const auto text = Inflater::inflate(std::string(message()), longest_read_bytes + 1);
    if (!text) return close_unreadable();
    if (text->size() > longest_read_bytes)
      return close_with({Code::limit, "That message is too long."}, close_code::too_big);
    inbox_.clear();
    inbox_.commit(asio::buffer_copy(inbox_.prepare(text->size()), asio::buffer(*text)));
    is_bulky(text->size()) ? await_turn(&WebSocket::deliver) : deliver();
  }

  void close_unreadable() {
    close_with({Code::bad_request, "Send each request as JSON in a text frame, not a binary or damaged one."},
               close_code::unknown_data);
  }

  void deliver() {
    if (!std::exchange(used_, true)) after(listener_.settings.ping_seconds, &WebSocket::ping);
    unanswered_pings_ = 0;
    // The handler may ask for the next message at once, but the buffer is not free until it returns.
    delivering_ = true;
    handler_->receive(message());
    inbox_.clear();
    if (inbox_.capacity() > kept_read_bytes) inbox_.shrink_to_fit();
    if (!std::exchange(delivering_, false)) read_next();
  }

  void flush() {
    if (state_ == State::dropped) return;
    const bool was_congested = outbox_.congested();
    ErrorCode error;
    outbox_.remove(socket_.write_some(asio::buffer(outbox_.waiting()), error));
    if (error && error != asio::error::would_block) return drop();
    flushing_ = !outbox_.waiting().empty();
    if (flushing_) {
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](ErrorCode) {
        self->unanswered_pings_ = 0;  // It is reading, though our ping is still in the queue.
        self->flush();
      });
    } else if (state_ == State::parting) {
      hang_up();
    }
    if (was_congested && !outbox_.congested() && state_ == State::open) handler_->drained();
  }

  void after(double time, void (WebSocket::*step)()) {
    timer_.expires_after(seconds(time));
    timer_.async_wait([self = shared_from_this(), step, due = timer_.expiry()](ErrorCode error) {
      // A wait that had already run out is not cancelled by the next one.
      if (!error && due == self->timer_.expiry() && self->state_ != State::dropped) ((*self).*step)();
    });
  }

  void ping() {
    // While a request is with the application nothing is read, so silence is not the client's fault.
    if ((reading_ || flushing_) && ++unanswered_pings_ > most_unanswered_pings) {
      if (state_ == State::open) handler_->fell_silent();
      return drop();
    }
    after(listener_.settings.ping_seconds, &WebSocket::ping);
    ErrorCode ignored;
    stream_.ping({}, ignored);
  }

  void close_unused() {
    close({Code::limit, "No request came in time. Connect again, and send one at once."});
  }

  void close_for_stop() {
    close_with({Code::busy, "The server is stopping. Your game is safe: connect again when it is back."},
               close_code::going_away);
  }

  void close_with(const Refusal& why, close_code code) {
    send(closing_frame(why));
    if (state_ != State::open) return;
    leave(State::closing);
    after(parting_seconds, &WebSocket::drop);
    stream_.async_close(code, [self = shared_from_this()](ErrorCode) { self->part(); });
  }

  void part() {
    if (state_ >= State::parting) return;
    leave(State::parting);
    after(parting_seconds, &WebSocket::drop);
    if (!flushing_) hang_up();
  }

  // Closing with bytes unread would reset the connection, and the client might lose our close frame.
  void hang_up() {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    discard();
  }

  void discard() {
    socket_.async_read_some(inbox_.prepare(discarded_bytes),
                            [self = shared_from_this()](ErrorCode error, std::size_t) {
                              error ? self->drop() : self->discard();
                            });
  }

  // The handler hears of it later, because it may be the caller.
  void leave(State next) {
    if (std::exchange(state_, next) != State::open || !handler_) return;
    asio::post(socket_.get_executor(),
               [self = shared_from_this()] { std::exchange(self->handler_, {})->closed(); });
  }

  Listener& listener_;
  Socket socket_;
  std::unique_ptr<Admission::Pass> pass_;
  Outbox outbox_;
  Outbox held_;  // Messages that wait for the last piece of another, each on a line.
  websocket::stream<OutboxStream<WebSocket>, false> stream_;
  Timer timer_;
  beast::flat_buffer inbox_;
  Deflater deflater_{listener_.views};
  Inflater inflater_;
  std::shared_ptr<Handler> handler_;
  State state_ = State::open;
  int unanswered_pings_ = 0;
  bool used_ = false;
  bool reading_ = false;
  bool delivering_ = false;
  bool flushing_ = false;
  bool in_pieces_ = false;
  bool compressing_ = false;
  bool dismissed_ = false;
};

}  // namespace

void serve_websocket(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass,
                     const HttpRequest& upgrade, std::string public_url) {
  std::make_shared<WebSocket>(listener, std::move(socket), std::move(pass))
      ->start(upgrade, std::move(public_url));
}

}  // namespace tessera::net
