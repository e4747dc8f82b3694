// One WebSocket: a request in at a time, frames out through a bounded outbox, pings, and an orderly close.
#include <boost/asio/post.hpp>

#include "protocol/frames.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "server/net/deflater.hpp"
#include "server/net/framing.hpp"
#include "server/net/handshake.hpp"
#include "server/net/inflater.hpp"
#include "server/net/outbox.hpp"

namespace tessera::net {
namespace {

// A message somewhat over the limit is read, so that it can be refused in words. Past this it is cut off.
constexpr std::size_t longest_read_bytes = 2 * limits::message_bytes;
constexpr int most_unanswered_pings = 3;

class WebSocket final : public Connection, public Visitor, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass, bool compressing)
      : listener_(listener),
        compressing_(compressing),
        socket_(std::move(socket)),
        pass_(std::move(pass)),
        outbox_(listener.settings.outbox_kib * 1024, pass_->outbox_bytes()),
        held_(listener.settings.outbox_kib * 1024, pass_->outbox_bytes()),
        timer_(socket_.get_executor()) {
    listener_.visitors.insert(this);
  }
  ~WebSocket() override { listener_.visitors.erase(this); }

  void start(std::string_view handshake, std::string public_url) {
    ErrorCode error;
    socket_.non_blocking(true, error);
    if (error) return drop();
    queue(handshake, {});
    // A browser cannot read an HTTP refusal of a WebSocket, so it is let in to be told.
    if (pass_->refusal()) return close(*pass_->refusal());
    handler_ = listener_.service->connect(*this, {pass_->client(), std::move(public_url)});
    after(listener_.settings.handshake_seconds, &WebSocket::close_unused);
    read_next();
  }

  void send(std::string_view frame) override {
    if (!in_pieces_) return write({Opcode::text, frame});
    if (state_ == State::open && !held_.add(frame, "\n")) drop_as_slow();
  }

  void send_update(std::string_view frame, std::size_t view_at) override {
    const bool may_compress = compressing_ && !in_pieces_ && state_ == State::open;
    const auto payload = may_compress ? deflater_.deflate(frame, view_at) : std::nullopt;
    if (!payload && view_at < frame.size()) deflater_.recall({});
    payload ? write({Opcode::text, *payload, true}) : send(frame);
  }

  bool has_forgotten_view() const override { return deflater_.has_forgotten(); }
  void recall_view(std::string_view view) override { deflater_.recall(view); }

  void send_piece(std::string_view piece, bool last) override {
    if (state_ != State::open) return;
    write({in_pieces_ ? Opcode::continuation : Opcode::text, piece, false, last});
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
    dismissed_ ? close_for_stop() : read_on();
  }

