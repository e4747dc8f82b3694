// Copying games between stores: nothing is lost, and nothing is taken back.
#include "server/admin/copy.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "tests/support/places.hpp"

using namespace tessera::admin;
using namespace tessera::journal;
using namespace tessera::journal::test;

namespace {

struct TwoStores {
  InSqlite source;
  InSqlite target;
  std::unique_ptr<Store> from = source.open();
  std::unique_ptr<Store> to = target.open();
};

}  // namespace

TEST_CASE_FIXTURE(TwoStores,
                  "more games than a page, a game longer than a page and the rulebooks all arrive") {
  std::vector<Append> foundings;
  for (int n = 0; n < 2100; ++n) foundings.push_back({std::to_string(n), 1, n, "founded"});
  from->append(foundings);
  const Texts commits = fill(*from, "long", 2000);
  from->keep_rulebook("digest", "document");

  const Copied copied = copy_games(*from, *to);
  CHECK(copied.games == 2101);
  CHECK(copied.left_out.empty());
  CHECK(to->list("", 9999).size() == 2101);
  CHECK(to->read("long", 0, 9999) == commits);
  CHECK(to->heads(Texts{"1234"}).at(0).time == 1234);
  CHECK(to->rulebook("digest").value_or("") == "document");
}

TEST_CASE_FIXTURE(TwoStores,
                  "a game that is behind catches up, and one that is level or ahead is left alone") {
  const Texts behind = fill(*from, "behind", 5);
  fill(*to, "behind", 2);
  fill(*from, "level", 2);
  fill(*to, "level", 2);
  fill(*from, "ahead", 2);
  const Texts ahead = fill(*to, "ahead", 5);

  const Copied copied = copy_games(*from, *to);
  CHECK(copied.games == 1);
  CHECK(copied.already_there == 2);
  CHECK(to->read("behind", 0, 9) == behind);
  CHECK(to->read("ahead", 0, 9) == ahead);
}

TEST_CASE_FIXTURE(TwoStores,
                  "a forked game and a damaged one are named and left out, and the rest are copied") {
  fill(*from, "damaged", 3);
  source.tamper("UPDATE commits SET bytes = 'x' WHERE sequence = 3");
  fill(*from, "forked", 3);
  append(*to, "forked", 1, "another beginning");
  const Texts sound = fill(*from, "sound", 3);

  const Copied copied = copy_games(*from, *to);
  REQUIRE(copied.left_out.size() == 2);
  CHECK(copied.left_out[0].starts_with("damaged: "));
  CHECK(copied.left_out[1].starts_with("forked: "));
  CHECK(to->read("damaged", 0, 9).empty());
  CHECK(to->read("forked", 0, 9) == Texts{"another beginning"});
  CHECK(to->read("sound", 0, 9) == sound);
}

TEST_CASE_FIXTURE(TwoStores, "a backup that fails leaves no file") {
  const Folder folder;
  fill(*from, "a", 1);
  source.tamper("DROP TABLE rulebooks");
  CHECK_THROWS_AS(back_up(*from, folder.path() + "/backup.db"), StoreError);
  CHECK(std::filesystem::is_empty(folder.path()));
}
