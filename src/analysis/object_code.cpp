#include "analysis/object_code.hpp"

#include <algorithm>
#include <utility>

#include "formats/apgcode.hpp"

namespace swarlife::inline analysis {
namespace {

std::vector<CellState> cells_with_layers(const CellRows& cells, const Rule& rule) {
  std::vector<CellState> list = cells.cell_states();
  if (cells.has_more_states()) {
    for (CellState& cell : list) cell.state = apgcode_layers_of(cell.state, rule);
  }
  return list;
}

}  // namespace

std::string object_code(const RowStepper& stepper, CellRows cells, int parity, std::int64_t period,
                        bool moves, const CodeLimits& limits, Symmetry* chosen) {
  const bool is_still = period == 1 && !moves;
  const char* const letter = moves ? "q" : "p";
  const std::string kind =
      is_still ? "s" + std::to_string(cells.population()) : letter + std::to_string(period);
  std::string best;
  CellRows next;
  std::vector<CellState> turned;
  for (std::int64_t phase = 0; phase < period; ++phase, parity ^= 1) {
    const CellBox room = grown(cells.box(), 1);
    if (room.width <= limits.area / room.height && (parity == 0 || !stepper.alternates())) {
      const std::vector<CellState> list = cells_with_layers(cells, stepper.rule());
      turned.resize(list.size());
      for (const Symmetry& symmetry : stepper.symmetries()) {
        std::ranges::transform(list, turned.begin(), symmetry);
        std::string body = layered_apgcode_body(turned);
        if (!is_better_apgcode_body(body, best)) continue;
        best = std::move(body);
        if (chosen != nullptr) *chosen = symmetry;
      }
    }
    stepper.step(cells, parity, next);
    std::swap(cells, next);
  }
  return best.empty() || best.size() > limits.length ? "ov_" + kind : "x" + kind + "_" + best;
}

}  // namespace swarlife::inline analysis
