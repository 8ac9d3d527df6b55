#pragma once

// Splits periodic ash into objects and names them as apgsearch does, so that codes and counts are
// Catagolue's. docs/identify.md has the steps. Any rule that has_objects() will do, on the
// unbounded plane.

#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/shape.hpp"

namespace swarlife::inline analysis {

struct Ash {
  std::vector<PlacedShape> objects;
  std::vector<CellRows> restless;   ///< The clusters that did not return to their shape.
  std::int64_t longest_period = 1;  ///< Of a cluster. The window was too short if this exceeds it.
};

/// Remembers every cluster that it has seen, so common ash costs one look-up. Keep one for each
/// thread. `parity` is that of the cells' generation, and matters only under B0.
class Separator {
 public:
  /// The memory of clusters is emptied whenever it passes `cache_bytes`.
  explicit Separator(const Rule& rule, std::size_t cache_bytes = std::size_t{8} << 20);

  /// Cells that come within twice the range of each other in the next `window` generations form a
  /// cluster. Each gets `patience` generations to return to its shape, less if it explodes.
  [[nodiscard]] Ash separate(const CellRows& cells, int parity, std::int64_t window,
                             std::int64_t patience);

  /// The same for one cluster, whose objects are added to `ash`. False if it is restless.
  bool add_cluster(CellRows cluster, int parity, std::int64_t patience, Ash& ash);

  [[nodiscard]] const RowStepper& stepper() const { return stepper_; }

 private:
  struct Known {
    std::int64_t period = 0;    ///< 0 if none was found,
    std::int64_t patience = 0;  ///< in this many generations.
    std::vector<PlacedShape> objects{};
  };

  const Known& known(const CellRows& cluster, int parity, std::int64_t patience);
  Known study(const CellRows& cluster, int parity, std::int64_t patience);

  RowStepper stepper_;
  std::array<std::unordered_map<CellRows, Known, CellRows::Hash>, 2> known_;  // By parity.
  std::size_t bytes_ = 0;
  std::size_t cache_bytes_;
};

}  // namespace swarlife::inline analysis
