#include "server/net/inflater.hpp"

#include <zlib.h>

#include <algorithm>

#include "protocol/text.hpp"

namespace tessera::net {

std::optional<std::string> inflated(std::string_view payload, std::size_t most) {
  // zlib takes its slow way once it has room for fewer than 258 bytes.
  constexpr std::size_t least_room = 512;
  static z_stream stream{};
  // A reset also forgets the last client's text.
  if ((stream.state == nullptr ? inflateInit2(&stream, -MAX_WBITS) : inflateReset(&stream)) != Z_OK)
    return std::nullopt;
  std::string whole = run_together({payload, std::string_view("\0\0\xff\xff", 4)});
  stream.next_in = reinterpret_cast<Bytef*>(whole.data());
  stream.avail_in = static_cast<uInt>(whole.size());
  std::string text;
  int outcome = Z_OK;
  do {
    const std::size_t room = std::min(std::max(least_room, text.size()), most - text.size());
    text.resize(text.size() + room);
    stream.next_out = reinterpret_cast<Bytef*>(&text[text.size() - room]);
    stream.avail_out = static_cast<uInt>(room);
    outcome = inflate(&stream, Z_SYNC_FLUSH);
    text.resize(text.size() - stream.avail_out);
  } while (outcome == Z_OK && stream.avail_out == 0 && text.size() < most);
  if (outcome != Z_OK && outcome != Z_BUF_ERROR && outcome != Z_STREAM_END) return std::nullopt;
  return text;
}

}  // namespace tessera::net
