// One sample in Prometheus's text format.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace tessera::net {

// By Prometheus's convention a counter's name ends in "_total", and anything else is a gauge.
template <class Number>
std::string metric(std::string_view name, std::string_view help, Number value) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n{0} {3}\n", name, help,
                     name.ends_with("_total") ? "counter" : "gauge", value);
}

}  // namespace tessera::net
