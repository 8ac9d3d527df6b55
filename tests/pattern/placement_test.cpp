#include "swarlife/placement.hpp"

#include <gtest/gtest.h>

#include "swarlife/error.hpp"
#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {
namespace {

TEST(Placement, WrapsAsTheEnginesDo) {
  const Pattern glider = read_text("glider").pattern;
  for (const std::string grid : {"T9,12", "T9+2,12", "T9,12-5", "T0,7", "T8,0"}) {
    const Rule rule = Rule::parse("B3/S23:" + grid);
    Universe universe(glider, rule, 0, {.engine = "naive"});
    for (int step = 1; step < 40; ++step) {
      universe.advance(4);
      EXPECT_EQ(wrapped_onto_grid(glider.translated(step, step), rule.grid()), universe.pattern())
          << grid << ' ' << step;
    }
  }
}

TEST(Placement, WrapsAnyDistanceAndKeepsStates) {
  const Grid torus = Rule::parse("B3/S23:T16,16").grid();
  const Pattern cell = read_text("o!").pattern;
  const BigInt far = BigInt(1) << 200;
  const Pattern spread = cell.translated(-far, far).painted(cell.translated(far + 9, 1), 5);
  EXPECT_EQ(wrapped_onto_grid(spread, torus).cell_states(),
            (std::vector<CellState>{{0, 0, 1}, {-7, 1, 5}}));
}

TEST(Placement, CentresAsAGridLies) {
  EXPECT_EQ(centred(read_text("4o$o$o!").pattern).bounding_box(), (Box{-2, -1, 4, 3}));
}

TEST(Soup, ThatNoMachineCouldReadIsRefused) {
  const Pattern soup = Pattern::soup(1'000'000'000, 1'000'000'000);
  EXPECT_THROW(static_cast<void>(soup.population()), MemoryError);
  EXPECT_THROW(static_cast<void>(soup | soup), MemoryError);
  EXPECT_EQ(soup.cropped({0, 0, 50, 50}), Pattern::soup(50, 50));
}

}  // namespace
}  // namespace swarlife
