#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "kernel/instruction_set.hpp"

namespace swarlife {
namespace {

using NarrowRows = std::vector<std::uint64_t>;

NarrowRows next_cell_by_cell(const NarrowRows& rows) {
  const auto cell = [&](int x, int y) {
    return x >= 0 && x < 64 && y >= 0 && y < std::ssize(rows) ? rows[y] >> x & 1 : 0;
  };
  NarrowRows next(rows.size());
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < 64; ++x) {
      std::uint64_t count = 0;
      for (int i = 0; i < 9; ++i) count += cell(x + i % 3 - 1, y + i / 3 - 1);
      if (count == 3 || count == 3 + cell(x, y)) next[y] |= std::uint64_t{1} << x;
    }
  }
  return next;
}

TEST(NarrowKernel, RunsLifeOnEveryInstructionSet) {
  constexpr int margin = 3 * narrow_group;
  std::mt19937_64 random(1);
  for (int generations = 1; generations <= margin; ++generations) {
    NarrowRows start(2 * margin + generations * narrow_group);
    for (int y = margin; y < std::ssize(start) - margin; ++y) start[y] = random();
    start[margin] = ~std::uint64_t{0};  // A line spreads at the speed of light.
    NarrowRows expected = start;
    for (int time = 0; time < generations; ++time) expected = next_cell_by_cell(expected);
    for (const InstructionSet& set : usable_instruction_sets()) {
      NarrowRows rows = start;
      const RowSpan used = set.run_narrow_rows(rows.data(), std::ssize(rows), generations);
      EXPECT_EQ(rows, expected) << set.name << " for " << generations;
      for (int y = 0; y < std::ssize(rows); ++y) {
        EXPECT_TRUE(rows[y] == 0 || (used.first <= y && y < used.end)) << set.name;
      }
    }
  }
}

}  // namespace
}  // namespace swarlife
