#pragma once

// Names the ash of a plot. Nearly all of it is islands: small objects of period 1 or 2 that touch
// nothing, and run alone just as they do in company. Each is cut out as two words, one for each
// phase, which are the key to what the separator once said of it. Only the rest, with the islands
// near it, goes to the separator.

#include <cstdint>
#include <vector>

#include "analysis/separator.hpp"
#include "search/tally.hpp"
#include "search/tank.hpp"

namespace swarlife {

class Sieve {
 public:
  Sieve(Separator& separator, SoupTally& tally);

  /// Adds the objects, if the plot is proven to hold only still lifes and oscillators whose
  /// periods are at most `period`. `touched` is what Plot::list_touched() gave.
  [[nodiscard]] bool sift(const Tank& tank, const Plot& plot, std::span<const Stir> touched,
                          std::int64_t period, std::vector<KindId>& objects);

 private:
  /// 8x8 cells. Bit 8y + x is the cell (x, y), and the first live one is (3, 0).
  struct Phases {
    std::uint64_t even = 0;
    std::uint64_t odd = 0;

    bool operator==(const Phases&) const = default;
  };

  struct Verdict {
    Phases cells;
    KindId kind = 0;
  };

  struct Island {
    int x;
    int y;
    std::uint64_t even;
    std::uint64_t envelope;
    KindId kind;
  };

  void spread_out(const Tank& tank, const Plot& plot, std::span<const Stir> touched);
  void note_unsteady(const Glance& seen, int x, int y);
  void cut_islands(int first_row, int end_row);
  void cut_island(int x, int y);
  KindId island_kind(const Phases& cells);
  bool separate_near_trouble(std::int64_t margin, std::int64_t window, std::int64_t period,
                             std::vector<KindId>& objects);
  bool separate(const CellRows& cells, std::int64_t window, std::int64_t period,
                std::span<const Island> others, std::vector<KindId>& objects);

  Separator& separator_;
  SoupTally& tally_;
  std::vector<Verdict> verdicts_;
  std::vector<std::uint8_t> rows_;         // Each row has its even cells, then its odd ones.
  std::vector<std::uint64_t> row_strips_;  // For each row, the strips that have cells.
  std::vector<Island> islands_;
  std::vector<CellBox> trouble_;  // Around all that is not an island of a known kind.
};

}  // namespace swarlife
