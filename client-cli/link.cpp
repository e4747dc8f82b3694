#include "client-cli/link.hpp"

#include <algorithm>
#include <cctype>

#include "protocol/crypto.hpp"
#include "protocol/text.hpp"

namespace tessera::cli {
namespace {

bool made_of(std::string_view text, std::string_view marks) {
  return std::all_of(text.begin(), text.end(), [marks](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || marks.find(c) != std::string_view::npos;
  });
}

bool is_port(const std::string& text) {
  const bool digits = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  return digits && text.size() <= 5 && std::stoi(text) >= 1 && std::stoi(text) <= 65535;
}

const char* usual_port(bool tls) { return tls ? "443" : "80"; }

}  // namespace

std::string Address::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
  return port == usual_port(tls) ? name : name + ':' + port;
}

std::string Address::url() const { return (tls ? "https://" : "http://") + authority() + path; }

std::string Link::url() const { return server.url() + "/#" + invite + (key.empty() ? "" : '.' + key); }

Result<Address> parse_address(std::string_view text) {
  const Refusal bad{
      Code::bad_request,
      in_quotes(text) + " is not a server's address. One looks like https://tessera.example.org."};
  Address address;
  std::string rest = tidy(text);
  if (const auto end = rest.find("://"); end != std::string::npos) {
    const std::string scheme = folded(rest.substr(0, end));
    address.tls = scheme == "https" || scheme == "wss";
    if (!address.tls && scheme != "http" && scheme != "ws") return bad;
    rest.erase(0, end + 3);
  }
  rest = rest.substr(0, rest.find('?'));
  if (const auto slash = rest.find('/'); slash != std::string::npos) {
    address.path = rest.substr(slash);
    address.path.erase(address.path.find_last_not_of('/') + 1);
    if (address.path.ends_with("/ws")) address.path.resize(address.path.size() - 3);
    rest.erase(slash);
  }
  address.port = usual_port(address.tls);
  if (const auto colon = rest.rfind(':'); colon != std::string::npos && !rest.ends_with(']')) {
    address.port = rest.substr(colon + 1);
    rest.erase(colon);
  }
  const bool bracketed = rest.starts_with('[') && rest.ends_with(']');
  address.host = folded(bracketed ? rest.substr(1, rest.size() - 2) : rest);
  const bool sound = !address.host.empty() && made_of(address.host, bracketed ? ":." : ".-_") &&
                     is_port(address.port) && made_of(address.path, "/.-_~%");
  if (!sound) return bad;
  return address;
}

Result<Link> parse_link(std::string_view text) {
  const std::string line = tidy(text);
  const auto hash = line.find('#');
  if (hash == std::string::npos || hash + 1 == line.size()) {
    return Refusal{Code::bad_request,
                   "That link has no invite. Give all of it, in quotes: 'https://HOST/#INVITE'."};
  }
  auto server = parse_address(line.substr(0, hash));
  if (!server) return server.refusal();
  Link link{*server, line.substr(hash + 1)};
  if (const auto dot = link.invite.find('.'); dot != std::string::npos) {
    link.key = link.invite.substr(dot + 1);
    link.invite.erase(dot);
  }
  if (link.invite.empty() || !made_of(link.invite, "-_") || !(link.key.empty() || is_hex(link.key, 64))) {
    return Refusal{Code::bad_request, "The part of that link after # is damaged. Copy the link again."};
  }
  return link;
}

}  // namespace tessera::cli
