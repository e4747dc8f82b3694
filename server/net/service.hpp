// All that the network and the application know of each other. Every call is made on the network thread.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/result.hpp"

namespace tessera::net {

// A client's socket. No call here calls back into the Handler before it returns.
class Connection {
 public:
  virtual ~Connection() = default;

  // Queues one text frame. A client that lets too much pile up is dropped.
  virtual void send(std::string_view frame) = 0;

  // The same for an update, which is worth compressing. Its view, if any, is what follows `view_at`.
  virtual void send_update(std::string_view frame, std::size_t /*view_at*/) { send(frame); }

  // A view is compressed against the last. A busy server forgets that one, and must then be shown it again
  // before the next; or nothing, to start afresh.
  virtual bool has_forgotten_view() const { return false; }
  virtual void recall_view(std::string_view /*view*/) {}

  // Queues a piece of a message that is too long to hold. What `send` is given meanwhile follows the last.
  virtual void send_piece(std::string_view piece, bool last) = 0;

  // True while so much is queued that bulk should wait for `Handler::drained`.
  virtual bool congested() const = 0;

  // Asks for the next request. Reading one at a time is what bounds every queue behind a socket.
  virtual void read_next() = 0;

  // Sends a `closing` message, then closes.
  virtual void close(const Refusal& why) = 0;
};

// Whoever answers one client.
class Handler {
 public:
  virtual ~Handler() = default;

  virtual void receive(std::string_view frame) = 0;
  virtual void drained() = 0;

  // The client has left its pings unanswered, so it may have missed what it was last sent. `closed` follows.
  virtual void fell_silent() {}

  // The last call. The Connection may not be used from here on.
  virtual void closed() = 0;
};

struct Arrival {
  std::string address;     // Clients with the same one share the limits for one address.
  std::string public_url;  // For the links that this client hands out. Empty if the address he used will do.
};

class Service {
 public:
  virtual ~Service() = default;

  virtual std::shared_ptr<Handler> connect(Connection& connection, Arrival arrival) = 0;

  // What is wrong, in a sentence; empty when all is well.
  virtual std::string trouble() const = 0;

  // In Prometheus's text format.
  virtual std::string metrics() const = 0;

  // It has work of its own in hand, which a server that is stopping gives a few seconds.
  virtual bool busy() const { return false; }
};

}  // namespace tessera::net
