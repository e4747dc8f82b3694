#include "protocol/army.hpp"

#include <map>

#include "protocol/text.hpp"

namespace tessera {

void number_namesakes(std::vector<Unit>& units) {
  std::map<std::string, int> uses;
  for (const Unit& unit : units) ++uses[folded(unit.name)];
  std::map<std::string, int> last_number;
  for (Unit& unit : units) {
    const std::string key = folded(unit.name);
    if (uses[key] == 1) continue;
    std::string numbered;
    do {
      numbered = unit.name + ' ' + std::to_string(++last_number[key]);
    } while (!uses.emplace(folded(numbered), 1).second);
    unit.name = numbered;
  }
}

}  // namespace tessera
