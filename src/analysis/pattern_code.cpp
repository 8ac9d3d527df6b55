// The apgcode of a whole pattern, without the rest of an Identity. A code is given only up to a
// number of cells in all phases, so that many also show that there is none.

#include <algorithm>
#include <optional>

#include "analysis/anchor.hpp"
#include "analysis/object_code.hpp"
#include "analysis/shape.hpp"
#include "support/numbers.hpp"
#include "swarlife/apgcode.hpp"

namespace swarlife {
namespace {

/// Making one takes longer than naming a glider, so each thread keeps its latest.
const RowStepper& stepper_for_codes(const Rule& rule) {
  thread_local std::optional<RowStepper> stepper;
  if (!stepper || stepper->rule() != rule) stepper.emplace(rule);
  return *stepper;
}

}  // namespace

std::string apgcode_of(const Document& document) {
  const Subject subject(document);
  if (!has_objects(subject.rule)) return "";
  const BigInt population = subject.pattern.population();
  if (population == 0) return "xs0_0";
  if (population > most_cells_to_name) return "";
  if (is_bounded(subject.rule.grid())) {
    return identify(document, {.limit = std::min(most_cells_to_name / population.get_si(),
                                                 usual_identify_limit),
                               .with_cells = false})
        .apgcode;
  }
  const Box box = subject.pattern.bounding_box().value_or(Box{});
  if (std::max(box.width, box.height) > longest_side_to_name) return "";

  const RowStepper& stepper = stepper_for_codes(subject.rule);
  const CellRows first = rows_of(subject.pattern.under(subject.rule));
  const int parity = is_odd(document.generation) ? 1 : 0;
  const std::optional<Cycle> cycle =
      cycle_of(stepper, first, parity, most_cells_to_name, most_cells_to_name);
  return cycle ? object_code(stepper, first, parity, cycle->period, cycle->moves(), no_code_limits)
               : "";
}

}  // namespace swarlife
