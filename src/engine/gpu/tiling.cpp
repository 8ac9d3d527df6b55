#include "engine/gpu/tiling.hpp"

#include <algorithm>
#include <cmath>

#include "support/numbers.hpp"

namespace swarlife::gpu {
namespace {

constexpr int warps_at_once = 4;  // On a multiprocessor.

}  // namespace

double seconds_for_a_generation(const Workload& work, const Tiling& tiling) {
  constexpr double launch = 2.5e-6;
  constexpr double load_and_store = 1e-6;
  constexpr double meeting = 50e-9;
  constexpr double instruction = 1.05e-9;
  constexpr double for_edges = 14;   // Instructions a generation.
  constexpr double for_memory = 24;  // Instructions a word and pass.
  const std::int64_t tiles =
      ceil_div(work.words, Tiling::own_words) * ceil_div(work.rows, tiling.own_rows(tiling.depth));
  const double words = 2.0 * tiling.lines;
  const double instructions =
      tiling.depth * (words * (work.gates_for_a_cell + 1) + for_edges) + words * for_memory;
  const double tile = load_and_store + tiling.depth * meeting +
                      instructions * instruction * tiling.warps / warps_at_once;
  return (launch + static_cast<double>(ceil_div(tiles, work.multiprocessors)) * tile) /
         tiling.depth;
}

Tiling fastest_tiling(const Workload& work) {
  // A thread has 128 registers, and a generation's code should fit the instruction cache.
  constexpr double most_gates = 800;
  const int most_lines =
      static_cast<int>(std::clamp(most_gates / work.gates_for_a_cell, 8.0, 40.0));
  Tiling best;
  double least = HUGE_VAL;
  for (int lines = 2; lines <= most_lines; lines += 2) {
    for (int warps = 2 * warps_at_once; warps <= Tiling::most_warps; warps += warps_at_once) {
      for (int depth = 8; depth <= std::min(word_cells, lines * warps - 1); depth += 8) {
        const double seconds = seconds_for_a_generation(work, {lines, warps, depth});
        if (seconds < least) best = {lines, warps, depth};
        least = std::min(least, seconds);
      }
    }
  }
  return best;
}

}  // namespace swarlife::gpu
