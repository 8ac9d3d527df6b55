#include "analysis/irregular.hpp"

#include <algorithm>

#include "analysis/emission.hpp"

namespace swarlife::inline analysis {
namespace {

/// A side has moved out once it is so far from the start, and a gun's own workings stay nearer.
constexpr std::int64_t far_out = 256;

/// The front is so deep. Chaos may follow close behind it.
constexpr std::int64_t depth_of_front = 6;

/// It must recur so often in a row, with a period of up to that of most Corderships.
constexpr std::int64_t turns_of_front = 4;
constexpr std::int64_t longest_front_period = 96;

/// So much of a side, watched so long, shows whether its front is an engine or a ship.
constexpr std::int64_t depth_of_engine = 96;
constexpr std::int64_t engine_window = 32;

/// One of the four sides of a box.
struct Side {
  Cell outward;

  /// Where that side is, counted outward.
  [[nodiscard]] std::int64_t place_in(const CellBox& box) const {
    return outward.x + outward.y > 0 ? outward.x * end_x(box) + outward.y * end_y(box)
                                     : outward.x * box.x + outward.y * box.y;
  }

  /// The part of the box within `depth` of that side.
  [[nodiscard]] CellBox slab_of(const CellBox& box, std::int64_t depth) const {
    const Cell move{outward.x * std::max<std::int64_t>(box.width - depth, 0),
                    outward.y * std::max<std::int64_t>(box.height - depth, 0)};
    return intersection(box, translated(box, move));
  }

  [[nodiscard]] CellRows cells_of(const CellRows& cells, std::int64_t depth) const {
    return cells.cropped(slab_of(cells.box(), depth));
  }
};

std::optional<Cycle> cycle_of_front(RuleTools& tools, Watch& watch, const CellRows& cells,
                                    int parity, Side side) {
  constexpr std::int64_t generations = turns_of_front * longest_front_period;
  // What lies further back cannot catch up in that time.
  const std::int64_t depth = depth_of_front + generations * tools.rule().range();
  Universe& universe = tools.side_universe(side.cells_of(cells, depth).pattern(), parity);
  std::vector<CellRows> fronts{side.cells_of(cells, depth_of_front)};
  for (std::int64_t time = 1; time <= generations; ++time) {
    watch.advance(universe, 1);
    const std::optional<CellBox> box = to_cell_box(universe.bounding_box().value_or(Box{}));
    fronts.push_back(rows_of(
        universe.pattern().cropped(to_box(side.slab_of(box.value_or(CellBox{}), depth_of_front)))));
    const std::int64_t period = time / turns_of_front;
    if (time % turns_of_front != 0 || (tools.rule().alternates() && period % 2 != 0)) continue;
    const std::optional<Cell> move = fronts[0].move_to(fronts[period]);
    bool holds = move && move->x * side.outward.x + move->y * side.outward.y > 0;
    for (std::int64_t earlier = 1; holds && earlier + period <= time; ++earlier) {
      holds = fronts[earlier].move_to(fronts[earlier + period]) == move;
    }
    if (holds) return Cycle{period, *move};
  }
  return std::nullopt;
}

/// Whether all beyond the start flies with the front, and some of that has left only lately.
bool is_stream(RuleTools& tools, Watch& watch, const CellRows& cells, int parity, Side side,
               std::int64_t distance, const Cycle& cycle) {
  const CellRows beyond = side.cells_of(cells, distance - far_out);
  if (beyond == side.cells_of(cells, distance * 2 / 3)) return false;
  Universe& universe = tools.side_universe(cells.pattern(), parity);
  watch.advance(universe, cycle.period);
  return recurs(cells, rows_of(universe.pattern()), side.slab_of(cells.box(), distance - far_out),
                cycle.move);
}

bool is_engine(Separator& separator, const CellRows& cells, int parity, Side side) {
  const Ash ash = separator.separate(side.cells_of(cells, depth_of_engine), parity, engine_window,
                                     longest_front_period);
  const CellBox front = side.slab_of(cells.box(), depth_of_front);
  return std::ranges::any_of(
      ash.restless, [&](const CellRows& cluster) { return overlap(cluster.box(), front); });
}

}  // namespace

std::optional<Cycle> find_irregular_emitter(RuleTools& tools, Watch& watch, const CellRows& cells,
                                            int parity, const CellBox& start) {
  std::optional<Cycle> engine;
  int streams = 0;
  int others = 0;
  for (const Side side : {Side{{1, 0}}, Side{{0, 1}}, Side{{-1, 0}}, Side{{0, -1}}}) {
    const std::int64_t distance = side.place_in(cells.box()) - side.place_in(start);
    if (distance < 4 * far_out) continue;
    const std::optional<Cycle> cycle = cycle_of_front(tools, watch, cells, parity, side);
    if (cycle && is_stream(tools, watch, cells, parity, side, distance, *cycle)) {
      ++streams;
      continue;
    }
    ++others;
    if (!is_engine(tools.separator(), cells, parity, side)) continue;
    // Chaos at a side, or engines that go different ways, make no puffer.
    if (!cycle || (engine && !engine->has_velocity_of(*cycle))) return std::nullopt;
    engine = cycle;
  }
  if (streams > 0 && others == 0 && !cells.cropped(start).empty()) return Cycle{};
  return engine;
}

}  // namespace swarlife::inline analysis
