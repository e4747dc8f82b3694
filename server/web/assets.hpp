// The browser client's files, built into the program.
#pragma once

#include <span>
#include <string_view>

namespace tessera::web {

struct Asset {
  std::string_view path;  // "/" is the page.
  std::string_view content_type;
  std::string_view bytes;
  std::string_view gzipped;  // Empty if it is not worth compressing.
  std::string_view etag;     // With its quotation marks.
};

std::span<const Asset> assets();

}  // namespace tessera::web
