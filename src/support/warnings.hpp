#pragma once

#include <memory>
#include <set>
#include <string>
#include <utility>

#include "swarlife/io.hpp"

namespace swarlife {

/// Passes on each distinct warning the first time only. Its copies share that memory.
inline WarningHandler each_once(WarningHandler warn) {
  return [warn = std::move(warn),
          given = std::make_shared<std::set<std::string>>()](const std::string& warning) {
    if (warn && given->insert(warning).second) warn(warning);
  };
}

}  // namespace swarlife
