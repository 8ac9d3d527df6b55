#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/identify.hpp"

namespace swarlife::inline analysis {

/// "still-life", as programs read it.
std::string_view name_of(Identity::Kind kind);

/// The canonical apgcode, if the pattern repeats just so on the unbounded plane and is not huge.
std::optional<std::string> apgcode_of(const Document& document, const Identity& identity);

/// For people: what the pattern is, then a line for each further fact.
std::vector<std::string> describe(const Document& document, const Identity& identity);

}  // namespace swarlife::inline analysis
