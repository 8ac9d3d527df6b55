#include "pattern/regridder.hpp"

#include <algorithm>

#include "support/moves.hpp"

namespace swarlife {
namespace {

template <class Cells>
void unite_blocks(Cells& block, const Cells& more) {
  for (std::size_t i = 0; i < block.size(); ++i) block[i] |= more[i];
}

}  // namespace

std::array<Block, 4> spread_over_four(const Block& block, Cell inset) {
  std::array<Block, 4> pieces{};
  for (int y = 0; y < block_side; ++y) {
    const std::int64_t row = inset.y + y;
    const std::uint32_t bits = std::uint32_t{block[y]} << inset.x;
    pieces[row / block_side * 2][row % block_side] = static_cast<std::uint16_t>(bits);
    pieces[row / block_side * 2 + 1][row % block_side] = bits >> block_side;
  }
  return pieces;
}

std::array<StateBlock, 4> spread_over_four(const StateBlock& block, Cell inset) {
  std::array<StateBlock, 4> pieces{};
  for (std::int64_t y = 0; y < block_side; ++y) {
    const std::int64_t row = inset.y + y;
    std::array<std::uint8_t, std::size_t{2} * block_side> cells{};
    std::copy_n(&block[y * block_side], block_side, &cells[inset.x]);
    for (const std::int64_t right : {0, 1}) {
      std::copy_n(&cells[right * block_side], block_side,
                  &pieces[row / block_side * 2 + right][row % block_side * block_side]);
    }
  }
  return pieces;
}

template <class Cells>
void Regridder<Cells>::add(Cell corner, const Cells& block) {
  const Cell first{corner.x & -block_side, corner.y & -block_side};
  if (first.y != top_) {
    pass_on_upper_row();
    if (first.y != top_) pass_on_upper_row();
    top_ = first.y;
  }
  const auto pieces = spread_over_four(block, corner - first);
  for (std::int64_t i = 0; i < 4; ++i) {
    if (pieces[i] == Cells{}) continue;
    std::vector<Piece>& row = rows_[i / 2];
    const std::int64_t x = first.x + i % 2 * block_side;
    if (row.empty() || row.back().x != x) row.push_back({x, {}});
    unite_blocks(row.back().cells, pieces[i]);
  }
}

template <class Cells>
void Regridder<Cells>::pass_on_upper_row() {
  std::vector<Piece>& row = rows_[0];
  const auto is_left_of = [](const Piece& a, const Piece& b) { return a.x < b.x; };
  if (!std::is_sorted(row.begin(), row.end(), is_left_of)) {
    std::sort(row.begin(), row.end(), is_left_of);
  }
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i + 1 < row.size() && row[i + 1].x == row[i].x) {
      unite_blocks(row[i + 1].cells, row[i].cells);
    } else {
      visit_({row[i].x, top_}, row[i].cells);
    }
  }
  row.clear();
  row.swap(rows_[1]);
  top_ += block_side;
}

template <class Cells>
void Regridder<Cells>::finish() {
  pass_on_upper_row();
  pass_on_upper_row();
}

template class Regridder<Block>;
template class Regridder<StateBlock>;

}  // namespace swarlife
