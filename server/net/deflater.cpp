#include "server/net/deflater.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <random>
#include <span>
#include <utility>

namespace tessera::net {
namespace {

struct Bits {
  std::uint16_t value = 0;
  std::uint16_t count = 0;
};

// A code goes in from its high bit, and all else from the low one.
constexpr Bits reversed(std::size_t code, std::uint16_t count) {
  Bits bits{0, count};
  for (std::size_t i = 0; i < count; ++i) bits.value = bits.value << 1U | (code >> i & 1U);
  return bits;
}

// RFC 1951, section 3.2.6.
constexpr auto fixed_codes = [] {
  std::array<Bits, 288> codes;
  for (std::size_t i = 0; i < 144; ++i) codes[i] = reversed(0x30 + i, 8);
  for (std::size_t i = 144; i < 256; ++i) codes[i] = reversed(0x190 + i - 144, 9);
  for (std::size_t i = 256; i < 280; ++i) codes[i] = reversed(i - 256, 7);
  for (std::size_t i = 280; i < 288; ++i) codes[i] = reversed(0xc0 + i - 280, 8);
  return codes;
}();

constexpr auto distance_codes = [] {
  std::array<Bits, 30> codes;
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = reversed(i, 5);
  return codes;
}();

Bits low_bits(std::size_t value, std::size_t count) {
  return {static_cast<std::uint16_t>(value & ((1U << count) - 1)), static_cast<std::uint16_t>(count)};
}

// A longer phrase is never repeated. Cutting it up would let its pieces be guessed one by one.
constexpr std::size_t longest_phrase = 1024;
constexpr std::uint64_t length_mask = 0xffff;

// Pair-multiply-shift hashing under a random key: whatever two texts a player picks, they collide once in
// 2^48.
class Marker {
 public:
  static const Marker& shared() {
    static const Marker marker;
    return marker;
  }

  std::uint64_t operator()(std::string_view phrase) const {
    if (phrase.size() > longest_phrase) return phrase.size();
    std::uint64_t high = keys_.back()[0];
    std::uint64_t low = keys_.back()[1];
    const auto* key = keys_.data();
    const auto add = [&](std::uint64_t word) {
      high += ((*key)[0] + (word >> 32U)) * ((*key)[1] + (word & 0xffffffffU));
      low += ((*key)[2] + (word >> 32U)) * ((*key)[3] + (word & 0xffffffffU));
    };
    std::uint64_t word = 0;
    if (phrase.size() < sizeof word) {
      for (const unsigned char byte : phrase) word = word << 8U | byte;
    } else {
      const char* const last = phrase.data() + phrase.size() - sizeof word;
      for (const char* at = phrase.data(); at < last; at += sizeof word, ++key) {
        std::memcpy(&word, at, sizeof word);
        add(word);
      }
      std::memcpy(&word, last, sizeof word);
    }
    add(word);
    return high >> 40U << 40U | low >> 40U << 16U | phrase.size();
  }

 private:
  Marker() {
    std::random_device device;
    std::uniform_int_distribution<std::uint64_t> any;
    for (auto& four : keys_) std::generate(four.begin(), four.end(), [&] { return any(device); });
  }

  std::array<std::array<std::uint64_t, 4>, longest_phrase / 8 + 1> keys_{};
};

// Whether a phrase of a long text ends after that many bytes, if it has not before.
bool ends_at(std::string_view rest, std::size_t length) {
  constexpr std::size_t enough = 32;
  if (length + 1 >= rest.size() || rest[length + 1] != '"') return false;
  const bool after_nested = rest[length - 1] == ']' || rest[length - 1] == '}';
  return rest[length] == '{' || (rest[length] == ',' && (after_nested || length >= enough));
}

// A quote within users' text is escaped, so a phrase never ends there. In a short text each key and each
// value is a phrase. In a long one short members go together, which saves memory.
std::size_t phrase_length(std::string_view rest, bool short_text) {
  for (std::size_t quote = rest.find('"', 1); quote != std::string_view::npos;
       quote = rest.find('"', quote + 1)) {
    const char before = rest[quote - 1];
    if (short_text && before != '\\' && rest.substr(quote + 1).starts_with(':')) return quote + 2;
    if (quote == 1 || (before != '{' && before != ',')) continue;
    if (short_text || ends_at(rest, quote - 1)) return quote - 1;
  }
  return rest.size();
}

// An entry's time is no secret, and is mostly the last one's up to its seconds.
std::size_t entry_phrase_length(std::string_view rest, bool short_text) {
  constexpr std::string_view minute = R"(,"time":"2000-01-01T00:00:)";
  const bool is_time = rest.size() > minute.size() && rest.starts_with(minute.substr(0, minute.find('2')));
  return is_time ? minute.size() : phrase_length(rest, short_text);
}

}  // namespace

