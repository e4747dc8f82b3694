#include "client-cli/net/socket.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <mutex>
#include <thread>

#include "client-cli/failure.hpp"
#include "client-cli/net/transport.hpp"

namespace tessera::cli {
namespace {

namespace websocket = beast::websocket;
using Error = beast::error_code;
using Kind = SocketEvent::Kind;
using Tcp = asio::ip::tcp;

constexpr std::chrono::seconds handshake_time{15};
constexpr std::chrono::seconds silence_time{30};
constexpr std::size_t largest_message = 256UL << 20U;  // A whole record comes as one.

// Events on their way to the main thread. The pipe holds a byte while there are any.
class Mailbox {
 public:
  Mailbox() {
    if (pipe(ends_.data()) != 0) throw Failure("Too many files are open to make a connection.");
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  ~Mailbox() {
    for (const int end : ends_) close(end);
  }

  int descriptor() const { return ends_[0]; }

  void put(Kind kind, std::string text = {}) {
    const std::lock_guard lock(mutex_);
    if (events_.empty() && write(ends_[1], "!", 1) != 1) return;
    events_.push_back({kind, std::move(text)});
  }

  std::optional<SocketEvent> take() {
    const std::lock_guard lock(mutex_);
    char byte = 0;
    if (events_.empty() || (events_.size() == 1 && read(ends_[0], &byte, 1) != 1)) return std::nullopt;
    SocketEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

 private:
  std::array<int, 2> ends_{};
  std::mutex mutex_;
  std::deque<SocketEvent> events_;
};

class Wire {
 public:
  Wire(ServerAddress server, Mailbox& mailbox, asio::io_context& io, asio::ssl::context* context)
      : server_(std::move(server)), mailbox_(mailbox), resolver_(io), stream_(io, context) {
    if (tls() != nullptr) expect_host(tls()->native_handle());
    resolver_.async_resolve(server_.host, server_.port,
                            [this](Error error, const Tcp::resolver::results_type& found) {
                              if (!failed(error)) connect(found);
                            });
  }

  void send(std::string text) {
    outbox_.push_back(std::move(text));
    if (outbox_.size() == 1) write_next();
  }

 private:
  Transport::Tls* tls() { return stream_.next_layer().tls(); }

  bool failed(Error error) {
    if (error) mailbox_.put(Kind::closed, error.message());
    return error.failed();
  }

  // SNI is for names only, and a certificate lists addresses apart from names.
  void expect_host(SSL* ssl) {
    const char* host = server_.host.c_str();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) == 1) return;
    if (SSL_set1_host(ssl, host) != 1 || SSL_set_tlsext_host_name(ssl, host) != 1) {
      throw Failure("No certificate can be checked against the name " + server_.host + '.');
    }
  }

  void connect(const Tcp::resolver::results_type& found) {
    beast::get_lowest_layer(stream_).expires_after(handshake_time);
    beast::get_lowest_layer(stream_).async_connect(found, [this](Error error, const Tcp::endpoint&) {
      if (failed(error)) return;
      beast::get_lowest_layer(stream_).socket().set_option(Tcp::no_delay(true), error);
      secure();
    });
  }

  void secure() {
    if (tls() == nullptr) return upgrade();
    tls()->async_handshake(asio::ssl::stream_base::client, [this](Error error) {
      const long verdict = SSL_get_verify_result(tls()->native_handle());
      if (verdict != X509_V_OK) return mailbox_.put(Kind::distrusted, X509_verify_cert_error_string(verdict));
      if (!failed(error)) upgrade();
    });
  }

  void upgrade() {
    beast::get_lowest_layer(stream_).expires_never();
    stream_.set_option(websocket::stream_base::timeout{handshake_time, silence_time, true});
    stream_.read_message_max(largest_message);
    stream_.auto_fragment(false);
    stream_.async_handshake(response_, server_.authority(), server_.path + "/ws", [this](Error error) {
      if (error == websocket::error::upgrade_declined) return mailbox_.put(Kind::declined, declined());
      if (failed(error)) return;
      mailbox_.put(Kind::opened);
      read_next();
    });
  }

  // Tessera gives its reason in plain text. Any other answer is a proxy's, or another program's.
  std::string declined() const {
    const unsigned status = response_.result_int();
    const std::string answered = "it answered HTTP " + std::to_string(status) + ". ";
    if (const auto place = response_[beast::http::field::location]; !place.empty())
      return answered + "It has moved to " + std::string(place.substr(0, 200));
    if (status >= 400 && response_[beast::http::field::content_type].starts_with("text/plain"))
      return answered + response_.body().substr(0, 500);
    if (status == 200 || status == 400 || status == 426)
      return answered + "If the address is right, a proxy there drops the Upgrade header: tell the host.";
    return answered + "Check the address, and that tessera-server runs there.";
  }

  void read_next() {
    stream_.async_read(buffer_, [this](Error error, std::size_t) {
      if (failed(error)) return;
      mailbox_.put(Kind::message, beast::buffers_to_string(buffer_.data()));
      buffer_.clear();
      read_next();
    });
  }

  // A failed write is left for the read to report, which may first bring the server's reason.
  void write_next() {
    stream_.async_write(asio::buffer(outbox_.front()), [this](Error error, std::size_t) {
      if (error) return;
      outbox_.pop_front();
      if (!outbox_.empty()) write_next();
    });
  }

  ServerAddress server_;
  Mailbox& mailbox_;
  Tcp::resolver resolver_;
  websocket::stream<Transport, false> stream_;
  websocket::response_type response_;
  beast::flat_buffer buffer_;
  std::deque<std::string> outbox_;
};

asio::ssl::context checking_context(const std::string& ca_file) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.set_verify_mode(asio::ssl::verify_peer);
  Error error;
  if (ca_file.empty()) {
    context.set_default_verify_paths(error);
  } else {
    context.load_verify_file(ca_file, error);
    if (error) throw Failure("No certificate could be read from " + ca_file + ". It must be a PEM file.");
  }
  return context;
}

}  // namespace

struct Socket::Parts {
  Mailbox mailbox;
  std::optional<asio::ssl::context> tls;
  asio::io_context io{1};
  std::unique_ptr<Wire> wire;
  std::thread thread;
};

Socket::Socket(const ServerAddress& server, const std::string& ca_file) : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  if (server.tls) parts.tls = checking_context(ca_file);
  parts.wire = std::make_unique<Wire>(server, parts.mailbox, parts.io, parts.tls ? &*parts.tls : nullptr);
  parts.thread = std::thread([&parts] { parts.io.run(); });
}

Socket::~Socket() {
  parts_->io.stop();
  parts_->thread.join();
}

int Socket::descriptor() const { return parts_->mailbox.descriptor(); }

std::optional<SocketEvent> Socket::take() { return parts_->mailbox.take(); }

void Socket::send(std::string text) {
  asio::post(parts_->io, [this, text = std::move(text)]() mutable { parts_->wire->send(std::move(text)); });
}

}  // namespace tessera::cli
