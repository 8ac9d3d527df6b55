#include "engine/parts/envelope.hpp"

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/components.hpp"
#include "pattern/reading_order.hpp"
#include "support/moves.hpp"

namespace swarlife {

void Envelope::add(Cell corner, const Square& cells) {
  if (cells.empty()) return;
  const auto [place, is_new] = places_.try_emplace(corner, squares_.size());
  if (is_new) squares_.emplace_back();
  Square& sum = squares_[place->second];
  for (std::size_t i = 0; i < sum.words.size(); ++i) sum.words[i] |= cells.words[i];
}

void Envelope::add(const Pattern& cells, Cell origin) {
  for_each_block(cells.occupied(), origin.x, origin.y, [&](Cell corner, const Block& block) {
    Square square;
    for (int y = 0; y < block_side; ++y) square.row(y) = block[y];
    add(corner, square);
  });
}

std::vector<Envelope::Group> Envelope::groups(std::int64_t distance, const Pattern& first,
                                              const Pattern& last) const {
  Canvas canvas;
  for (const auto& [corner, place] : places_) canvas.add(corner, squares_[place].rows());
  const Pattern occupied = canvas.finish();
  const Box box = occupied.bounding_box().value_or(Box{});
  const Cell corner{box.x.get_si(), box.y.get_si()};
  Stretches stretches(distance);
  for_each_run<Block>(occupied, box.x, box.y,
                      [&](Cell first_cell, std::int64_t length, int /*state*/) {
                        const auto [x, y] = corner + first_cell;
                        stretches.add({y, x, x + length - 1});
                      });
  const DisjointSets::Numbering numbering = stretches.groups();
  std::vector<Group> groups(numbering.count);
  for (std::size_t i = 0; i < numbering.numbers.size(); ++i) {
    const CellBox row{stretches[i].first, stretches[i].y,
                      stretches[i].last - stretches[i].first + 1, 1};
    Group& group = groups[numbering.numbers[i]];
    group.box = hull(group.box, row);
    group.area += row.width;
  }
  stretches.deal(
      first.cell_states(), [&](std::size_t i) -> auto& {
        return groups[numbering.numbers[i]].first;
      });
  stretches.deal(
      last.cell_states(), [&](std::size_t i) -> auto& {
        return groups[numbering.numbers[i]].last;
      });
  return groups;
}

}  // namespace swarlife
