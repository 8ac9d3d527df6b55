#pragma once

// The tables for vectors take longer to make than a short run lasts, and finding a good order for
// the levels far longer. So, as with circuits, each step is taken once it would have paid for
// itself.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "kernel/bytes.hpp"
#include "kernel/kernel.hpp"
#include "rule/tables/diagram.hpp"

namespace swarlife {

/// None if the diagram has too many nodes.
std::optional<VectorDiagram> vectorised(const Diagram& diagram, bool has_permutes = false);

/// `rule` is a Diagram or a RuleDefinition.
void ask_one_by_one(const auto& rule, const Patch& patch) {
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; ++x) {
      patch.next[y * patch.next_pitch + x] =
          rule.next({patch.cells + y * patch.pitch + x, patch.pitch});
    }
  }
}

/// Takes patches through a diagram, which must outlive it. Any number of threads may do so.
class DiagramWalker {
 public:
  DiagramWalker(const Diagram& diagram, const ByteKernel& kernel, Evaluation evaluation,
                std::shared_ptr<Tuning> tuning);

  [[nodiscard]] const Diagram& diagram() const { return diagram_; }

  /// Roughly, in seconds.
  [[nodiscard]] double cell_cost() const;

  void walk(const Patch& patch) const;

 private:
  void tune(std::size_t stage) const;

  const Diagram& diagram_;
  ByteKernel kernel_;
  std::shared_ptr<Tuning> tuning_;
  // In the diagram's own order, and in a better one. Threads may still use both.
  mutable std::array<std::optional<VectorDiagram>, TuningStages::last> made_;
  mutable std::atomic<const VectorDiagram*> best_{nullptr};
  mutable std::atomic<std::int64_t> cells_{0};
  mutable TuningStages stages_;
};

}  // namespace swarlife
