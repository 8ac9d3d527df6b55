#include "engine/parts/envelope.hpp"

#include "pattern/builder.hpp"

namespace swarlife {

void Envelope::add(Cell corner, const Square& cells) {
  if (cells.empty()) return;
  const auto [place, is_new] = places_.try_emplace(corner, squares_.size());
  if (is_new) squares_.emplace_back();
  Square& sum = squares_[place->second];
  for (std::size_t i = 0; i < sum.words.size(); ++i) sum.words[i] |= cells.words[i];
}

void Envelope::add(Cell corner, const Block& cells) {
  Square square;
  for (int y = 0; y < block_side; ++y) square.row(y) = cells[y];
  add(corner, square);
}

std::vector<CellState> Envelope::cells() const {
  Canvas canvas;
  for (const auto& [corner, place] : places_) canvas.add(corner, squares_[place].rows());
  std::vector<CellState> cells = canvas.finish().cell_states();
  for (CellState& cell : cells) cell.state = 0;
  return cells;
}

}  // namespace swarlife
