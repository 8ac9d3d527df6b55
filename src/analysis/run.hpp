#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/watch.hpp"
#include "analysis/workshop.hpp"

namespace swarlife::inline analysis {

/// A population modulo a 61-bit prime, which is all that comparing them needs.
std::int64_t residue_of(const BigInt& population);

CellRows rows_of(const Pattern& pattern);

/// One pattern's run, which can go back to any earlier time. Times count from its start.
///
/// Most seeds are over in less time than it takes to load a universe and look at it a few times. So
/// a seed stays in rows until it grows, lasts, or is asked for as a universe.
class Run {
 public:
  /// `parity` is that of the first generation.
  Run(Workshop& workshop, const Pattern& start, int parity, Watch& watch);

  [[nodiscard]] std::int64_t time() const { return time_; }
  [[nodiscard]] int parity() const { return static_cast<int>((first_parity_ + time_) % 2); }
  [[nodiscard]] const BigInt& population() const { return population_; }
  [[nodiscard]] Box box() const;
  [[nodiscard]] bool is_in_rows() const { return rows_.has_value(); }

  /// It follows the run until that goes back.
  const Universe& universe();

  /// Whether the cells are few and near enough to list, and to work on within `bytes`.
  [[nodiscard]] bool fits_in_rows(double bytes) const;
  [[nodiscard]] CellRows rows() const;

  void advance(std::int64_t generations);

  /// Forwards or backwards.
  void go_to(std::int64_t time);

  /// Keeps the present cells, so that times from here on are quick to return to.
  void keep();

 private:
  template <typename Cells>
  struct Kept {
    std::int64_t time;
    Cells cells;
  };

  void keep_rows(const Leaper::Words& rows);
  void load(const Pattern& pattern);
  void advance_rows(Leaper::Words& rows, std::int64_t generations);

  Workshop& workshop_;
  Watch& watch_;
  int first_parity_;
  std::int64_t time_ = 0;
  BigInt population_;
  std::optional<Leaper::Words> rows_;  // The cells, unless the universe has them.
  Universe* universe_ = nullptr;

  // Both in order of time. One of them has the start.
  std::vector<Kept<RowSpan>> kept_rows_;  // Their places in kept_words_.
  std::vector<Kept<Pattern>> kept_;
  Leaper::Words kept_words_;
  double kept_bytes_ = 0;
};

}  // namespace swarlife::inline analysis
