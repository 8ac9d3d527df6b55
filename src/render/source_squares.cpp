#include "render/source_squares.hpp"

#include <cmath>

#include "pattern/measure.hpp"
#include "support/flat_map.hpp"

namespace swarlife::inline render {

void for_each_square(const CellSource& source, const CellBox& window, int level,
                     const std::function<void(Cell square, float density)>& visit) {
  std::int64_t row = 0;
  FlatMap<std::int64_t, std::int64_t> populations;
  const auto finish_row = [&] {
    for (const auto& [column, population] : populations) {
      visit({column, row}, std::ldexp(static_cast<float>(population), -2 * level));
    }
    populations.clear();
  };
  source.read_blocks(window, [&](Cell corner, const Block& block) {
    if (corner.y >> level != row) finish_row();
    row = corner.y >> level;
    populations[corner.x >> level] += population_of(block);
  });
  finish_row();
}

}  // namespace swarlife::inline render
