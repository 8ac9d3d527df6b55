#pragma once

#include <span>
#include <string_view>

namespace swarlife {

/// A well-known pattern of B3/S23 that can be named in place of a file.
struct BuiltinPattern {
  std::string_view name;
  std::string_view description;
  std::string_view rle;
};

std::span<const BuiltinPattern> builtin_patterns();

/// Case, blanks, hyphens and underscores in the name do not matter. Null if there is none.
const BuiltinPattern* find_builtin(std::string_view name);

}  // namespace swarlife
