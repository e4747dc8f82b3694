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

// NH, as in UMAC, and then multiply-shift, under a random key: whatever two texts a player picks, they
// collide about once in 2^47.
class Marker {
 public:
  static const Marker& shared() {
    static const Marker marker;
    return marker;
  }

  std::uint64_t operator()(std::string_view phrase) const {
    if (phrase.size() > longest_phrase) return phrase.size();
    const Pair* key = keys_.data();
    Wide sum = 0;
    const auto add = [&](std::uint64_t first, std::uint64_t second) {
      sum += Wide{first + (*key)[0]} * (second + (*key)[1]);
      ++key;
    };
    const char* at = phrase.data();
    const char* const end = at + phrase.size();
    if (phrase.size() < word_bytes) {
      std::uint64_t word = 0;
      for (const unsigned char byte : phrase) word = word << 8U | byte;
      add(word, 0);
    } else {
      for (; end - at > std::ptrdiff_t{sizeof(Pair)}; at += sizeof(Pair))
        add(word_at(at), word_at(at + word_bytes));
      add(word_at(std::min(at, end - word_bytes)), word_at(end - word_bytes));
    }
    return static_cast<std::uint64_t>(sum * odd_ >> 80U) << 16U | phrase.size();
  }

 private:
  __extension__ using Wide = unsigned __int128;
  using Pair = std::array<std::uint64_t, 2>;
  static constexpr std::size_t word_bytes = sizeof(std::uint64_t);

  Marker() {
    std::random_device device;
    std::uniform_int_distribution<std::uint64_t> any;
    for (Pair& pair : keys_) pair = {any(device), any(device)};
    odd_ = Wide{any(device)} << 64U | any(device) | 1U;
  }

  static std::uint64_t word_at(const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  }

  std::array<Pair, longest_phrase / sizeof(Pair)> keys_{};
  Wide odd_;
};

// Whether a phrase of a long text ends after that many bytes, if it has not before.
inline bool ends_at(std::string_view rest, std::size_t length) {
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

// Those of the earlier texts, and then those of the one in hand.
class Phrases {
 public:
  void start_afresh() {
    marks_.clear();
    starts_.clear();
    latest_ = {};
  }

  void add(std::uint64_t mark, std::uint64_t start) {
    latest_[mark >> 53U] = static_cast<std::uint16_t>(marks_.size());
    marks_.push_back(mark);
    starts_.push_back(start);
  }

  std::size_t size() const { return marks_.size(); }
  std::uint64_t mark(std::size_t place) const { return place < size() ? marks_[place] : 0; }
  std::size_t latest_like(std::uint64_t mark) const { return latest_[mark >> 53U]; }

  // How far that phrase lies behind `position`. 0 unless it has the mark, and can be repeated.
  std::size_t distance(std::size_t place, std::uint64_t wanted, std::uint64_t position) const {
    if (mark(place) != wanted || wanted <= length_mask) return 0;
    return position - starts_[place] <= Deflater::window_bytes ? position - starts_[place] : 0;
  }

  std::vector<std::uint64_t> marks_from(std::size_t place) const {
    return {marks_.begin() + static_cast<std::ptrdiff_t>(place), marks_.end()};
  }

 private:
  std::vector<std::uint64_t> marks_;
  std::vector<std::uint64_t> starts_;
  std::array<std::uint16_t, 2048> latest_{};
};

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
  const Marker& mark_of = Marker::shared();
  static Phrases phrases;  // Kept for its room. All sockets are on one thread.
  phrases.start_afresh();
  for (const Sent* sent : {&last, &other}) {
    std::uint64_t start = sent->start;
    for (const std::uint64_t mark : sent->marks)
      phrases.add(mark, std::exchange(start, start + (mark & length_mask)));
  }
  const std::size_t known = phrases.size();

  const std::uint64_t position = std::exchange(position_, position_ + text.size());
  std::size_t written = 0;
  std::size_t run_distance = 0;
  // Most phrases follow the one that they followed before, and then their ends need not be looked for.
  for (std::size_t at = 0, expected = 0; at < text.size(); ++expected) {
    const std::string_view rest(text.data() + at, text.size() - at);
    const std::size_t length = phrases.mark(expected) & length_mask;
    // A view must be cut where `recall` would cut it.
    const bool may_repeat = length != 0 && (is_view ? ends_at(rest, length) : length <= rest.size());
    std::uint64_t mark = may_repeat ? mark_of({rest.data(), length}) : 0;
    std::size_t distance = phrases.distance(expected, mark, position + at);
    if (distance == 0) {
      mark = mark_of({rest.data(),
                      is_view ? phrase_length(rest, false) : entry_phrase_length(rest, text.size() <= 2048)});
      distance = phrases.distance(phrases.latest_like(mark), mark, position + at);
      if (distance != 0) expected = phrases.latest_like(mark);
    }
    if (distance != run_distance) {
      block.add({text.data() + written, at - written}, run_distance);
      written = at;
      run_distance = distance;
    }
    phrases.add(mark, position + at);
    at += mark & length_mask;
  }
  block.add(text.substr(written), run_distance);
  return {phrases.marks_from(known), position};
}

}  // namespace tessera::net
