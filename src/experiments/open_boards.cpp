#include "experiments/open_boards.hpp"

#include <algorithm>
#include <bit>

#include "support/budget.hpp"

namespace swarlife::inline experiments {

void OpenBoards::make_room(const CellBox& box) {
  constexpr int spare_cells = 16;
  if (contains(boards_.frame(), box)) return;
  const CellBox frame = hull(boards_.frame(), grown(box, spare_cells));
  require_memory("the boards of a catalyst search", 2 * boards_.bytes_for(frame), memory_);
  boards_.grow_to(frame);
}

void OpenBoards::load(std::span<const CellState> cells, const CellBox& window) {
  boards_.clear(box_);
  box_ = intersection(box_around(cells), window);
  make_room(box_);
  for (const auto& [x, y, state] : cells) {
    if (!contains(box_, x, y)) continue;
    for (int bit = 0; bit < boards_.plane_count(); ++bit) {
      std::fill_n(boards_.state_bit(bit, x, y), boards_.words(), 0ULL - (state >> bit & 1));
    }
    std::fill_n(boards_.live(x, y), boards_.words(), state == 1 ? ~0ULL : 0);
  }
}

void OpenBoards::add(std::size_t lane, const Body& still_life, Cell offset) {
  box_ = hull(box_, translated(still_life.box(), offset));
  make_room(box_);
  const std::uint64_t own = std::uint64_t{1} << lane % 64;
  for (const CellState& cell : still_life.cells()) {
    const auto [x, y] = Cell{cell.x, cell.y} + offset;
    boards_.live(x, y)[lane / 64] |= own;
    if (boards_.plane_count() == 1) continue;
    boards_.state_bit(0, x, y)[lane / 64] |= own;
    for (int bit = 1; bit < boards_.plane_count(); ++bit) {
      boards_.state_bit(bit, x, y)[lane / 64] &= ~own;
    }
  }
}

void OpenBoards::crop(const CellBox& box) {
  const CellBox kept = intersection(box_, box);
  if (is_empty(kept)) {
    boards_.clear(box_);
  } else {
    boards_.clear({box_.x, box_.y, box_.width, kept.y - box_.y});
    boards_.clear({box_.x, end_y(kept), box_.width, end_y(box_) - end_y(kept)});
    boards_.clear({box_.x, kept.y, kept.x - box_.x, kept.height});
    boards_.clear({end_x(kept), kept.y, end_x(box_) - end_x(kept), kept.height});
  }
  box_ = kept;
}

bool OpenBoards::is_dead(const CellBox& box, const Lanes& wanted) {
  const int words = boards_.words();
  for (int bit = 0; bit < boards_.plane_count(); ++bit) {
    for (std::int64_t y = box.y; y < end_y(box); ++y) {
      const std::uint64_t* cell = boards_.state_bit(bit, box.x, y);
      for (std::int64_t x = 0; x < box.width; ++x, cell += words) {
        std::uint64_t any = 0;
        for (int i = 0; i < words; ++i) any |= cell[i] & wanted.words[i];
        if (any != 0) return false;
      }
    }
  }
  return true;
}

void OpenBoards::step(const CellBox& window, const Lanes& wanted) {
  CellBox box = intersection(box_, grown(window, 1));
  const auto row = [&](std::int64_t y) { return CellBox{box.x, y, box.width, 1}; };
  const auto column = [&](std::int64_t x) { return CellBox{x, box.y, 1, box.height}; };
  for (; !is_empty(box) && is_dead(row(box.y), wanted); --box.height) ++box.y;
  while (!is_empty(box) && is_dead(row(end_y(box) - 1), wanted)) --box.height;
  for (; !is_empty(box) && is_dead(column(box.x), wanted); --box.width) ++box.x;
  while (!is_empty(box) && is_dead(column(end_x(box) - 1), wanted)) --box.width;
  crop(box);
  if (is_empty(box_)) return;
  box_ = grown(box_, 1);
  make_room(box_);
  boards_.step(box_, 0);
}

bool OpenBoards::shows(std::size_t lane, std::span<const CellState> cells, Cell offset) {
  return std::ranges::all_of(cells, [&](const CellState& cell) {
    return boards_.state(lane, cell.x + offset.x, cell.y + offset.y) == cell.state;
  });
}

Lanes OpenBoards::lanes_showing(std::span<const CellState> cells, Cell offset) {
  Lanes showing;
  showing.words.fill(~0ULL);
  for (const auto& [x, y, state] : cells) {
    for (int bit = 0; bit < boards_.plane_count(); ++bit) {
      const std::uint64_t* const cell = boards_.state_bit(bit, x + offset.x, y + offset.y);
      const std::uint64_t unwanted = (state >> bit & 1) - 1ULL;
      for (int i = 0; i < boards_.words(); ++i) showing.words[i] &= cell[i] ^ unwanted;
    }
  }
  return showing;
}

CellList OpenBoards::cells() {
  CellList cells;
  const int words = boards_.words();
  for (std::int64_t y = box_.y; y < end_y(box_); ++y) {
    for (std::int64_t left = box_.x; left < end_x(box_); left += 64) {
      std::uint64_t row = 0;
      for (int bit = 0; bit < boards_.plane_count(); ++bit) {
        const std::uint64_t* const first = boards_.state_bit(bit, left, y);
        for (std::int64_t i = std::min<std::int64_t>(end_x(box_) - left, 64); i-- > 0;) {
          row |= (first[i * words] & 1) << i;
        }
      }
      for (; row != 0; row &= row - 1) {
        const std::int64_t x = left + std::countr_zero(row);
        cells.push_back({x, y, boards_.state(0, x, y)});
      }
    }
  }
  return cells;
}

}  // namespace swarlife::inline experiments
