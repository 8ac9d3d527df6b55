#include "analysis/grid_ash.hpp"

#include <algorithm>
#include <utility>

namespace swarlife::inline analysis {
namespace {

CellBox box_of(const Grid& grid) {
  constexpr std::int64_t endless = std::int64_t{1} << 60;
  const std::int64_t width = grid.width == 0 ? endless : grid.width;
  const std::int64_t height = grid.height == 0 ? endless : grid.height;
  return {-(width / 2), -(height / 2), width, height};
}

/// The cells of a torus with the copies that surround them, as far as `area`.
CellRows unrolled(const Grid& torus, const CellRows& cells, const CellBox& area) {
  CellRows all;
  for (int down = -2; down <= 2; ++down) {
    for (int across = -2; across <= 2; ++across) {
      const Cell move{across * torus.width - down * torus.shift_x,
                      down * torus.height - across * torus.shift_y};
      all = all | cells.cropped(translated(area, -move)).moved(move);
    }
  }
  return all;
}

}  // namespace

std::optional<Forecast> objects_on_grid(Separator& separator, const Grid& grid,
                                        const CellRows& cells, int parity, std::int64_t period,
                                        std::int64_t patience) {
  constexpr std::int64_t longest_window = 120;
  const bool is_torus = grid.kind == Grid::Kind::torus;
  const CellBox board = box_of(grid);
  const CellBox area =
      is_torus ? grown(board, std::min({board.width, board.height, longest_window})) : board;
  // A longer window would let each ship's trail join up the ash that it passes.
  for (const std::int64_t window : {std::int64_t{4}, std::min(longest_window, patience)}) {
    Ash ash =
        separator.separate(is_torus ? unrolled(grid, cells, area) : cells, parity, window, window);
    std::erase_if(ash.objects, [&](const PlacedShape& object) {
      const CellBox extent = object.extent();
      const bool touches_edge = grid.kind == Grid::Kind::plane ? !contains(area, extent)
                                                               : !contains(area, grown(extent, 1));
      return !contains(board, object.corner.x, object.corner.y) || touches_edge ||
             period % object.shape->period != 0 ||
             (!is_torus && ((object.shape->move.x != 0 && grid.width != 0) ||
                            (object.shape->move.y != 0 && grid.height != 0)));
    });
    Forecast forecast(separator.stepper(), std::move(ash.objects));
    if (forecast.population_at(0) == cells.population()) return forecast;
  }
  return std::nullopt;
}

}  // namespace swarlife::inline analysis
