#pragma once

// The `x = 3, y = 3, rule = B3/S23` line of an RLE file.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace swarlife {

struct RleHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// The parts of one line of a header, as they were written.
struct HeaderLine {
  std::optional<std::string_view> width;
  std::optional<std::string_view> height;
  std::optional<std::string_view> rule;
  /// Words that follow the rule and are no part of it.
  std::string_view after_rule;
  std::string_view cells;
  /// Whether there is anything but keys, values and cells.
  bool has_remark = false;
};

/// Whether the line starts with `x =`, `y =` or `rule =`.
bool starts_rle_header(std::string_view line);

/// Where `x = 3, y =` starts inside a line, or npos.
std::size_t find_rle_header(std::string_view line);

/// Takes any text.
HeaderLine split_rle_header(std::string_view line);

/// The value of `x` or `y`. As in Golly, one that is missing or negative is 0. Throws Error.
std::int64_t header_size(std::string_view value, std::string_view key);

/// Whether the text, up to any `!`, is made like the cells of an RLE with any number of states.
bool could_be_runs(std::string_view text);

/// Whether the text starts a two-state RLE without a header. `bob` and bare numbers do not.
bool looks_like_rle_data(std::string_view text);

/// The same for runs of any states. Words can look so too, so it counts only under such a rule.
bool looks_like_state_runs(std::string_view text);

/// The lines of `#N Glider #C Small. x = 3, y = 3 bo$2bo$3o!`, before they were run together.
std::vector<std::string> lines_run_together(std::string_view text);

}  // namespace swarlife
