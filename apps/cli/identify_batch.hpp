#pragma once

#include <string>
#include <vector>

#include "swarlife/identify.hpp"

namespace swarlife::cli {

/// Reports on every pattern of every source, in order. A source is what PATTERN may be, and a file
/// or `-` may hold many patterns. Returns the exit status.
int identify_batch(const std::vector<std::string>& sources, ReadOptions reading,
                   IdentifyOptions options, bool as_json);

}  // namespace swarlife::cli
