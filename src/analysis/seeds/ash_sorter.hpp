#pragma once

// Names the ash of a plot. Nearly all of it is islands: small objects of period 1 or 2 that touch
// nothing, and run alone just as they do in company. Each is cut out as two words, one for each
// phase, which are the key to what the separator once said of it. Only the rest, with the islands
// near it, goes to the separator.

#include <cstdint>
#include <vector>

#include "analysis/seeds/plots.hpp"
#include "analysis/separator.hpp"

namespace swarlife::inline analysis {

class AshSorter {
 public:
  explicit AshSorter(Separator& separator);

  /// Adds the objects, if the plot is proven to hold only still lifes and oscillators whose
  /// periods are at most `period`. `touched` is what Plot::list_touched() gave.
  [[nodiscard]] bool sort(const Plots& plots, const Plot& plot, std::span<const Bands> touched,
                          std::int64_t period, std::vector<PlacedShape>& objects);

 private:
  /// 8x8 cells. Bit 8y + x is the cell (x, y), and the first live one is (3, 0).
  struct Phases {
    std::uint64_t even = 0;
    std::uint64_t odd = 0;

    bool operator==(const Phases&) const = default;
  };

  struct Verdict {
    Phases cells;
    PlacedShape object;  // Without a shape if the cells are not one object.
  };

  struct Island {
    int x;
    int y;
    std::uint64_t even;
    std::uint64_t envelope;
    PlacedShape object;
  };

  void spread_out(const Plots& plots, const Plot& plot, std::span<const Bands> touched);
  void note_unsteady(const Glance& seen, int x, int y);
  void cut_islands(int first_row, int end_row);
  void note_close_islands();
  void cut_island(int x, int y);
  const PlacedShape& object_of(const Phases& cells);
  bool separate_near_trouble(const Plot& plot, std::int64_t margin, std::int64_t window,
                             std::int64_t period, std::vector<PlacedShape>& objects);
  bool separate(const CellRows& cells, std::int64_t window, std::int64_t period,
                std::span<Island> others, std::vector<PlacedShape>& objects);

  Separator& separator_;
  std::vector<Verdict> verdicts_;
  Pages rows_;                             // Each row has its even cells, then its odd ones.
  std::vector<std::uint64_t> row_strips_;  // For each row, the strips that have cells.
  std::vector<Island> islands_;
  std::vector<CellBox> trouble_;  // Around all that is not an island of a known kind.
};

}  // namespace swarlife::inline analysis
