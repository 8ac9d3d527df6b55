#include "engine/parts/envelope.hpp"

#include <algorithm>
#include <bit>
#include <map>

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
  // By row and column of a grid of their own size. Each square lies across four of its places.
  std::map<std::int64_t, std::map<std::int64_t, Square>> bands;
  for (const auto& [corner, place] : places_) {
    const Cell inset{corner.x & (square_side - 1), corner.y & (square_side - 1)};
    for (int down = 0; down <= square_side; down += square_side) {
      auto& band = bands[corner.y - inset.y + down];
      Square& west = band[corner.x - inset.x];
      Square& east = band[corner.x - inset.x + square_side];
      for (int y = 0; y < square_side; ++y) {
        const auto from = static_cast<int>(y + down - inset.y);
        if (from < 0 || from >= square_side) continue;
        const std::uint64_t row = std::uint64_t{squares_[place].row(from)} << inset.x;
        west.row(y) |= static_cast<std::uint32_t>(row);
        east.row(y) |= static_cast<std::uint32_t>(row >> square_side);
      }
    }
  }
  std::vector<CellState> cells;
  for (const auto& [top, band] : bands) {
    for (int y = 0; y < square_side; ++y) {
      for (const auto& [left, square] : band) {
        for (std::uint32_t bits = square.row(y); bits != 0; bits &= bits - 1) {
          cells.push_back({left + std::countr_zero(bits), top + y, 0});
        }
      }
    }
  }
  return cells;
}

}  // namespace swarlife
