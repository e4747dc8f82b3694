// Undoes what an editor or a shell does to a text file when it saves it again.
#pragma once

#include <string>
#include <string_view>

namespace tessera::verify {

// From UTF-8, UTF-16, UTF-32 or Windows-1252, with any byte order mark taken off. It relies on the text
// starting with an ASCII character, as JSON does. Bytes in no such encoding come back as they are.
std::string to_utf8(std::string_view bytes);

}  // namespace tessera::verify
