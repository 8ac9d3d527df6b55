#include "pattern/regridder.hpp"

#include <algorithm>

namespace swarlife {
namespace {

void unite_blocks(Block& block, const Block& more) {
  for (int y = 0; y < block_side; ++y) block[y] |= more[y];
}

}  // namespace

void Regridder::add(Cell corner, const Block& block) {
  const Cell first{corner.x & -block_side, corner.y & -block_side};
  if (first.y != top_) {
    pass_on_upper_row();
    if (first.y != top_) pass_on_upper_row();
    top_ = first.y;
  }
  std::array<Block, 4> pieces{};
  for (int y = 0; y < block_side; ++y) {
    const auto row = static_cast<int>(corner.y - first.y) + y;
    const std::uint32_t bits = std::uint32_t{block[y]} << (corner.x - first.x);
    pieces[row / block_side * 2][row % block_side] = static_cast<std::uint16_t>(bits);
    pieces[row / block_side * 2 + 1][row % block_side] = bits >> block_side;
  }
  for (std::int64_t i = 0; i < 4; ++i) {
    if (pieces[i] == Block{}) continue;
    std::vector<Piece>& row = rows_[i / 2];
    const std::int64_t x = first.x + i % 2 * block_side;
    if (row.empty() || row.back().x != x) row.push_back({x, {}});
    unite_blocks(row.back().cells, pieces[i]);
  }
}

void Regridder::pass_on_upper_row() {
  std::vector<Piece>& row = rows_[0];
  if (!std::ranges::is_sorted(row, {}, &Piece::x)) std::ranges::stable_sort(row, {}, &Piece::x);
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

void Regridder::finish() {
  pass_on_upper_row();
  pass_on_upper_row();
}

}  // namespace swarlife
