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
  std::string best;
  CellRows next;
  for (std::int64_t phase = 0; phase < period; ++phase, parity ^= 1) {
    const CellBox box = cells.box();
    const CellBox room = grown(box, 1);
    if (room.width <= limits.area / room.height && (parity == 0 || !stepper.alternates())) {
      const std::vector<Cell> list = cells.cells();
      for (const Orientation orientation : stepper.symmetries()) {
        std::string body = apgcode_body(list, box, orientation);
        if (is_better_apgcode_body(body, best)) best = std::move(body);
      }
    }
    stepper.step(cells, parity, next);
    std::swap(cells, next);
  }
  return best.empty() || best.size() > limits.length ? "ov_" + kind : "x" + kind + "_" + best;
}

}  // namespace swarlife::inline analysis
