// Everything that the command line and the environment can say.
#pragma once

#include <string>
#include <vector>

#include "server/app/settings.hpp"
#include "server/net/settings.hpp"

namespace tessera::server {

struct Options {
  net::Settings net;
  app::Settings app;
  std::string data = "data";
  std::string database;
  std::vector<std::string> house_rules;  // Files or folders.
  std::string log_level = "info";
};

}  // namespace tessera::server
