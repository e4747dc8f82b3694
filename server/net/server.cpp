#include "server/net/server.hpp"
#include "server/net/addresses.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include "protocol/text.hpp"
#include "server/net/listener.hpp"
#include "server/net/resources.hpp"
#include "server/net/warnings.hpp"

namespace tessera::net {
namespace {

using asio::ip::tcp;

constexpr double accept_pause_seconds = 0.1;
constexpr double stop_seconds = 5;
constexpr double stop_check_seconds = 0.01;
constexpr std::size_t least_crowd = 100;
constexpr std::chrono::milliseconds trim_period{500};

tcp::endpoint resolve(asio::io_context& io, const std::string& listen) {
  const auto [host, port] = parse_listen(listen);
  ErrorCode error;
  const auto found = tcp::resolver(io).resolve(host, "0", tcp::resolver::passive, error);
  if (error) throw std::runtime_error(fmt::format("--listen: cannot find the host {}.", in_quotes(host)));
  return {found.begin()->endpoint().address(), port};
}

Settings fitted(Settings settings) {
  const std::size_t room = make_room_for(settings.connections);
  if (room < settings.connections) spdlog::info("The limit on open files allows {} connections.", room);
  settings.connections = room;
  return settings;
}

}  // namespace

class Server::Inside {
 public:
  explicit Inside(Settings settings) : listener_{fitted(std::move(settings))} {
    const tcp::endpoint endpoint = resolve(io_, listener_.settings.listen);
    try {
      acceptor_ = Acceptor(io_.get_executor(), endpoint);
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(fmt::format("Cannot listen on {}: {}. Choose another address with --listen.",
                                           listener_.settings.listen, error.code().message()));
    }
    listener_.on_every_address = endpoint.address().is_unspecified();
  }

  std::string url() const {
    const tcp::endpoint local = acceptor_.local_endpoint();
    return reachable_url({local.address().to_string(), local.port()});
  }

  void post(std::function<void()> task) { asio::post(io_, std::move(task)); }

  void after(std::chrono::milliseconds wait, std::function<void()> task) {
    const auto timer = std::make_shared<Timer>(io_.get_executor(), wait);
    timer->async_wait([timer, task = std::move(task)](ErrorCode) { task(); });
  }

  void in_turn(const std::string& address, std::function<void()> task) {
    asio::dispatch(
        io_, [this, address, task = std::move(task)]() mutable { turns_.take(address, std::move(task)); });
  }

  void run(Service& service, std::chrono::milliseconds period, std::function<void()> tick) {
    listener_.service = &service;
    listener_.turns = &turns_;
    signals_.async_wait([this](ErrorCode, int) { stop(); });
    accept();
    repeat(period, std::move(tick));
    trim_views();
    io_.run();
  }

 private:
  using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

  void accept() {
    acceptor_.async_accept(newcomer_, [this](ErrorCode error, Socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) return pause_accepting(error);
      socket.set_option(tcp::no_delay(true), error);
      if (auto pass = listener_.admission.admit(newcomer_.address())) {
        serve_http(listener_, std::move(socket), std::move(pass));
      }
      accept();
    });
  }

  // With no file descriptor to spare the connection stays in the backlog, and trying at once would spin.
  void pause_accepting(ErrorCode error) {
    warn_sparingly("accept", fmt::format("Cannot accept connections for now: {}.", error.message()));
    pause_.expires_after(seconds(accept_pause_seconds));
    pause_.async_wait([this](ErrorCode cancelled) {
      if (!cancelled) accept();
    });
  }

  void repeat(std::chrono::milliseconds period, std::function<void()> tick) {
    ticker_.expires_after(period);
    ticker_.async_wait([this, period, tick = std::move(tick)](ErrorCode) mutable {
      tick();
      shrink_after_crowd();
      repeat(period, std::move(tick));
    });
  }

  // Not at once: a view that is soon replaced would only have to be built again, when the server is busiest.
  void trim_views() {
    listener_.views.trim();
    after(trim_period, [this] { trim_views(); });
  }

  // It takes time in proportion to the heap, so it waits until most of a crowd has gone.
  void shrink_after_crowd() {
    const std::size_t open = listener_.visitors.size();
    crowd_ = std::max(crowd_, open);
    if (crowd_ < least_crowd || open > crowd_ / 8) return;
    crowd_ = open;
    give_back_memory();
  }

  void stop() {
    spdlog::info("Stopping.");
    acceptor_.close();
    for (Visitor* visitor : listener_.visitors) visitor->dismiss();
    stop_when_alone(Clock::now() + seconds(stop_seconds));
  }

  void stop_when_alone(Clock::time_point deadline) {
    if (listener_.visitors.empty() && (!listener_.service->busy() || Clock::now() >= deadline))
      return io_.stop();
    if (Clock::now() >= deadline) {
      for (Visitor* visitor : listener_.visitors) visitor->drop();
    }
    pause_.expires_after(seconds(stop_check_seconds));
    pause_.async_wait([this, deadline](ErrorCode) { stop_when_alone(deadline); });
  }

  Listener listener_;  // Before the loop, whose unfinished handlers own sockets that are counted in it.
  // Other threads only post to it, so the sockets need no locks.
  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  Turns turns_{io_};
  Acceptor acceptor_{io_.get_executor()};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  Timer pause_{io_.get_executor()};
  Timer ticker_{io_.get_executor()};
  tcp::endpoint newcomer_;
  std::size_t crowd_ = 0;  // The most sockets open at once since memory was last given back.
};

Server::Server(Settings settings) : in_(std::make_unique<Inside>(std::move(settings))) {}
Server::~Server() = default;

std::string Server::url() const { return in_->url(); }

void Server::post(std::function<void()> task) { in_->post(std::move(task)); }

void Server::after(std::chrono::milliseconds wait, std::function<void()> task) {
  in_->after(wait, std::move(task));
}

void Server::in_turn(const std::string& address, std::function<void()> task) {
  in_->in_turn(address, std::move(task));
}

void Server::run(Service& service, std::chrono::milliseconds period, std::function<void()> tick) {
  in_->run(service, period, std::move(tick));
}

}  // namespace tessera::net
