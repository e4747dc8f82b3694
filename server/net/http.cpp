// One HTTP connection: it reads requests and answers them, or hands the socket over as a WebSocket.
#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "protocol/text.hpp"
#include "server/net/handshake.hpp"
#include "server/net/listener.hpp"
#include "server/net/metric.hpp"
#include "server/net/pages.hpp"
#include "server/net/resources.hpp"
#include "server/net/warnings.hpp"

namespace tessera::net {
namespace {

namespace http = beast::http;

// Browsers send the cookies of everything else on the same host name.
constexpr std::uint32_t header_bytes = 16 * 1024;

// The page shows these to players when its socket will not open.
constexpr std::string_view upgrade_dropped =
    "The WebSocket that Tessera needs does not get through: a proxy on the way drops the Upgrade header. "
    "Whoever runs the proxy must have it pass Upgrade and Connection on, over HTTP/1.1.";
constexpr std::string_view host_rewritten =
    "The server does not know this page as its own: a proxy on the way rewrites the Host header. Whoever "
    "runs "
    "the server must have the proxy pass Host on, or set --public-url.";

Page health_page(const Listener& listener) {
  const std::string trouble = listener.service->trouble();
  return trouble.empty() ? plain_page(200, "ok") : plain_page(503, trouble);
}

Page metrics_page(const Listener& listener) {
  Page page = plain_page(200, "");
  page.content_type = "text/plain; version=0.0.4; charset=utf-8";
  page.text =
      listener.service->metrics() +
      metric("tessera_connections", "Open sockets.", listener.admission.open()) +
      metric("tessera_connections_refused_total", "Sockets past a limit.", listener.admission.refused()) +
      metric("tessera_slow_readers_total", "Sockets dropped for a full outbox.", listener.slow_readers) +
      process_metrics();
  return page;
}

Page page_with(Page page, std::string_view header, std::string value) {
  page.headers.emplace_back(header, std::move(value));
  return page;
}

Page redirection(std::string location) {
  return page_with(plain_page(302, "Tessera's page is at another address."), "Location", std::move(location));
}

std::string forwarded_for(const HttpRequest& request) {
  std::vector<std::string> lines;
  const auto found = request.equal_range("X-Forwarded-For");
  for (auto line = found.first; line != found.second; ++line) lines.emplace_back(line->value());
  return joined(lines, ",");
}

class Exchange final : public Visitor, public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass)
      : listener_(listener),
        socket_(std::move(socket)),
        pass_(std::move(pass)),
        timer_(socket_.get_executor()) {
    listener_.visitors.insert(this);
  }
  ~Exchange() override { listener_.visitors.erase(this); }

  void read() {
    allow(pass_->refusal() ? parting_seconds : listener_.settings.handshake_seconds);
    parser_.emplace().header_limit(header_bytes);
    http::async_read_header(
        socket_, buffer_, *parser_,
        [self = shared_from_this()](ErrorCode error, std::size_t) { self->heard(error); });
  }

  void dismiss() override { drop(); }

  void drop() override {
    ErrorCode ignored;
    socket_.close(ignored);
  }

 private:
  void allow(double time) {
    timer_.expires_after(seconds(time));
    timer_.async_wait([weak = weak_from_this()](ErrorCode error) {
      if (const auto self = weak.lock(); self && !error) self->drop();
    });
  }

  void heard(ErrorCode error) {
    if (!socket_.is_open() || error == http::error::end_of_stream) return;
    if (error == http::error::header_limit) return write(plain_page(431, "The headers are too long."), false);
    if (error) return write(plain_page(400, "That is not an HTTP request."), false);

    pass_->forward(forwarded_for(request()));
    listener_.turns->take(pass_->client() + "/", [self = shared_from_this()] { self->answer(); });
  }

  const HttpRequest& request() const { return parser_->get(); }
  std::string_view whole_path() const { return request().target().substr(0, request().target().find('?')); }

  // A proxy may or may not have taken the subpath off.
  std::string_view path() const {
    const bool under_subpath = whole_path().starts_with(listener_.subpath + '/');
    return whole_path().substr(under_subpath ? listener_.subpath.size() : 0);
  }

  bool is_own_page(std::string_view origin) const {
    return origin_allowed(origin, request()[http::field::host], listener_.settings.public_url);
  }

