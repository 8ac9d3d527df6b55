#pragma once

#include <rapidcheck.h>

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// The plainest model of a pattern: its cells as (y, x), in order.
using Model = std::set<std::pair<std::int64_t, std::int64_t>>;

inline std::int64_t within(std::int64_t reach) {
  return *rc::gen::resize(100, rc::gen::inRange(-reach, reach + 1));
}

inline std::vector<Cell> any_cells() {
  const std::int64_t reach = *rc::gen::element<std::int64_t>(3, 40, 300, std::int64_t{1} << 58);
  std::vector<Cell> cells(20 + within(20));
  for (Cell& cell : cells) cell = {within(reach), within(reach)};
  return cells;
}

inline Model model_of(const std::vector<Cell>& cells) {
  Model model;
  for (const Cell cell : cells) model.emplace(cell.y, cell.x);
  return model;
}

}  // namespace swarlife