// One block in the fixed codes.
class Deflater::Block {
 public:
  explicit Block(std::size_t text_bytes) { bytes_.reserve(std::min<std::size_t>(text_bytes, 1000)); }

  // `text` is what stood `distance` bytes back, or new if that is 0.
  void add(std::string_view text, std::size_t distance) {
    constexpr std::size_t shortest = 3;
    constexpr std::size_t longest = 258;
    const bool repeats = distance != 0 && text.size() > shortest;
    Writer out(*this, repeats ? text.size() / 64 : text.size() + text.size() / 8);
    if (repeats) {
      const std::size_t distance_bits = std::bit_width((distance - 1) >> 2U);
      const Bits distance_code = distance_codes[2 * distance_bits + ((distance - 1) >> distance_bits)];
      while (text.size() > shortest) {
        const std::size_t piece = std::min(longest, text.size());
        const std::size_t length_bits = piece == longest ? 0 : std::bit_width((piece - shortest) >> 3U);
        out.put(fixed_codes[piece == longest ? 285
                                             : 257 + 4 * length_bits + ((piece - shortest) >> length_bits)]);
        out.put(low_bits(piece - shortest, length_bits));
        out.put(distance_code);
        out.put(low_bits(distance - 1, distance_bits));
        text.remove_prefix(piece);
      }
    }
    for (const unsigned char byte : text) out.put(fixed_codes[byte]);
  }

