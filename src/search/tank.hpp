#pragma once

// The cells of the soups that one thread runs side by side. kernel/windows.hpp has the layout.

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "kernel/windows.hpp"
#include "os/pages.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

/// The plots are looked at so often. In between, activity must not be able to leave them.
constexpr int inspection_interval = 32;

/// Up to 64 bands of a strip, in and around which cells are changing.
struct Stir {
  int strip = 0;
  int first_band = 0;
  std::uint64_t bands = 0;

  [[nodiscard]] CellBox box() const;
};

CellBox hull_of(std::span<const Stir> stirs);

/// One soup's part of a tank. Its top-left cell is (0, 0), and it shows an even generation.
class Plot {
 public:
  /// The most cells that one call of row() or flip() spans.
  static constexpr int row_span = 2 * strip_width;

  Plot(Strips& strips, std::size_t first_word, int strip_count);

  [[nodiscard]] CellBox box() const;

  /// What is alive has to be inside this at each inspection.
  [[nodiscard]] const CellBox& fence() const { return fence_; }

  /// The middle of a strip, and of a word of due bits.
  [[nodiscard]] Cell centre() const;

  /// As of the tank's last list_stirs(). With none, the cells repeat every four generations.
  [[nodiscard]] std::span<const Stir> stirs() const { return stirs_; }

  [[nodiscard]] std::uint32_t strip_row(int strip, int y) const { return *word_at(strip, y); }

  /// Bit i is the cell (x + i, y).
  [[nodiscard]] std::uint64_t row(int x, int y) const {
    const std::uint32_t* word = word_at(x / strip_width, y);
    const int skipped = x % strip_width;
    return (word[0] | std::uint64_t{word[bands_]} << strip_width) >> skipped |
           std::uint64_t{word[2 * bands_]} << (row_span - skipped);
  }

  /// Inverts cells. wake() must follow.
  void flip(int x, int y, std::uint64_t bits);
  void wake(const CellBox& box);

  /// Whether no cell is alive in the box, which is first widened to whole bands.
  [[nodiscard]] bool is_clear(const CellBox& box) const;

  [[nodiscard]] CellRows cells_in(const CellBox& box) const;

  /// The bands that have ever stirred, in order.
  void list_touched(std::vector<Stir>& touched) const;

  /// `touched` is what list_touched() gave.
  void clear(std::span<const Stir> touched);

 private:
  friend class Tank;

  [[nodiscard]] std::uint32_t* word_at(int strip, int y) const {
    return strips_->plane(0, y & 3) + 64 * first_word_ + strip * bands_ + (y >> 2);
  }

  template <class Visit>
  bool for_each_word(int first_strip, int last_strip, int first_band, int last_band,
                     Visit visit) const;

  Strips* strips_;
  std::size_t first_word_;
  int strip_count_;
  std::ptrdiff_t bands_;  // Of a strip.
  CellBox fence_;
  std::vector<Stir> stirs_;
};

class Tank {
 public:
  struct Size {
    int plots;
    int strips;       // Of a plot; odd.
    int strip_words;  // A plot has 256 times as many rows; odd.
  };

  Tank(const PreparedRule& rule, Size size);
  Tank(const Tank&) = delete;
  Tank& operator=(const Tank&) = delete;

  [[nodiscard]] std::span<Plot> plots() { return plots_; }

  /// By a multiple of 4.
  void advance(std::int64_t generations);

  void list_stirs();

  /// Of the window that starts at a band of a strip.
  void glance(const Plot& plot, int strip, int band, Glance& seen) const;

 private:
  Kernel kernel_;
  Programs programs_;
  WindowFunctions functions_;
  int plot_shift_;  // A plot has 2^shift words of due bits.
  Pages memory_;
  Strips strips_;
  std::vector<Plot> plots_;
};

}  // namespace swarlife
