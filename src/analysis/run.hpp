#pragma once

#include <cstdint>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "analysis/watch.hpp"

namespace swarlife::inline analysis {

/// A population modulo a 61-bit prime, which is all that comparing them needs.
std::int64_t residue_of(const BigInt& population);

/// Whether the cells are few and near enough to list, and to work on within `bytes`.
bool fits_in_rows(const Universe& universe, const BigInt& population, double bytes);

CellRows rows_of(const Universe& universe);

/// One pattern's run, which can go back to any earlier time. Times count from its start.
class Run {
 public:
  /// `universe` holds `start` at generation `parity`, which is 0 or 1. The patterns kept on the way
  /// take at most `bytes`.
  Run(Universe& universe, Pattern start, int parity, Watch& watch, double bytes);

  [[nodiscard]] const Universe& universe() const { return universe_; }
  [[nodiscard]] std::int64_t time() const { return time_; }
  [[nodiscard]] int parity() const { return static_cast<int>((first_parity_ + time_) % 2); }
  [[nodiscard]] const BigInt& population() const { return population_; }

  void advance(std::int64_t generations);

  /// Forwards or backwards.
  void go_to(std::int64_t time);

  /// Keeps the present cells, so that times from here on are quick to return to.
  void keep();

 private:
  struct Kept {
    std::int64_t time;
    Pattern pattern;
  };

  Universe& universe_;
  int first_parity_;
  Watch& watch_;
  double bytes_;
  std::int64_t time_ = 0;
  BigInt population_;
  std::vector<Kept> kept_;  // In order of time.
  double kept_bytes_ = 0;
};

}  // namespace swarlife::inline analysis
