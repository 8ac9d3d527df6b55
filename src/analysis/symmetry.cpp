#include "analysis/symmetry.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "rule/ranges/range_rule.hpp"
#include "rule/tables/diagram.hpp"

namespace swarlife::inline analysis {
namespace {

/// Trying so many neighbourhoods of a table takes some milliseconds for each symmetry.
constexpr double most_neighbourhoods_to_try = 1 << 17;

std::vector<Symmetry> square_symmetries() {
  std::vector<Symmetry> all;
  for (const Orientation way : all_orientations) all.push_back(Symmetry::of(way));
  return all;
}

std::vector<Symmetry> hexagonal_symmetries() {
  using enum Orientation;
  std::vector<Symmetry> all;
  for (const Orientation way : {identity, rot180, swap_xy, swap_xy_flip}) {
    all.push_back(Symmetry::of(way));
    for (int turn = 1; turn < 3; ++turn) {
      all.push_back({hexagonal_third(all.back().east), hexagonal_third(all.back().south)});
    }
  }
  return all;
}

bool keeps_weights(const Weights& weights, const Symmetry& symmetry) {
  const CellBox square = grown(CellBox{0, 0, 1, 1}, weights.range);
  for (int y = -weights.range; y <= weights.range; ++y) {
    for (int x = -weights.range; x <= weights.range; ++x) {
      const Cell image = symmetry(Cell{x, y});
      const int weight = contains(square, image.x, image.y)
                             ? weights.at(static_cast<int>(image.x), static_cast<int>(image.y))
                             : 0;
      if (weight != weights.at(x, y)) return false;
    }
  }
  return true;
}

/// Tries every way to fill the cells that `next` reads.
bool keeps_outcomes(const std::vector<Cell>& cells, int states, const Symmetry& symmetry,
                    const std::function<int(Neighbourhood)>& next) {
  const auto has_image = [&](Cell cell) { return std::ranges::count(cells, symmetry(cell)) != 0; };
  if (!std::ranges::all_of(cells, has_image) ||
      std::pow(states, cells.size()) > most_neighbourhoods_to_try) {
    return false;
  }
  std::array<std::uint8_t, 9> plain{};
  std::array<std::uint8_t, 9> turned{};
  const auto place = [](Cell cell) { return 4 + 3 * cell.y + cell.x; };
  for (std::size_t digit = 0; digit < cells.size();) {
    const int state = (plain[place(cells[digit])] + 1) % states;
    plain[place(cells[digit])] = turned[place(symmetry(cells[digit]))] =
        static_cast<std::uint8_t>(state);
    digit = state == 0 ? digit + 1 : 0;
    if (digit == 0 && next({&plain[4], 3}) != next({&turned[4], 3})) return false;
  }
  return true;
}

bool keeps_tables(const std::array<Table, 2>& tables, const Symmetry& symmetry) {
  std::vector<Cell> cells;
  for (int place = 0; place < 9; ++place) {
    const unsigned bit = neighbour_bit(place % 3 - 1, place / 3 - 1);
    bool matters = false;
    for (unsigned index = 0; index < Table().size() && !matters; ++index) {
      matters =
          tables[0][index] != tables[0][index ^ bit] || tables[1][index] != tables[1][index ^ bit];
    }
    if (matters) cells.push_back({place % 3 - 1, place / 3 - 1});
  }
  return keeps_outcomes(cells, 2, symmetry, [&](Neighbourhood around) {
    unsigned index = 0;
    for (int place = 0; place < 9; ++place) index = 2 * index + around.centre[place - 4];
    return (tables[0][index] ? 1 : 0) + (tables[1][index] ? 2 : 0);
  });
}

std::function<bool(const Symmetry&)> symmetry_test(const Rule& rule) {
  const RuleDefinition* const definition = RuleAccess::definition(rule).get();
  if (rule.family() == Rule::Family::larger_than_life) {
    return std::bind_front(keeps_weights, static_cast<const RangeRule*>(definition)->weights());
  }
  if (rule.family() != Rule::Family::table)
    return std::bind_front(keeps_tables, stepping_tables(rule));
  const Diagram& diagram = static_cast<const TableRule*>(definition)->diagram();
  std::vector<Cell> cells;
  for (const DiagramLevel& level : diagram.levels) cells.push_back({level.cell.dx, level.cell.dy});
  return [cells, &diagram](const Symmetry& symmetry) {
    return keeps_outcomes(cells, diagram.states, symmetry,
                          [&](Neighbourhood around) { return diagram.next(around); });
  };
}

}  // namespace

CellRows Symmetry::operator()(const CellRows& cells) const {
  std::vector<CellState> list = cells.cell_states();
  std::ranges::transform(list, list.begin(), *this);
  return CellRows::from_states(list);
}

std::vector<Symmetry> symmetries_of(const Rule& rule) {
  if (rule.is_isotropic()) return square_symmetries();
  const std::function<bool(const Symmetry&)> holds = symmetry_test(rule);
  const auto those_that_hold = [&](std::vector<Symmetry> all) {
    all.erase(std::remove_if(all.begin() + 1, all.end(), std::not_fn(holds)), all.end());
    return all;
  };
  std::vector<Symmetry> square = those_that_hold(square_symmetries());
  if (square.size() == all_orientations.size()) return square;
  const std::vector<Symmetry> hexagonal = those_that_hold(hexagonal_symmetries());
  return hexagonal.size() > square.size() ? hexagonal : square;
}

}  // namespace swarlife::inline analysis
