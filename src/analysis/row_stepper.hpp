#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "rule/table.hpp"

namespace swarlife::inline analysis {

/// Runs a CellRows on the unbounded plane. It needs no preparation, and no cell ever sleeps.
class RowStepper {
 public:
  explicit RowStepper(const Rule& rule);

  /// For even and odd generations. Both must keep empty space empty.
  RowStepper(const std::array<Table, 2>& tables, bool alternates);

  /// Called before each generation of many cells. It may throw, to end the work.
  using Pause = std::function<void()>;
  void set_pause(Pause pause) { pause_ = std::move(pause); }

  /// `parity` is that of the generation in `cells`.
  void step(const CellRows& cells, int parity, CellRows& next) const;

  [[nodiscard]] CellRows after(const CellRows& cells, int parity, std::int64_t generations) const;

  [[nodiscard]] const Table& table(int parity) const { return tables_[parity & 1]; }
  [[nodiscard]] bool is_life() const { return is_life_; }

  /// Whether odd generations are unlike even ones, so that only an even number is a period.
  [[nodiscard]] bool alternates() const { return alternates_; }

  /// The rotations and reflections that the rule does not notice.
  [[nodiscard]] const std::vector<Orientation>& symmetries() const { return symmetries_; }

 private:
  std::array<Table, 2> tables_;
  bool alternates_;
  bool is_life_;
  Pause pause_;
  std::vector<Orientation> symmetries_{Orientation::identity};
};

/// Which indices of a Table occur among the cells, empty space included.
Table neighbourhoods_in(const CellRows& cells);

/// The next generation of the inner 62 cells of a row.
std::uint64_t next_by_table(const Table& table, std::uint64_t above, std::uint64_t row,
                            std::uint64_t below);

}  // namespace swarlife::inline analysis
