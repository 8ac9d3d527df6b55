#pragma once

#include <span>
#include <string_view>

namespace swarlife {

struct CommonName {
  std::string_view apgcode;
  std::string_view name;
  std::string_view seed{};  ///< Where the code holds no cells, a small pattern that becomes it.
};

/// The commonest objects of Life and some famous ones, as LifeWiki calls them. A code holds an
/// object's cells and period, so the name serves in any rule that has it.
std::span<const CommonName> common_names();

}  // namespace swarlife