  void answer() {
    if (!socket_.is_open()) return;
    if (path() == "/ws" && request().count(http::field::sec_websocket_key) != 0 &&
        !beast::websocket::is_upgrade(request())) {
      warn_sparingly("upgrade", upgrade_dropped);
    }
    if (path() == "/ws" && request().count(http::field::upgrade) != 0) return upgrade();
    write(page(), request().keep_alive() && parser_->is_done() && !pass_->refusal());
  }

  void upgrade() {
    const std::string_view origin = request()[http::field::origin];
    if (is_own_page(origin)) {
      if (auto refusal = why_no_handshake(request())) return write(std::move(*refusal), false);
      std::string url = public_url();
      return serve_websocket(listener_, std::move(socket_), std::move(pass_), request(), std::move(url));
    }
    warn_sparingly("origin",
                   fmt::format("Refused a WebSocket from the page at {}, because its Host header was {}. "
                               "If that page is yours, have the proxy pass Host on, or set --public-url.",
                               in_quotes(origin), in_quotes(request()[http::field::host])));
    write(plain_page(403, host_rewritten), false);
  }

  // Someone at the server's own keyboard calls it localhost, but a link with that name is dead on a phone.
  std::string public_url() const {
    ErrorCode error;
    const auto local = socket_.local_endpoint(error);
    const bool at_the_keyboard = !error && unmapped(local.address()).is_loopback() &&
                                 forwarded_for(request()).empty() &&
                                 means_this_machine(split_port(request()[http::field::host]).host);
    const std::string& given = listener_.settings.public_url;
    return given.empty() && listener_.on_every_address && at_the_keyboard
               ? reachable_url({"0.0.0.0", local.port()})
               : given;
  }

  Page page() const {
    if (request().method() != http::verb::get && request().method() != http::verb::head) {
      return page_with(plain_page(405, "Only GET and HEAD are served."), "Allow", "GET, HEAD");
    }
    if (path() == "/healthz") return health_page(listener_);
    // Not under the subpath, where a proxy's rule against it would not apply.
    if (whole_path() == "/metrics") return metrics_page(listener_);
    if (pass_->refusal()) return page_with(plain_page(503, pass_->refusal()->message), "Retry-After", "10");
    if (path() == "/ws") return why_no_socket();
    if (whole_path() == listener_.subpath) return redirection(listener_.subpath + '/');
    // Some chat programs escape the # of a link.
    if (path().starts_with("/%23")) return redirection(fmt::format("./#{}", path().substr(4)));
    return asset_page(path(), request()[http::field::accept_encoding], request()[http::field::if_none_match]);
  }

  // A browser cannot read why its WebSocket was refused, so the page asks again, naming its origin.
  Page why_no_socket() const {
    if (!is_own_page(parameter_of(request().target(), "origin"))) return plain_page(403, host_rewritten);
    return page_with(plain_page(426, upgrade_dropped), "Upgrade", "websocket");
  }

  void write(Page page, bool keep_alive) {
    page_ = std::move(page);
    add_security_headers(page_, request()[http::field::host]);
    response_ = {};
    response_.result(page_.status);
    response_.keep_alive(keep_alive);
    response_.set(http::field::content_type, page_.content_type);
    for (const auto& header : page_.headers) response_.set(header.first, header.second);
    if (page_.status != 304) response_.content_length(page_.body().size());
    if (request().method() != http::verb::head) response_.body() = {page_.body().data(), page_.body().size()};
    http::async_write(socket_, response_, [self = shared_from_this()](ErrorCode error, std::size_t) {
      if (!error) self->response_.keep_alive() ? self->read() : self->part();
    });
  }

  // Closing with bytes unread would reset the connection, and the client might lose the answer.
  void part() {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    allow(parting_seconds);
    buffer_.clear();
    discard();
  }

  void discard() {
    socket_.async_read_some(buffer_.prepare(4096), [self = shared_from_this()](ErrorCode error, std::size_t) {
      if (!error) self->discard();
    });
  }

  Listener& listener_;
  Socket socket_;
  std::unique_ptr<Admission::Pass> pass_;
  Timer timer_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  Page page_;
  http::response<http::span_body<const char>> response_;
};

}  // namespace

void serve_http(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass) {
  std::make_shared<Exchange>(listener, std::move(socket), std::move(pass))->read();
}

}  // namespace tessera::net
