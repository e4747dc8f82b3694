// What the listener, HTTP and WebSocket code share. Nothing outside this folder includes it.
#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <chrono>
#include <unordered_set>

#include "server/net/addresses.hpp"
#include "server/net/admission.hpp"
#include "server/net/deflater.hpp"
#include "server/net/service.hpp"
#include "server/net/settings.hpp"
#include "server/net/turns.hpp"

namespace tessera::net {

namespace asio = boost::asio;
namespace beast = boost::beast;

// Naming the executor saves the type-erased one's allocations on every read.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
using ErrorCode = boost::system::error_code;
using HttpRequest = beast::http::request<beast::http::empty_body>;

inline Clock::duration seconds(double count) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(count));
}

// How long a client has to take its last words.
inline constexpr double parting_seconds = 2;

// An open socket, as a server that is stopping sees it.
class Visitor {
 public:
  virtual ~Visitor() = default;

  // Closes once the request in hand is answered.
  virtual void dismiss() = 0;
  virtual void drop() = 0;
};

struct Listener {
  Settings settings;
  Admission admission{settings};
  std::string subpath = path_of(settings.public_url);
  bool on_every_address = false;
  Service* service = nullptr;
  Turns* turns = nullptr;
  std::unordered_set<Visitor*> visitors;
  Deflater::Memory views;
  std::uint64_t slow_readers = 0;
};

void serve_http(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass);
void serve_websocket(Listener& listener, Socket socket, std::unique_ptr<Admission::Pass> pass,
                     const HttpRequest& upgrade, std::string public_url);

}  // namespace tessera::net
