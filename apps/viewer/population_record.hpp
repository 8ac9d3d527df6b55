#pragma once

#include <span>
#include <vector>

#include "swarlife/bigint.hpp"

namespace swarlife::viewer {

/// The populations on the way to a generation, in a few hundred samples. It keeps the highest and
/// the lowest of each stretch, and knows where generations went by uncounted.
class PopulationRecord {
 public:
  struct Sample {
    BigInt generation;
    BigInt population;
    bool follows_gap;  ///< Some generation since the sample before was not counted.
  };

  /// The generation is the last one again, whose sample is then replaced, or a later one.
  void add(const BigInt& generation, const BigInt& population);

  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  [[nodiscard]] double bytes() const;

 private:
  void thin_out();

  std::vector<Sample> samples_;
};

}  // namespace swarlife::viewer
