#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"
#include "engine/turmites.hpp"

namespace swarlife {
namespace {

RC_GTEST_PROP(BusySpot, MatchesNaiveForAntsThatCrossTilesAndMeet, ()) {
  const int directions = one_of<int>({4, 4, 8});
  const int colours = directions == 4 ? between(2, 3) : 2;
  const std::string grid = one_of<std::string>({"", any_finite_grid({9, 24, 40})});
  EngineSettings settings = any_settings("B3/S23");
  std::vector<TurmiteMove> moves(colours);
  for (int colour = 0; colour < colours; ++colour)
    moves[colour] = {(colour + 1) % colours, between(0, directions - 1)};
  settings.rule = turmite_rule({moves}, directions, grid);
  std::vector<CellState> ants{{0, 0, colours}};
  if (between(0, 2) == 0) ants.push_back({between(-4, 4), between(1, 4), colours + 2});
  // Painted ground gives the ant tiles to cross into.
  for (int i = one_of<int>({0, 200}); i > 0; --i)
    ants.push_back({i % 20 * 4 - 41, i / 20 * 8 - 37, 1 + i % (colours - 1)});
  const Twins twins("patch", settings, Pattern::from_cell_states(ants), 0);
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(1, 150));
    RC_ASSERT(twins.engine().footprint().population == twins.engine().pattern().population());
    twins.check();
  }
}

}  // namespace
}  // namespace swarlife
