// TCP with or without TLS, as one type. Beast's WebSocket is slow to compile for each type that it runs on,
// and TLS for each handler that it is given.
#pragma once

#include <boost/asio/post.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <functional>
#include <memory>
#include <optional>

namespace tessera::cli {

namespace asio = boost::asio;
namespace beast = boost::beast;

class Transport {
 public:
  using executor_type = asio::io_context::executor_type;
  using Tcp = beast::basic_stream<asio::ip::tcp, executor_type>;
  using Tls = asio::ssl::stream<Tcp&>;

  // With no context it is plain.
  Transport(asio::io_context& io, asio::ssl::context* context) : tcp_(io) {
    if (context != nullptr) tls_.emplace(tcp_, *context);
  }

  executor_type get_executor() { return tcp_.get_executor(); }
  Tcp& next_layer() { return tcp_; }
  Tls* tls() { return tls_ ? &*tls_ : nullptr; }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    asio::mutable_buffer first;
    for (const asio::mutable_buffer buffer : beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = buffer;
    }
    read(first, copyable(std::forward<Handler>(handler)));
  }

  // One at a time.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    writing_ = beast::buffers_to_string(buffers);
    write(copyable(std::forward<Handler>(handler)));
  }

  // Both close frames have crossed, so nothing can be cut short.
  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Transport& transport, Handler&& handler) {
    transport.tcp_.close();
    asio::post(transport.get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), beast::error_code()));
  }

 private:
  using Done = std::function<void(beast::error_code, std::size_t)>;

  template <class Handler>
  static Done copyable(Handler handler) {
    return [held = std::make_shared<Handler>(std::move(handler))](beast::error_code error, std::size_t size) {
      (*held)(error, size);
    };
  }

  void read(asio::mutable_buffer into, Done done) {
    tls_ ? tls_->async_read_some(into, std::move(done)) : tcp_.async_read_some(into, std::move(done));
  }

  void write(Done done) {
    const asio::const_buffer bytes = asio::buffer(writing_);
    tls_ ? asio::async_write(*tls_, bytes, std::move(done)) : asio::async_write(tcp_, bytes, std::move(done));
  }

  Tcp tcp_;
  std::optional<Tls> tls_;
  std::string writing_;
};

}  // namespace tessera::cli
