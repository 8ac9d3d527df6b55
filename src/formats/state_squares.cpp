#include "formats/state_squares.hpp"

#include <algorithm>

namespace swarlife {
namespace {

template <class Square>
Square drawn_quarters(const std::array<SmallStates, 4>& quarters, int half, int pitch) {
  Square square{};
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    for (std::ptrdiff_t y = 0; y < half; ++y) {
      std::copy_n(&quarters[i][y * leaf_side], half,
                  &square[(i / 2 * half + y) * pitch + i % 2 * half]);
    }
  }
  return square;
}

}  // namespace

SmallStates small_states_of(SmallSquare cells) {
  SmallStates states{};
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = cells >> i & 1;
  return states;
}

SmallStates joined_quarters(int level, const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<SmallStates>(quarters, 1 << (level - 1), leaf_side);
}

StateBlock block_of(const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<StateBlock>(quarters, leaf_side, block_side);
}

}  // namespace swarlife
