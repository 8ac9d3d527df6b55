#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "analysis/history.hpp"
#include "analysis/watch.hpp"

namespace swarlife::inline analysis {

/// A population modulo a 61-bit prime, which is all that comparing them needs.
std::int64_t residue_of(const BigInt& population);

/// One pattern's run on the engines, which can go back to any earlier time. Times count from its
/// start.
class Run {
 public:
  /// `universe` holds `start`, at generation 0 or 1. Earlier times are kept in `history_bytes`.
  Run(Universe& universe, const Pattern& start, Watch& watch, double history_bytes);

  [[nodiscard]] std::int64_t time() const { return time_; }
  [[nodiscard]] int parity() const { return static_cast<int>((first_parity_ + time_) % 2); }
  [[nodiscard]] const BigInt& population() const;
  [[nodiscard]] Box box() const { return universe_.bounding_box().value_or(Box{}); }
  [[nodiscard]] const Samples& samples() const { return samples_; }

  [[nodiscard]] const Universe& universe() const { return universe_; }

  /// Whether the cells are few and near enough to list, and to work on within `bytes`.
  [[nodiscard]] bool fits_in_rows(double bytes) const;
  [[nodiscard]] CellRows rows() const { return rows_of(universe_.pattern()); }

  void advance(std::int64_t generations);

  /// Forwards or backwards.
  void go_to(std::int64_t time);

  /// Adds the present population to the samples. No later time has one.
  void sample();

  /// Keeps the present cells, so that times from here on are quick to return to.
  void keep();

 private:
  struct Kept {
    std::int64_t time;
    Pattern cells;
  };

  Universe& universe_;
  Watch& watch_;
  double history_bytes_;
  int first_parity_;
  std::int64_t time_ = 0;
  mutable std::optional<BigInt> population_;  // Counted when first needed.
  Samples samples_;

  std::vector<Kept> kept_;  // In order of time, from the start on.
  double kept_bytes_ = 0;
};

}  // namespace swarlife::inline analysis
