#include "server/net/gate.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "protocol/text.hpp"

namespace tessera::net {
namespace {

constexpr std::size_t most_being_refused = 256;
constexpr std::size_t ipv4_prefix_bits = 96;
constexpr Address any_ipv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

bool same_prefix(const Address& a, const Address& b, std::size_t bits) {
  const std::size_t whole = bits / 8;
  if (!std::equal(a.begin(), a.begin() + whole, b.begin())) return false;
  return bits % 8 == 0 || ((a[whole] ^ b[whole]) >> (8 - bits % 8)) == 0;
}

// One household has a whole IPv6 /64, so that counts as one address.
std::string client_key(const Address& address) {
  const bool ipv4 = same_prefix(address, any_ipv4, ipv4_prefix_bits);
  return ipv4 ? std::string(address.end() - 4, address.end())
              : std::string(address.begin(), address.end() - 8);
}

// Some proxies add the port: "192.0.2.1:5000", "[2001:db8::1]:5000".
std::string_view without_port(std::string_view hop) {
  if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
  return hop.find(':') == hop.rfind(':') ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

std::optional<Address> parse_address(std::string_view text) {
  const std::string terminated(text);
  Address address = any_ipv4;
  if (inet_pton(AF_INET, terminated.c_str(), &address[ipv4_prefix_bits / 8]) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

Gate::Gate(const Settings& settings)
    : most_(settings.connections), most_an_address_(settings.connections_an_address) {
  for (const std::string& proxy : settings.trusted_proxies) proxies_.push_back(parse_range(proxy));
}

Gate::Range Gate::parse_range(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto base = parse_address(text.substr(0, slash));
  const std::size_t width = text.find(':') == std::string_view::npos ? 32 : 128;
  std::size_t bits = width;
  bool well_formed = base.has_value();
  if (slash != std::string_view::npos) {
    const auto read = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
    well_formed = well_formed && read.ec == std::errc() && read.ptr == text.data() + text.size();
  }
  if (!well_formed || bits > width) {
    throw std::runtime_error(fmt::format(
        "--trusted-proxy needs an address such as 127.0.0.1 or a range such as 10.0.0.0/8, not {}.",
        in_quotes(text)));
  }
  return {*base, bits + 128 - width};
}

bool Gate::trusts(const Address& address) const {
  return std::any_of(proxies_.begin(), proxies_.end(),
                     [&](const Range& range) { return same_prefix(address, range.base, range.bits); });
}

std::unique_ptr<Gate::Pass> Gate::admit(const Address& peer) {
  auto pass = std::make_unique<Pass>(*this, peer);
  return pass->refusal() && being_refused_ > most_being_refused ? nullptr : std::move(pass);
}

Gate::Pass::Pass(Gate& gate, const Address& peer) : gate_(gate), peer_(peer) {
  if (++gate_.open_ > gate_.most_) {
    refuse(fmt::format("This server is full: it takes {} connections. Try again in a while.", gate_.most_));
  } else if (!gate_.trusts(peer)) {
    count_as(peer);
  }
}

Gate::Pass::~Pass() {
  uncount();
  --(refusal_ ? gate_.being_refused_ : gate_.open_);
}

void Gate::Pass::forward(std::string_view forwarded_for) {
  if (refusal_ || !gate_.trusts(peer_)) return;
  // Each proxy appends whom it heard from. Whatever is left of the first stranger, he could have made up.
  Address client = peer_;
  while (gate_.trusts(client) && !forwarded_for.empty()) {
    const std::size_t comma = forwarded_for.rfind(',');
    const auto hop = parse_address(without_port(tidy(forwarded_for.substr(comma + 1))));
    if (!hop) break;
    client = *hop;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  uncount();
  count_as(client);
}

void Gate::Pass::count_as(const Address& client) {
  client_ = client_key(client);
  if (++gate_.open_by_client_[client_] <= gate_.most_an_address_ || gate_.most_an_address_ == 0) return;
  refuse(fmt::format("Your address already has {} connections to this server. Close one and try again.",
                     gate_.most_an_address_));
}

void Gate::Pass::refuse(std::string message) {
  uncount();
  --gate_.open_;
  ++gate_.being_refused_;
  ++gate_.refused_;
  refusal_ = Refusal{Code::limit, std::move(message)};
}

void Gate::Pass::uncount() {
  if (client_.empty()) return;
  if (--gate_.open_by_client_[client_] == 0) gate_.open_by_client_.erase(client_);
  client_.clear();
}

}  // namespace tessera::net