  void close(const Refusal& why) override {
    const bool passing = why.code == Code::limit || why.code == Code::busy;
    close_with(why, passing ? CloseCode::try_again_later : CloseCode::policy_error);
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

 private:
  enum class State : std::uint8_t {
    open,
    closing,  // Our close frame is queued, and the client's is awaited.
    parting,  // The WebSocket is over, and the outbox is emptying.
    dropped,
  };

  void write(const Frame& frame) {
    if (state_ == State::open) queue(frame.header(), frame.payload);
  }

  // All the frames of one turn of the event loop leave in one system call.
  void queue(std::string_view header, std::string_view payload) {
    if (!outbox_.add(header, payload)) return drop_as_slow();
    if (std::exchange(flushing_, true)) return;
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->flush(); });
  }

  void drop_as_slow() {
    ++listener_.slow_readers;
    drop();
  }

  // As far as the next request, or the end.
  void read_on() {
    while (state_ <= State::closing) {
      const auto next = inbox_.next();
      if (const auto* code = std::get_if<CloseCode>(&next)) return part(*code);
      const auto* frame = std::get_if<Frame>(&next);
      if (frame == nullptr) return read_more();
      unanswered_pings_ = 0;
      if (frame->opcode == Opcode::ping) write({Opcode::pong, frame->payload});
      if (frame->opcode < Opcode::close && state_ == State::open) return take(*frame);
    }
  }

  void read_more() {
    reading_ = true;
    const std::span room = inbox_.room();
    socket_.async_read_some(asio::buffer(room.data(), room.size()),
                            [self = shared_from_this()](ErrorCode error, std::size_t size) {
                              self->reading_ = false;
                              self->inbox_.fill(size);
                              error ? self->part() : self->read_on();
                            });
  }

  // The inbox is left alone until the message has been delivered.
  void take(const Frame& message) {
    if (message.opcode != Opcode::text) return close_unreadable();
    await_turn(message.payload.size(),
               [this, message] { message.compressed ? inflate(message.payload) : deliver(message.payload); });
  }

  template <class Step>
  void await_turn(std::size_t bytes, Step step) {
    listener_.turns->take(line_for(pass_->client(), bytes),
                          [self = shared_from_this(), step = std::move(step)] {
                            if (self->state_ == State::open) step();
                          });
  }

  void inflate(std::string_view payload) {
    auto text = inflated(payload, longest_read_bytes + 1);
    if (!text) return close_unreadable();
    const std::size_t size = text->size();
    if (size > longest_read_bytes)
      return close_with({Code::limit, "That message is too long."}, CloseCode::too_big);
    if (!is_bulky(size)) return deliver(*text);
    await_turn(size, [this, bulk = std::move(*text)] { deliver(bulk); });
  }

  void close_unreadable() {
    close_with({Code::bad_request, "Send each request as JSON in a text frame, not a binary or damaged one."},
               CloseCode::unknown_data);
  }

  void deliver(std::string_view request) {
    if (!is_utf8(request)) return part(CloseCode::bad_text);
    if (!std::exchange(used_, true)) after(listener_.settings.ping_seconds, &WebSocket::ping);
    // The handler may ask for the next message at once, but the inbox is not free until it returns.
    delivering_ = true;
    handler_->receive(request);
    inbox_.fit();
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
    write({Opcode::ping});
  }

  void close_unused() {
    close({Code::limit, "No request came in time. Connect again, and send one at once."});
  }

  void close_for_stop() {
    close_with({Code::busy, "The server is stopping. Your game is safe: connect again when it is back."},
               CloseCode::going_away);
  }

  void close_with(const Refusal& why, CloseCode code) {
    send(closing_frame(why));
    write({Opcode::close, close_payload(code)});
    if (state_ != State::open) return;
    leave(State::closing);
    after(parting_seconds, &WebSocket::drop);
    // Later, since the handler may have a request from the inbox in hand.
    if (!reading_) asio::post(socket_.get_executor(), [self = shared_from_this()] { self->read_on(); });
  }

  void part(std::optional<CloseCode> code = {}) {
    if (code) write({Opcode::close, close_payload(*code)});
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
    static std::array<char, 4096> never_read;
    socket_.async_read_some(asio::buffer(never_read),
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
  State state_ = State::open;
  bool compressing_;
  bool used_ = false;
  bool reading_ = false;
  bool delivering_ = false;
  bool flushing_ = false;
  bool in_pieces_ = false;
  bool dismissed_ = false;
  int unanswered_pings_ = 0;
  Socket socket_;
  std::unique_ptr<Admission::Pass> pass_;
  Outbox outbox_;
  Deflater deflater_{listener_.views};
  Inbox inbox_{longest_read_bytes, compressing_};
  std::shared_ptr<Handler> handler_;
  Outbox held_;  // Messages that wait for the last piece of another, each on a line.
  Timer timer_;
};

}  // namespace

void serve_websocket(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass,
                     const HttpRequest& upgrade, std::string public_url) {
  std::make_shared<WebSocket>(listener, std::move(socket), std::move(pass), takes_compression(upgrade))
      ->start(handshake_answer(upgrade), std::move(public_url));
}

}  // namespace tessera::net
