// What the server says over plain HTTP, and which pages may open a WebSocket.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tessera::net {

struct Page {
  unsigned status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string text;
  std::string_view file;  // In place of `text`: bytes that are built into the program.
  std::vector<std::pair<std::string_view, std::string>> headers;

  std::string_view body() const { return file.empty() ? text : file; }
};

// A line of text that no cache keeps.
Page plain_page(unsigned status, std::string_view line);

// One of the browser client's files, or a 404.
Page asset_page(std::string_view path, std::string_view accept_encoding, std::string_view if_none_match);

// Lets a page load its own files and open its own WebSocket, and nothing else.
void add_security_headers(Page& page, std::string_view host);

// True for the server's own page, and for a client that is no browser and so sends no Origin.
bool origin_allowed(std::string_view origin, std::string_view host, std::string_view public_url);

}  // namespace tessera::net
