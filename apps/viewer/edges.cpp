#include "viewer/edges.hpp"

#include <utility>

namespace swarlife::viewer {
namespace {

/// The join of a grid's top and bottom. That of its sides is the same with x and y swapped.
struct Join {
  bool is_of_sides;
  std::int64_t width;
  std::int64_t height;
  std::int64_t shift;
  bool is_twisted;

  /// The copy of the grid that holds row `y`: 0 for the grid itself, 1 for the one below it.
  [[nodiscard]] BigInt lap_of(const BigInt& y) const {
    const BigInt row = y + height / 2;
    return row >= 0 ? BigInt(row / height) : BigInt((row + 1) / height - 1);
  }

  [[nodiscard]] Piece crossed(const Piece& piece, const BigInt& laps) const {
    const Piece moved = piece.translated(0, -laps * height);
    if (!is_twisted) return moved.translated(laps * shift, 0);
    if (laps % 2 == 0) return moved;
    return moved.oriented(Orientation::flip_x).translated(width % 2 - 1 - shift, 0);
  }

  /// Into the frame in which this join is at the top and bottom, or back.
  [[nodiscard]] Piece facing(const Piece& piece) const {
    return is_of_sides ? piece.oriented(Orientation::swap_xy) : piece;
  }
};

/// A join that shifts comes first, because it may push cells over the other.
std::vector<Join> joins_of(const Grid& grid) {
  using Kind = Grid::Kind;
  const bool is_klein = grid.kind == Kind::klein_bottle;
  const bool is_cross = grid.kind == Kind::cross_surface;
  if (grid.kind != Kind::torus && !is_klein && !is_cross) return {};
  std::vector<Join> joins{
      {false, grid.width, grid.height, grid.shift_x, is_cross || (is_klein && !grid.twisted_sides)},
      {true, grid.height, grid.width, grid.shift_y, is_cross || (is_klein && grid.twisted_sides)}};
  if (grid.shift_y != 0) std::swap(joins[0], joins[1]);
  std::erase_if(joins, [](const Join& join) { return join.height == 0; });
  return joins;
}

}  // namespace

Piece Piece::translated(const BigInt& dx, const BigInt& dy) const {
  return {cells.translated(dx, dy), swarlife::translated(box, dx, dy)};
}

Piece Piece::oriented(Orientation orientation) const {
  return {cells.oriented(orientation), swarlife::oriented(box, orientation)};
}

Piece brought_onto(const Grid& grid, Piece piece) {
  for (const Join& join : joins_of(grid)) {
    const Box box = join.facing({{}, piece.box}).box;
    const BigInt laps = join.lap_of(box.y + box.height / 2);
    if (laps != 0) piece = join.facing(join.crossed(join.facing(piece), laps));
  }
  return piece;
}

Pattern wrapped_onto(const Grid& grid, Pattern cells) {
  for (const Join& join : joins_of(grid)) {
    const Box extent = cells.occupied().bounding_box().value_or(Box{});
    const Box box = join.facing({{}, extent}).box;
    const BigInt first = join.lap_of(box.y);
    const BigInt last = join.lap_of(end_y(box) - 1);
    if (is_empty(box) || box.height > join.height || (first == 0 && last == 0)) continue;
    const Pattern whole = join.facing({cells, extent}).cells;
    Pattern joined;
    for (BigInt lap = first; lap <= last; ++lap) {
      const Box copy{box.x, lap * join.height - join.height / 2, box.width, join.height};
      joined = joined | join.crossed({whole.cropped(copy), copy}, lap).cells;
    }
    cells = join.facing({joined, box}).cells;
  }
  return cells;
}

Box part_on(const Grid& grid, const Box& box) {
  Box whole = box;
  if (grid.width > 0) whole = {-(grid.width / 2), whole.y, grid.width, whole.height};
  if (grid.height > 0) whole = {whole.x, -(grid.height / 2), whole.width, grid.height};
  return intersection(box, whole);
}

}  // namespace swarlife::viewer
