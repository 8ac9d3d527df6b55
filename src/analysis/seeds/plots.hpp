#pragma once

// The cells of the seeds that one thread runs side by side. kernel/windows.hpp has the layout.

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "kernel/windows.hpp"
#include "os/pages.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// The plots are looked at so often. In between, activity must not be able to leave them.
constexpr int inspection_interval = 32;

/// Some of 64 bands of a strip.
struct Bands {
  int strip = 0;
  int first_band = 0;
  std::uint64_t bits = 0;

  [[nodiscard]] CellBox box() const;
};

CellBox hull_of(std::span<const Bands> parts);

/// Earlier cells of a plot, as they lay in memory. Copying them so costs next to nothing.
struct PlotCopy {
  std::vector<Bands> touched;
  std::vector<std::uint32_t> rows;  ///< By layer, then by `touched`, then by a band's four rows.
  std::size_t size = 0;             ///< So many of them are in use.

  [[nodiscard]] std::int64_t population(int layers) const;
};

/// One seed's part of the plane. Its top-left cell is (0, 0), and it shows an even generation.
class Plot {
 public:
  /// The most cells that one call of row() spans.
  static constexpr int row_span = 2 * strip_width;

  Plot(Strips& strips, std::size_t first_word, int strip_count);

  [[nodiscard]] CellBox box() const;

  /// What is alive has to be inside this at each inspection.
  [[nodiscard]] const CellBox& fence() const { return fence_; }

  /// Where cells were changing at the last Plots::list_active(). With none, the cells repeat every
  /// four generations.
  [[nodiscard]] std::span<const Bands> active() const { return active_; }

  [[nodiscard]] std::uint32_t strip_row(int strip, int y) const { return *word_at(strip, y); }

  /// Bit i is set unless the cell (x + i, y) is 0.
  [[nodiscard]] std::uint64_t row(int x, int y) const {
    const std::uint32_t* word = word_at(x / strip_width, y);
    const int skipped = x % strip_width;
    return (word[0] | std::uint64_t{word[bands_]} << strip_width) >> skipped |
           std::uint64_t{word[2 * bands_]} << (row_span - skipped);
  }

  /// Sets dead cells to a state, or clears those that are in it. wake() must follow.
  void flip(const CellRows& cells, Cell move);
  void wake(const CellBox& box);

  /// Whether no cell is alive in the box, which is first widened to whole bands.
  [[nodiscard]] bool is_clear(const CellBox& box) const;

  [[nodiscard]] CellRows cells_in(const CellBox& box) const;

  void copy_to(PlotCopy& copy) const;
  [[nodiscard]] CellRows cells_of(const PlotCopy& copy) const;
  [[nodiscard]] int layers() const { return layers_; }

  /// The bands that have ever been active, in order.
  void list_touched(std::vector<Bands>& touched) const;

  /// `touched` is what list_touched() gave.
  void clear(std::span<const Bands> touched);

 private:
  friend class Plots;

  [[nodiscard]] std::uint32_t* word_at(int strip, int y) const {
    return strips_->plane(0, y & 3) + 64 * first_word_ + strip * bands_ + (y >> 2);
  }

  void include_strips(int first, int last);

  template <class Visit>
  bool for_each_word(const CellBox& box, Visit visit) const;

  Strips* strips_;
  std::size_t first_word_;
  int strip_count_;
  std::ptrdiff_t bands_;  // Of a strip.
  int layers_;
  CellBox fence_;
  int first_strip_;  // No band outside these has been touched, or can be before the next
                     // inspection.
  int last_strip_ = -1;
  std::vector<Bands> active_;
};

class Plots {
 public:
  struct Size {
    int plots;
    int strips;       // Of a plot; odd.
    int strip_words;  // A plot has 256 times as many rows; odd.
  };

  /// The rule has_table().
  Plots(const PreparedRule& rule, Size size);

  static std::size_t bytes_for(const Rule& rule, Size size);
  Plots(const Plots&) = delete;
  Plots& operator=(const Plots&) = delete;

  [[nodiscard]] std::span<Plot> plots() { return plots_; }

  /// By a multiple of 4.
  void advance(std::int64_t generations);

  void list_active();

  /// The number of Bands that list_active() would give.
  [[nodiscard]] std::size_t active_count() const { return strips_.due[0].count; }

  /// Of the window that starts at a band of a strip.
  void glance(const Plot& plot, int strip, int band, Glance& seen) const;

 private:
  Kernel kernel_;
  Programs programs_;
  WindowFunctions functions_;
  std::uint32_t plot_words_;  // Of due bits.
  Pages memory_;
  Strips strips_;
  std::vector<Plot> plots_;
};

}  // namespace swarlife::inline analysis
