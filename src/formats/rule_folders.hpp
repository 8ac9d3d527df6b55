#pragma once

// Where rule files are looked for on this machine.

#include <cstdint>
#include <string>
#include <vector>

#include "rule/spelling.hpp"

namespace swarlife {

/// `folders`, those of SWARLIFE_RULE_PATH, the user's folder in Golly and Golly's own, in that
/// order. A `memory` of 0 is half of what the process may use.
RuleSearch search_of_folders(const std::vector<std::string>& folders, std::uint64_t memory);

}  // namespace swarlife
