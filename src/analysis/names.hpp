#pragma once

#include <span>
#include <string_view>

namespace swarlife::inline analysis {

struct CommonName {
  std::string_view apgcode;
  std::string_view name;
};

/// The commonest objects of Life and some famous ones, as LifeWiki calls them. A code holds an
/// object's cells and period, so the name serves in any rule that has it.
std::span<const CommonName> common_names();

/// "beehive" for xs6_696; empty if it has none.
std::string_view common_name(std::string_view apgcode);

}  // namespace swarlife::inline analysis
