#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "kernel/narrow.hpp"
#include "rule/table.hpp"

namespace swarlife::inline analysis {

/// Runs a CellRows on the unbounded plane. It needs no preparation, and no cell ever sleeps.
class RowStepper {
 public:
  /// `instruction_set` is one of instruction_sets(), or empty for the best.
  explicit RowStepper(const Rule& rule, std::string_view instruction_set = {});

  /// For even and odd generations. Both must keep empty space empty.
  RowStepper(const std::array<Table, 2>& tables, bool alternates);

  /// `parity` is that of the generation in `cells`.
  void step(const CellRows& cells, int parity, CellRows& next) const;

  /// For a few cells this is several times as fast as step(), most of all for whole leaps.
  static constexpr int generations_at_once = 12;
  [[nodiscard]] CellRows after(const CellRows& cells, int parity, std::int64_t generations) const;

  [[nodiscard]] const Table& table(int parity) const { return tables_[parity & 1]; }

  /// Whether odd generations are unlike even ones, so that only an even number is a period.
  [[nodiscard]] bool alternates() const { return alternates_; }

  /// The rotations and reflections that the rule does not notice.
  [[nodiscard]] const std::vector<Orientation>& symmetries() const { return symmetries_; }

 private:
  std::array<Table, 2> tables_;
  bool alternates_;
  bool is_life_;
  NarrowKernel life_kernel_ = nullptr;
  std::vector<Orientation> symmetries_{Orientation::identity};
};

/// Which indices of a Table occur among the cells, empty space included.
Table neighbourhoods_in(const CellRows& cells);

/// The index in a Table of the same neighbourhood, turned or mirrored.
unsigned oriented_neighbourhood(unsigned index, Orientation orientation);

}  // namespace swarlife::inline analysis
