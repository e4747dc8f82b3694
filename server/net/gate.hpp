// Counts connections, in all and for each address, and knows which proxies to believe.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "protocol/result.hpp"
#include "server/net/settings.hpp"

namespace tessera::net {

// IPv4 is held in its IPv6 form.
using Address = std::array<unsigned char, 16>;

std::optional<Address> parse_address(std::string_view text);

class Gate {
 public:
  // One connection's place in the counts, given back when it is destroyed.
  class Pass {
   public:
    Pass(Gate& gate, const Address& peer);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    // Counts the connection against the client that a trusted proxy names in X-Forwarded-For.
    void forward(std::string_view forwarded_for);

    // Set if the connection is past a limit, and is kept only to be told so.
    const Objection& refusal() const { return refusal_; }
    const std::string& client() const { return client_; }

   private:
    void count_as(const Address& client);
    void refuse(std::string message);
    void uncount();

    Gate& gate_;
    Address peer_;
    std::string client_;  // Empty while it is counted against none.
    Objection refusal_;
  };

  // Throws if a trusted proxy is not an address or a range.
  explicit Gate(const Settings& settings);

  // Null when so many are already being refused that this one must go without a word.
  std::unique_ptr<Pass> admit(const Address& peer);

  std::size_t open() const { return open_; }
  std::uint64_t refused() const { return refused_; }

 private:
  struct Range {
    Address base;
    std::size_t bits = 0;
  };

  static Range parse_range(std::string_view text);
  bool trusts(const Address& address) const;

  std::size_t most_;
  std::size_t most_an_address_;
  std::vector<Range> proxies_;
  std::unordered_map<std::string, std::size_t> open_by_client_;
  std::size_t open_ = 0;
  std::size_t being_refused_ = 0;
  std::uint64_t refused_ = 0;
};

}  // namespace tessera::net
