#include "formats/parity.hpp"

#include <fmt/core.h>

#include "rule/families/phases.hpp"
#include "rule/spelling.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/placement.hpp"

namespace swarlife {
namespace {

bool is_in_phase(const BigInt& x, const BigInt& y, const Document& document) {
  return starts_tile(document.rule, {x.get_si(), y.get_si()}, is_odd(document.generation));
}

bool lies_on_grid(const Box& box, const Grid& grid) {
  return contains(fitted_to_grid(box, grid), box);
}

}  // namespace

Box box_in_phase(Box box, const Document& document) {
  if (!document.rule.has_parity()) return box;
  for (const Cell more : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    Box wider{box.x - more.x, box.y - more.y, box.width + more.x, box.height + more.y};
    // Golly would cut off as much on the other side of the grid.
    const bool is_safe =
        !RuleAccess::is_known_to_golly(document.rule) || lies_on_grid(wider, document.rule.grid());
    if (is_safe && is_in_phase(wider.x, wider.y, document)) return wider;
  }
  return box;
}

Cell move_into_phase(const Box& box, bool is_placed, const Document& document) {
  const Rule& rule = document.rule;
  const bool goes_by_coordinates = rule.cell_shape() == CellShape::triangle &&
                                   (is_placed || RuleAccess::is_known_to_golly(rule));
  if (goes_by_coordinates || is_in_phase(box.x, box.y, document)) return {};
  const bool may_stick_out = !lies_on_grid(box, rule.grid());
  for (const std::int64_t dy : {0, -1, 1}) {
    for (const std::int64_t dx : {0, -1, 1}) {
      const Box moved = translated(box, dx, dy);
      if (is_in_phase(moved.x, moved.y, document) &&
          (may_stick_out || lies_on_grid(moved, rule.grid())))
        return {dx, dy};
    }
  }
  throw Error(
      "the pattern fills its grid, so it cannot be moved to where its corner has the parity that "
      "the rule starts with");
}

Rule rule_in_turn(const Document& document) {
  const std::string& text = document.rule.text();
  const std::size_t bar = text.find('|');
  if (bar == std::string::npos || !is_odd(document.generation)) return document.rule;
  const std::size_t end = std::min(text.find(':'), text.size());
  return Rule::parse(fmt::format("{}|{}{}", text.substr(bar + 1, end - bar - 1),
                                 text.substr(0, bar), text.substr(end)));
}

}  // namespace swarlife