  // It ends as a sync flush does, less the four bytes that the receiver adds.
  std::string finish() {
    {
      Writer out(*this, 0);
      out.put(fixed_codes[256]);
      out.put({0, 3});
    }
    for (; count_ > 0; count_ -= std::min<std::size_t>(count_, 8), pending_ >>= 8U)
      bytes_[size_++] = static_cast<char>(pending_);
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  // It works on copies, which the compiler can keep in registers.
  class Writer {
   public:
    Writer(Block& block, std::size_t bytes) : block_(block), pending_(block.pending_), count_(block.count_) {
      constexpr std::size_t spare = 24;
      std::string& all = block.bytes_;
      if (all.size() < block.size_ + bytes + spare)
        all.resize(std::max(all.capacity(), block.size_ + bytes + spare));
      at_ = all.data() + block.size_;
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() {
      block_.size_ = static_cast<std::size_t>(at_ - block_.bytes_.data());
      block_.pending_ = pending_;
      block_.count_ = count_;
    }

    void put(Bits bits) {
      pending_ |= std::uint64_t{bits.value} << count_;
      count_ += bits.count;
      if (count_ < 32) return;
      boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(at_),
                                      static_cast<std::uint32_t>(pending_));
      at_ += 4;
      pending_ >>= 32U;
      count_ -= 32;
    }

   private:
    Block& block_;
    char* at_;
    std::uint64_t pending_;
    std::size_t count_;
  };

  std::string bytes_;
  std::size_t size_ = 0;
  std::uint64_t pending_ = 0b010;  // The block's header.
  std::size_t count_ = 3;
};

std::optional<std::string> Deflater::deflate(std::string_view json, std::size_t view_at) {
  // The next view must still find the last one behind its own entries, and plain messages do not count.
  constexpr std::size_t reach = window_bytes - 2048;
  const std::uint64_t behind = position_ - view_.start;
  const bool has_view = view_at < json.size();
  if (json.size() > longest_message || (!has_view && behind <= reach && behind + json.size() > reach)) {
    // Entries go plain until the next view, which may be long in coming.
    for (Sent* entries : {&alone_, &alone_before_, &with_view_}) *entries = {};
    return std::nullopt;
  }
  Block block(json.size());
  if (!has_view) std::swap(alone_, alone_before_);
  Sent& like = has_view ? with_view_ : alone_;
  like = encode(json.substr(0, view_at), false, like, alone_before_, block);
  if (has_view) keep_view(encode(json.substr(view_at), true, view_, {}, block));
  return block.finish();
}

void Deflater::recall(std::string_view view) {
  const Marker& mark_of = Marker::shared();
  Sent sent{{}, view_.start};
  for (; !view.empty(); view.remove_prefix(sent.marks.back() & length_mask))
    sent.marks.push_back(mark_of(view.substr(0, phrase_length(view, false))));
  sent.marks.shrink_to_fit();
  keep_view(std::move(sent));
}

void Deflater::keep_view(Sent sent) {
  forget();
  view_ = std::move(sent);
  has_view_ = !view_.marks.empty();
  memory_.bytes += std::span(view_.marks).size_bytes();
  if (has_view_) memory_.oldest_first.push_back(*this);
}

void Deflater::forget() {
  if (is_linked()) memory_.oldest_first.erase(memory_.oldest_first.iterator_to(*this));
  memory_.bytes -= std::span(view_.marks).size_bytes();
  view_ = {{}, view_.start};
}

void Deflater::Memory::trim() {
  while (bytes > most_bytes) oldest_first.front().forget();
}

Deflater::Sent Deflater::encode(std::string_view text, bool is_view, const Sent& last, const Sent& other,
                                Block& block) {
  struct Phrase {
    std::uint64_t mark;
    std::uint64_t start;
  };
  const Marker& mark_of = Marker::shared();
  std::vector<Phrase> phrases;  // The earlier texts', and then this one's.
  phrases.reserve(2 * last.marks.size() + other.marks.size() + 64);
  std::array<std::uint16_t, 2048> latest{};
  const auto latest_like = [&](std::uint64_t mark) -> std::uint16_t& { return latest[mark >> 53U]; };
  const auto remember = [&](std::uint64_t mark, std::uint64_t start) {
    latest_like(mark) = static_cast<std::uint16_t>(phrases.size());
    Phrase& phrase = phrases.emplace_back();
    phrase = {mark, start};
  };
  for (const Sent* sent : {&last, &other}) {
    std::uint64_t start = sent->start;
    for (const std::uint64_t mark : sent->marks)
      remember(mark, std::exchange(start, start + (mark & length_mask)));
  }
  const std::size_t known = phrases.size();

  const std::uint64_t position = std::exchange(position_, position_ + text.size());
  std::size_t written = 0;
  std::size_t run_distance = 0;
  // Most phrases follow the one that they followed before, and then their ends need not be looked for.
  for (std::size_t at = 0, expected = 0; at < text.size(); ++expected) {
    const std::string_view rest(text.data() + at, text.size() - at);
    const auto distance_to = [&](std::size_t earlier, std::uint64_t mark) -> std::size_t {
      if (earlier >= phrases.size() || phrases[earlier].mark != mark || mark <= length_mask) return 0;
      const std::uint64_t distance = position + at - phrases[earlier].start;
      return distance <= window_bytes ? distance : 0;
    };
    const std::size_t length = expected < phrases.size() ? phrases[expected].mark & length_mask : 0;
    // A view must be cut where `recall` would cut it.
    std::uint64_t mark =
        length != 0 && (!is_view || ends_at(rest, length)) ? mark_of(rest.substr(0, length)) : 0;
    std::size_t distance = distance_to(expected, mark);
    if (distance == 0) {
      mark = mark_of(rest.substr(
          0, is_view ? phrase_length(rest, false) : entry_phrase_length(rest, text.size() <= 2048)));
      distance = distance_to(latest_like(mark), mark);
      if (distance != 0) expected = latest_like(mark);
    }
    if (distance != run_distance) {
      block.add(text.substr(written, at - written), run_distance);
      written = at;
      run_distance = distance;
    }
    remember(mark, position + at);
    at += mark & length_mask;
  }
  block.add(text.substr(written), run_distance);

  Sent sent{std::vector<std::uint64_t>(phrases.size() - known), position};
  for (std::size_t i = 0; i < sent.marks.size(); ++i) sent.marks[i] = phrases[known + i].mark;
  return sent;
}

}  // namespace tessera::net
