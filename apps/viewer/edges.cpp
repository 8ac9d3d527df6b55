#include "viewer/edges.hpp"

#include <array>

#include "swarlife/placement.hpp"

namespace swarlife::viewer {

Piece Piece::translated(const BigInt& dx, const BigInt& dy) const {
  return {cells.translated(dx, dy), swarlife::translated(box, dx, dy)};
}

Piece Piece::oriented(Orientation orientation) const {
  return {cells.oriented(orientation), swarlife::oriented(box, orientation)};
}

Piece brought_onto(const Grid& grid, const Piece& piece) {
  const BigInt x = piece.box.x + piece.box.width / 2;
  const BigInt y = piece.box.y + piece.box.height / 2;
  const Pattern middle = Pattern::from_cells(std::array{Cell{}}).translated(x, y);
  const Box wrapped = wrapped_onto_grid(middle, grid).bounding_box().value_or(Box{});
  return piece.translated(wrapped.x - x, wrapped.y - y);
}

Box part_on(const Grid& grid, const Box& box) {
  return intersection(box, fitted_to_grid(box, grid));
}

}  // namespace swarlife::viewer
