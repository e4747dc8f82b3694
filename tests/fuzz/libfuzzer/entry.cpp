// Hands libFuzzer's inputs to the target that --target=NAME picks. libFuzzer ignores flags with two dashes.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "tests/fuzz/targets/targets.hpp"

namespace {
const tessera::fuzz::Target* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  for (const auto& target : tessera::fuzz::targets) {
    for (int i = 1; i < *argc; ++i) {
      if ((*argv)[i] == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::cerr << "Give --target=NAME, where NAME is a folder of tests/fuzz/seeds.\n";
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
