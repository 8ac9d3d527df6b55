#pragma once

#include <cstddef>
#include <vector>

#include "kernel/bytes.hpp"

namespace swarlife {

class LabelledCounts;

/// Steps a patch of labelled cells by counts over vectors. It takes the labels off, counts the
/// patch for each phase that occurs in it, and gives each cell the result and label of its own.
class PhaseCounter {
 public:
  PhaseCounter(const LabelledCounts& rule, const ByteKernel& kernel);

  [[nodiscard]] double cell_cost() const;
  [[nodiscard]] std::size_t scratch_bytes(int width, int height) const;
  void step(const Patch& patch, std::byte* scratch) const;

 private:
  /// Where the parts of the scratch memory start, behind the unlabelled cells.
  struct Layout {
    std::ptrdiff_t pitch;
    std::size_t other_next;
    std::size_t counting;
  };

  [[nodiscard]] Layout layout_for(int width, int height) const;

  /// That of the patch's first cell; -1 if there is no cell in range to tell it.
  [[nodiscard]] int first_phase(const Patch& patch) const;

  const LabelledCounts& rule_;
  ByteKernel kernel_;
  int range_;
  std::vector<CountPlan> plans_;  // For each phase.
};

}  // namespace swarlife
