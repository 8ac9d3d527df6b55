#include "swarlife/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "experiments/phases.hpp"
#include "pattern/components.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr int longest_part_period = 1024;

constexpr auto cell_order = [](const CellState& a, const CellState& b) {
  return std::tie(a.y, a.x, a.state) < std::tie(b.y, b.x, b.state);
};

struct ListOrder {
  bool operator()(const CellList& a, const CellList& b) const {
    return std::ranges::lexicographical_compare(a, b, cell_order);
  }
};

/// A pattern as parts that would each repeat if they were alone, and the cells left over.
class PeriodicParts {
 public:
  struct Part {
    CellList cells;
    const Period* cycle;  ///< Of the cells with their anchor at (0, 0).
  };

  explicit PeriodicParts(const Document& document)
      : box_(even_cornered(document.pattern.bounding_box().value_or(Box{}))),
        generation_(document.generation),
        universe_({}, document.rule.without_grid(), 0, {.threads = 1}) {
    // An oscillator's cells may lie this far apart: the pentadecathlon's halves do by 7.
    constexpr int widest_gap = 32;
    const int range = document.rule.range();
    const Pattern cells = document.pattern.translated(-box_.x, -box_.y);
    for (CellList& cluster : components_of(listed_cells(cells, document.rule), 2 * range)) {
      if (!take(cluster) && !take_touching_sets(cluster, range)) keep(cluster);
    }
    for (int gap = 4; gap <= widest_gap && !rest_.empty(); gap *= 2) {
      regroup(std::int64_t{gap} * range, false);
      if (!rest_.empty()) regroup(std::int64_t{gap} * range, true);
    }
    std::ranges::sort(parts_, ListOrder(), &Part::cells);
  }

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] bool has_rest() const { return !rest_.empty(); }

  /// Where it lies in the document, `generations` on.
  [[nodiscard]] Pattern after(const Part& part, const BigInt& generations) const {
    const auto& [phases, displacement] = *part.cycle;
    const BigInt periods = floor_div(generations, std::ssize(phases));
    return phases[(generations - periods * phases.size()).get_si()].translated(
        box_.x + anchor_of(part.cells).x + periods * displacement.x,
        box_.y + anchor_of(part.cells).y + periods * displacement.y);
  }

 private:
  /// Moving by it keeps every rule's parity.
  static Cell anchor_of(const CellList& cells) { return {cells[0].x & ~1, cells[0].y & ~1}; }

  const Period* cycle_for(const CellList& cells) {
    stop_point();
    CellList shape;
    append_moved(shape, cells, -anchor_of(cells));
    auto known = cycles_.find(shape);
    if (known == cycles_.end()) {
      std::optional<Period> cycle =
          period_of(universe_, Pattern::from_cell_states(shape), generation_, longest_part_period);
      known = cycles_.emplace(std::move(shape), std::move(cycle)).first;
    }
    return known->second ? &*known->second : nullptr;
  }

  bool take(CellList& cells) {
    const Period* const cycle = cycle_for(cells);
    if (cycle != nullptr) parts_.push_back({std::move(cells), cycle});
    return cycle != nullptr;
  }

  void keep(const CellList& cells) { rest_.insert(rest_.end(), cells.begin(), cells.end()); }

  /// For ships that are about to collide.
  bool take_touching_sets(const CellList& cluster, int range) {
    std::vector<CellList> sets = components_of(cluster, range);
    return std::ranges::all_of(sets, [&](const CellList& set) { return cycle_for(set); }) &&
           std::ranges::all_of(sets, [&](CellList& set) { return take(set); });
  }

  /// Tries what is left in larger clusters. A shuttle repeats only with the still lifes beside it.
  void regroup(std::int64_t distance, bool with_still_parts) {
    CellList cells = std::exchange(rest_, {});
    std::ranges::sort(cells, cell_order);
    const CellList loose = cells;
    for (const Part& part : parts_) {
      if (with_still_parts && part.cycle->displacement == Cell{})
        append_moved(cells, part.cells, {});
    }
    std::ranges::sort(cells, cell_order);
    CellList taken;
    for (CellList& cluster : components_of(cells, distance)) {
      CellList own;
      std::ranges::copy_if(cluster, std::back_inserter(own), [&](const CellState& cell) {
        return std::ranges::binary_search(loose, cell, cell_order);
      });
      if (own.empty() || cycle_for(cluster) == nullptr) {
        keep(own);
        continue;
      }
      std::erase_if(parts_, [&](const Part& part) {
        return std::ranges::binary_search(cluster, part.cells[0], cell_order);
      });
      take(cluster);
    }
  }

  Box box_;
  BigInt generation_;
  Universe universe_;
  std::map<CellList, std::optional<Period>, ListOrder> cycles_;
  std::vector<Part> parts_;
  CellList rest_;
};

std::string compass_point(Cell way) {
  const std::string across = way.x == 0 ? "" : way.x > 0 ? "E" : "W";
  const std::string down = way.y == 0 ? "" : way.y > 0 ? "S" : "N";
  if (way.x == 0 || way.y == 0 || std::abs(way.x) == std::abs(way.y)) return down + across;
  return (std::abs(way.x) > std::abs(way.y) ? across : down) + down + across;
}

