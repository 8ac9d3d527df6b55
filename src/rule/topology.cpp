#include "rule/topology.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

std::int64_t wrapped(std::int64_t value, std::int64_t side) {
  return side == 0 ? value : floor_mod(value, side);
}

/// -1 before the side's start, 1 past its end, 0 within it.
int overshoot(std::int64_t value, std::int64_t side) {
  if (side == 0) return 0;
  return static_cast<int>(value >= side) - static_cast<int>(value < 0);
}

}  // namespace

std::optional<Cell> joined_cell(const Grid& grid, Cell cell) {
  const auto [u, v] = cell;
  const std::int64_t w = grid.width;
  const std::int64_t h = grid.height;
  const int across = overshoot(u, w);
  const int down = overshoot(v, h);
  if (across == 0 && down == 0) return cell;
  const Cell nearest{std::min(std::max<std::int64_t>(u, 0), w - 1),
                     std::min(std::max<std::int64_t>(v, 0), h - 1)};
  switch (grid.kind) {
    case Grid::Kind::torus:
      return Cell{wrapped(u + down * grid.shift_x, w), wrapped(v + across * grid.shift_y, h)};
    case Grid::Kind::klein_bottle:
      if (grid.twisted_sides) {
        return Cell{wrapped(u, w), wrapped(across != 0 ? h - 1 - grid.shift_y - v : v, h)};
      }
      return Cell{wrapped(down != 0 ? w - 1 - grid.shift_x - u : u, w), wrapped(v, h)};
    case Grid::Kind::cross_surface:
      if (across != 0 && down != 0) return nearest;
      return down != 0 ? Cell{w - 1 - u, wrapped(v, h)} : Cell{wrapped(u, w), h - 1 - v};
    case Grid::Kind::sphere:
      if (across != 0 && down != 0) return nearest;
      return Cell{nearest.y, nearest.x};
    default:
      return std::nullopt;
  }
}

}  // namespace swarlife
