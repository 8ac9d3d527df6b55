#pragma once

// The `x = 3, y = 3, rule = B3/S23` line of an RLE file.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace swarlife {

struct RleHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// Whether the line starts with `x =`, `y =` or `rule =`.
bool starts_rle_header(std::string_view line);

/// Where `x = 3, y =` starts inside a line, or npos.
std::size_t find_rle_header(std::string_view line);

/// Removes the keys and values from the line, which leaves any cells that follow them.
/// Returns the rule if there is one.
std::optional<std::string_view> take_rle_header(std::string_view& line, RleHeader& header);

}  // namespace swarlife
