#pragma once

#include <span>
#include <string_view>

#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

struct CommonName {
  std::string_view apgcode;
  std::string_view name;
};

/// The commonest objects of Life and some famous ones, as LifeWiki calls them. A code holds an
/// object's cells and period, so the name serves in any rule that has it.
std::span<const CommonName> common_names();

}  // namespace swarlife::inline analysis
