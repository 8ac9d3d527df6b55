#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "swarlife/bigint.hpp"

namespace swarlife::cli {

/// File names such as `frame%04d.rle`, with a place for the generation.
class FrameNames {
 public:
  /// None if the name has neither `%d` nor `%0Nd`. Throws UsageError if it has several.
  static std::optional<FrameNames> parse(const std::string& name);

  [[nodiscard]] std::string of(const BigInt& generation) const;

 private:
  std::string before_;
  std::string after_;
  std::size_t least_digits_ = 0;
};

}  // namespace swarlife::cli
