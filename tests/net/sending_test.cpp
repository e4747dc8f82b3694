// Compression is checked with Beast's inflater here, and with Node's zlib in every end-to-end test.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <random>

#include "server/net/deflater.hpp"
#include "server/net/fair_queue.hpp"

namespace tessera::net {
namespace {

class Receiver {
 public:
  std::string read(std::string payload) {
    payload.append("\0\0\xff\xff", 4);
    std::string text(Deflater::longest_message + 1, '\0');
    boost::beast::zlib::z_params progress{payload.data(), payload.size(), 0, text.data(), text.size()};
    boost::system::error_code error;
    stream_.write(progress, boost::beast::zlib::Flush::sync, error);
    REQUIRE_MESSAGE(!error, error.message());
    REQUIRE(progress.avail_in == 0);
    return text.substr(0, progress.total_out);
  }

 private:
  boost::beast::zlib::inflate_stream stream_;
};

std::string random_member(std::mt19937& random) {
  std::string member = std::array{",\"", "{\"", ",{\""}[random() % 3];
  const std::size_t length = random() % 20 == 0 ? random() % 700 : random() % 12;
  const bool any_bytes = random() % 4 == 0;
  for (std::size_t i = 0; i < length; ++i)
    member += any_bytes ? static_cast<char>(random()) : "a,{\""[random() % 4];
  return member;
}

std::string view_with(const std::string& name, const std::string& secret) {
  return R"({"plans":{"items":[")" + secret + R"("],"units":[{"name":"Velites"},{"name":")" + secret +
         R"(","type":"foot"}]},"reports":[{"id":1},{"name":")" + name + R"(","text":")" + name + R"("}]})";
}

}  // namespace

TEST_CASE("any run of messages, each a change to the last, comes out as it went in") {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Deflater::Memory memory;
    Deflater deflater(memory);
    Receiver receiver;
    std::vector<std::string> members(seed * seed * 12);
    for (std::string& member : members) member = random_member(random);
    for (int round = 0; round < 15; ++round) {
      for (std::size_t changes = random() % 20; changes > 0; --changes) {
        members[random() % members.size()] =
            random() % 2 == 0 ? random_member(random) : members[random() % members.size()];
      }
      std::string message;
      for (const std::string& member : members) message += member;
      message.resize(std::min<std::size_t>(message.size(), Deflater::longest_message - random() % 3));
      const bool has_view = random() % 4 != 0;
      const auto payload = deflater.deflate(message, has_view ? random() % message.size() : message.size());
      REQUIRE((payload || !has_view));
      if (payload) REQUIRE(receiver.read(*payload) == message);
    }
  }
}

TEST_CASE("a repeat of any length comes out whole, and is small") {
  for (std::size_t length = 0; length < 800; ++length) {
    Deflater::Memory memory;
    Deflater deflater(memory);
    Receiver receiver;
    const std::string message = R"({"a":1,"b":")" + std::string(length, 'x') + R"("})";
    REQUIRE(receiver.read(deflater.deflate(message, 0).value()) == message);
    const std::string again = deflater.deflate(message, 0).value();
    REQUIRE(receiver.read(again) == message);
    REQUIRE(again.size() < 20);
  }
}

TEST_CASE("a view that was forgotten and recalled gives the same bytes as one that was kept") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Deflater::Memory ample;
    Deflater::Memory none{0};
    Deflater keeping(ample);
    Deflater forgetting(none);
    std::vector<std::string> members(std::size_t{seed} * 10);
    for (std::string& member : members) member = random_member(random);
    std::string view;
    for (int round = 0; round < 30; ++round) {
      REQUIRE(forgetting.has_forgotten() == (round > 0));
      forgetting.recall(view);
      members[random() % members.size()] = random_member(random);
      members[random() % members.size()] +=
          std::array{"1", "]", ",", "{", "\"", R"(,"time":")"}[random() % 6];
      view.clear();
      for (const std::string& member : members) view += member;
      const std::string entries = random_member(random);
      REQUIRE(forgetting.deflate(entries + view, entries.size()).value() ==
              keeping.deflate(entries + view, entries.size()).value());
      ample.trim();
      none.trim();
      REQUIRE(none.bytes == 0);
      REQUIRE(!keeping.has_forgotten());
    }
  }
}

TEST_CASE("the view that was sent longest ago is forgotten first, and a closed socket's at once") {
  const std::string view = view_with("Ben", "ambush");
  Deflater::Memory memory;
  {
    Deflater first(memory);
    Deflater second(memory);
    for (Deflater* each : {&first, &second, &first}) each->deflate(view, 0);
    memory.most_bytes = memory.bytes - 1;
    memory.trim();
    CHECK(!first.has_forgotten());
    CHECK(second.has_forgotten());
    second.recall({});
    CHECK(!second.has_forgotten());
  }
  CHECK(memory.bytes == 0);
}

TEST_CASE("the size of a message does not say how near an opponent's words came to a secret") {
  const std::string secret = "ambush in the wood";
  const auto sizes_with = [&](const std::string& guess) {
    Deflater::Memory memory;
    Deflater deflater(memory);
    std::vector<std::size_t> sizes;
    for (const std::string& name : {std::string("Ben"), guess})
      sizes.push_back(deflater.deflate(view_with(name, secret), 0).value().size());
    sizes.push_back(Deflater(memory).deflate(view_with(guess, secret), 0).value().size());
    return sizes;
  };
  for (std::size_t right = 1; right < secret.size(); ++right) {
    CAPTURE(right);
    CHECK(sizes_with(secret.substr(0, right) + std::string(secret.size() - right, '?')) ==
          sizes_with(std::string(secret.size(), '?')));
  }
}

TEST_CASE("addresses take turns, and each keeps its order") {
  FairQueue<char> queue;
  for (const char item : {'a', 'b', 'c'}) queue.push("first", item);
  for (const char item : {'1', '2'}) queue.push("second", item);
  std::string served(1, queue.pop());
  queue.push("third", '!');
  while (!queue.empty()) served += queue.pop();
  CHECK(served == "a1b!2c");
}

}  // namespace tessera::net
