#include "analysis/object_code.hpp"

#include <algorithm>
#include <utility>

#include "formats/apgcode.hpp"

namespace swarlife::inline analysis {

std::string object_code(const RowStepper& stepper, CellRows cells, int parity, std::int64_t period,
                        bool moves, const CodeLimits& limits) {
  const bool is_still = period == 1 && !moves;
  const char* const letter = moves ? "q" : "p";
  const std::string kind =
      is_still ? "s" + std::to_string(cells.population()) : letter + std::to_string(period);
  std::vector<Pattern> phases;
  CellRows next;
  for (std::int64_t phase = 0; phase < period; ++phase, parity ^= 1) {
    const CellBox room = grown(cells.box(), 1);
    if (room.width <= limits.area / room.height && (parity == 0 || !stepper.alternates())) {
      phases.push_back(Pattern::from_cells(cells.cells()));
    }
    stepper.step(cells, parity, next);
    std::swap(cells, next);
  }
  const std::string best = phases.empty() ? "" : canonical_apgcode_body(phases);
  return best.empty() || best.size() > limits.length ? "ov_" + kind : "x" + kind + "_" + best;
}

}  // namespace swarlife::inline analysis
