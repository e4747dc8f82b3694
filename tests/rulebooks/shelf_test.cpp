// The rulebooks that a server offers.
#include "server/rulebooks/shelf.hpp"

#include <doctest/doctest.h>

using namespace tessera;

TEST_CASE("the shelf holds meg, adlg and open") {
  const rulebooks::Shelf shelf;
  CHECK(shelf.editions().size() == 3);
  CHECK(shelf.find("meg", "")->rulebook->effects.size() == 31);
  CHECK(shelf.find("adlg", "")->rulebook->effects.size() == 31);
  CHECK_FALSE(shelf.find("open", "")->rulebook->has_armies);
}
