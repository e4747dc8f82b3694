// Dice: how they fall, and the vectors of docs/fair-dice.md.
#include "protocol/dice.hpp"

#include <doctest/doctest.h>

#include <array>

#include "protocol/crypto.hpp"

namespace tessera {
namespace {

const std::string seed(64, 'a');
const std::string ones(64, '1');
const std::string twos(64, '2');
const DiceKey key{seed, ones, twos};

using Faces = std::vector<int>;

TEST_CASE("the hashes are SHA-256 and HMAC, by the examples of FIPS 180 and RFC 4231") {
  CHECK(hex(sha256("abc")) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(hex(hmac_sha256("Jefe", "what do ya want for nothing?")) ==
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  CHECK(
      hex(hmac_sha256(std::string(131, '\xaa'), "Test Using Larger Than Block-Size Key - Hash Key First")) ==
      "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}

TEST_CASE("dice fall as the documented vectors say") {
  CHECK(derive(key, "roll:1", 2, 6).faces == Faces{2, 2});
  CHECK(derive(key, "roll:2", 10, 6).faces == Faces{6, 4, 6, 3, 6, 1, 6, 1, 4, 6});
  CHECK(derive(key, "roll:3", 3, 1000).faces == Faces{187, 475, 537});
  CHECK(derive(key, "stage4:1", 2, 6).faces == Faces{3, 5});
  CHECK(derive(key, "coin", 1, 2).faces == Faces{2});
  CHECK(derive(key, "cup", 1, 6).faces == Faces{4});
}

TEST_CASE("a one-use secret is mixed in as the documented vector says") {
  const std::string secret(64, 'b');
  const std::string mix = mix_of(secret, std::string(64, '3'), "");
  CHECK(derive({seed, ones, twos, mix}, "roll:1", 6, 6).faces == Faces{6, 6, 5, 4, 3, 1});
  CHECK(hex(secret_before(secret)) == "a0fab1377f49a759b57f63318262ebe89fabfc990e8e93ceac2984561482b9d4");
}

TEST_CASE("a word that would favour the low faces is skipped") {
  CHECK(derive(key, "roll:2", 2, 1'000'000'007).faces == Faces{985'090'960, 147'853'644});
}

TEST_CASE("commitments and links are as the documented vectors say") {
  CHECK(commitment("dice", seed) == "510f446b71463292fcec617918ce4bb227da5696822aa20819217667404dd2a0");
  CHECK(commitment("face", seed, "3") == "9c38721c0367d64c3281647f8ba33046213bd8e840e10b9ac1d3d29d85f3193e");
  CHECK(commitment("plan", seed, plan_content({"Mago"}, {"Ambush in the wood"})) ==
        "7759cee401d172d1df69f5a62ec5b27b9317ad1452e193ba2d67ee709895a15b");
  CHECK(chain_link("", R"({"kind":"said","words":"Zénobie"})") ==
        "9a8eef71675b11b8074c48990a0124122c342bbce3b4486e695fa6b9a16806a4");
}

TEST_CASE("the seed, each player's entropy and the label all change the dice") {
  const Faces usual = derive(key, "roll:1", 20, 6).faces;
  CHECK(derive({ones, ones, twos}, "roll:1", 20, 6).faces != usual);
  CHECK(derive({seed, seed, twos}, "roll:1", 20, 6).faces != usual);
  CHECK(derive({seed, ones, seed}, "roll:1", 20, 6).faces != usual);
  CHECK(derive({seed, twos, ones}, "roll:1", 20, 6).faces != usual);
  CHECK(derive(key, "roll:11", 20, 6).faces != usual);
}

TEST_CASE("two dice of successive rolls fall on all 36 pairs alike") {
  constexpr int rolls = 7200;
  std::array<int, 36> seen{};
  for (int number = 1; number <= rolls; ++number) {
    const Faces faces = derive(key, roll_label(number), 2, 6).faces;
    ++seen.at(static_cast<std::size_t>((faces[0] - 1) * 6 + faces[1] - 1));
  }
  constexpr double expected = rolls / 36.0;
  double chi_square = 0;
  for (const int count : seen) chi_square += (count - expected) * (count - expected) / expected;
  CHECK(chi_square < 66.6);  // Fair dice stay under it 999 times in 1000, at 35 degrees of freedom.
}

TEST_CASE("the system's generator gives new hex digits each time") {
  CHECK(is_hex(random_hex(), 64));
  CHECK(random_hex() != random_hex());
}

}  // namespace
}  // namespace tessera