/// All of a FlyingShip that does not depend on its place.
FlyingShip kind_of_ship(const Period& cycle, const Document& document) {
  std::vector<CellList> shapes;
  for (const Pattern& phase : cycle.phases) {
    shapes.push_back(listed_cells(at_origin(phase), document.rule));
  }
  const auto first = std::ranges::min_element(shapes, [](const CellList& a, const CellList& b) {
    return a.size() != b.size() ? a.size() < b.size() : ListOrder()(a, b);
  });
  const Document alone{cycle.phases[0], document.rule.without_grid(), document.generation};
  return {.cells = {},
          .apgcode = identify(alone, {.with_cells = false}).apgcode,
          .motion = {cycle.phases.size(), cycle.displacement.x, cycle.displacement.y},
          .direction = compass_point(cycle.displacement),
          .lane = 0,
          .phase = floor_mod(shapes.begin() - first, std::ssize(shapes))};
}

Pattern advanced_by(const Document& document, const BigInt& generations) {
  Universe universe(document.pattern, document.rule, document.generation);
  universe.advance(generations);
  return universe.pattern();
}

}  // namespace

SplitShips split_ships(const Document& document) {
  const PeriodicParts parts(document);
  std::map<const Period*, FlyingShip> kinds;
  SplitShips split;
  std::vector<Pattern> all;
  for (const PeriodicParts::Part& part : parts.parts()) {
    const auto [dx, dy] = part.cycle->displacement;
    if (dx == 0 && dy == 0) continue;
    if (!kinds.contains(part.cycle)) kinds[part.cycle] = kind_of_ship(*part.cycle, document);
    FlyingShip& ship = split.ships.emplace_back(kinds[part.cycle]);
    ship.cells = all.emplace_back(parts.after(part, 0));
    const Box box = parts.after(part, -ship.phase).bounding_box().value();
    ship.lane = (dy * box.x - dx * box.y) / std::gcd(dx, dy);
  }
  split.rest = document.pattern - united(std::move(all));
  return split;
}

Document rewound(const Document& document, const BigInt& generations) {
  if (generations < 0) throw Error("the generations to rewind cannot be negative");
  Document before = document;
  before.generation = document.generation - generations;
  if (before.generation < 0)
    before.generation = document.rule.alternates() && before.generation.bit(0) ? 1 : 0;
  if (generations == 0) return before;

  const PeriodicParts parts(document);
  if (!parts.has_rest()) {
    std::vector<Pattern> earlier;
    for (const PeriodicParts::Part& part : parts.parts()) {
      earlier.push_back(parts.after(part, -generations));
    }
    before.pattern = united(std::move(earlier)).under(document.rule);
    if (advanced_by(before, generations) == document.pattern) return before;
  }
  if (const Identity whole = identify(document, {.with_cells = false}); whole.repeats()) {
    const auto& [period, dx, dy] = whole.motion;
    const BigInt periods = -((generations + period - 1) / period);
    before.pattern = advanced_by(document, -generations - periods * period)
                         .translated(periods * dx, periods * dy);
    if (advanced_by(before, generations) == document.pattern) return before;
  }
  throw Error(parts.has_rest()
                  ? "only a pattern whose parts all repeat can be rewound"
                  : fmt::format("cannot rewind by {}: the parts would have met since then",
                                with_commas(generations)));
}

std::vector<Match> find_all(const Pattern& pattern, const Document& part,
                            const MatchOptions& options) {
  std::vector<Pattern> phases{part.pattern};
  if (options.phases && !part.pattern.empty()) {
    Universe universe({}, part.rule.without_grid(), 0, {.threads = 1});
    if (auto cycle = period_of(universe, part.pattern, part.generation, longest_part_period))
      phases = cycle->phases;
  }
  std::vector<Match> matches;
  std::vector<std::pair<Pattern, Pattern>> tried;  // Each shape, and the corners where it lies.
  for (std::int64_t phase = 0; phase < std::ssize(phases); ++phase) {
    for (const Orientation orientation : all_orientations) {
      if (orientation != Orientation::identity && !options.orientations) break;
      const Pattern turned = phases[phase].oriented(orientation);
      const Box box = turned.bounding_box().value_or(Box{});
      auto same = std::ranges::find(tried, at_origin(turned), &std::pair<Pattern, Pattern>::first);
      // The mask need not share the part's symmetry.
      if (same != tried.end() && options.dead.empty()) continue;
      if (same == tried.end()) same = tried.emplace(same, at_origin(turned), Pattern());
      const Pattern places =
          find_masked(pattern, turned, options.margin, options.dead.oriented(orientation));
      const Pattern corners = places.translated(box.x, box.y) - same->second;
      same->second = same->second | corners;
      const Box around = corners.bounding_box().value_or(Box{});
      for (const Cell cell : corners.translated(-around.x, -around.y).cells()) {
        if (matches.size() == options.limit) return matches;
        const BigInt x = around.x + cell.x - box.x;
        const BigInt y = around.y + cell.y - box.y;
        matches.push_back({turned.translated(x, y), orientation, phase, x, y});
      }
    }
  }
  return matches;
}

}  // namespace swarlife
