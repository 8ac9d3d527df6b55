#include "cli/frame_names.hpp"

#include <algorithm>

#include "cli/command.hpp"
#include "support/text.hpp"

namespace swarlife::cli {

std::optional<FrameNames> FrameNames::parse(const std::string& name) {
  FrameNames names;
  bool has_place = false;
  for (std::string_view rest = name; !rest.empty();) {
    std::string_view field = rest.substr(1);
    const std::string_view digits = take_digits(field);
    // As in `my%20dog.rle`, a width without the leading zero is more likely part of a name.
    const bool is_width = digits.empty() || (digits[0] == '0' && digits.size() <= 3);
    if (rest[0] == '%' && is_width && field.starts_with('d')) {
      if (has_place) throw UsageError("--output: give one %d for the generation, not several");
      has_place = true;
      names.least_digits_ = digits.empty() ? 0 : std::stoul(std::string(digits));
      rest = field.substr(1);
    } else {
      (has_place ? names.after_ : names.before_) += rest[0];
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
    }
  }
  return has_place ? std::optional(names) : std::nullopt;
}

std::string FrameNames::of(const BigInt& generation) const {
  const std::string number = generation.get_str();
  const std::string zeros(least_digits_ - std::min(least_digits_, number.size()), '0');
  return before_ + zeros + number + after_;
}

}  // namespace swarlife::cli
