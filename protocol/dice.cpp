#include "protocol/dice.hpp"

#include <numeric>

#include "protocol/text.hpp"

namespace tessera {

int Throw::total() const { return std::accumulate(faces.begin(), faces.end(), 0); }

Throw derive(const DiceKey& key, std::string label, int count, int sides) {
  Throw thrown{std::move(label), sides, {}};
  const auto wanted = static_cast<std::size_t>(count);
  const auto range = static_cast<std::uint64_t>(sides);
  // Words past the last whole multiple of `sides` would favour the low faces.
  const std::uint64_t fair_below = (std::uint64_t{1} << 32U) / range * range;
  thrown.faces.reserve(wanted);
  for (int block = 0; thrown.faces.size() < wanted; ++block) {
    const Digest bytes =
        hmac_sha256(key.seed, run_together({"tessera/1/dice\n", key.entropy1, "\n", key.entropy2, "\n",
                                            key.mix, thrown.label, "\n", std::to_string(block)}));
    for (std::size_t at = 0; at < bytes.size() && thrown.faces.size() < wanted; at += 4) {
      std::uint64_t word = 0;
      for (std::size_t i = 0; i < 4; ++i) word = word << 8U | bytes[at + i];
      if (word < fair_below) thrown.faces.push_back(static_cast<int>(word % range) + 1);
    }
  }
  return thrown;
}

std::string mix_of(std::string_view secret, std::string_view answer1, std::string_view answer2) {
  return run_together({secret, "\n", answer1, "\n", answer2, "\n"});
}

Digest secret_before(std::string_view secret) { return sha256(secret); }

std::string roll_label(int number) { return "roll:" + std::to_string(number); }

std::string commitment(std::string_view kind, std::string_view salt, std::string_view content) {
  return hex(sha256(run_together({"tessera/1/", kind, "\n", salt, "\n"}), content));
}

std::string plan_content(const std::vector<std::string>& off_table_generals,
                         const std::vector<std::string>& items) {
  std::string content;
  for (const auto& general : off_table_generals) content += "off-table " + general + '\n';
  for (const auto& item : items) content += "item " + item + '\n';
  return content;
}

std::string chain_link(std::string_view previous, std::string_view canonical) {
  return commitment("entry", previous, canonical);
}

}  // namespace tessera
