#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "engine/harness.hpp"

namespace swarlife {
namespace {

/// An ant that turns by the colour under it, paints the next colour and walks on. States below
/// `colours` are bare cells; the ant on colour c that heads in direction d is
/// colours + directions * c + d.
std::string any_ant_table(int colours, int directions) {
  const int states = colours + directions * colours;
  std::vector<int> all(states);
  std::iota(all.begin(), all.end(), 0);
  std::string text = fmt::format("@RULE Ant\n@TABLE\nn_states:{}\nneighborhood:{}\n", states,
                                 directions == 4 ? "vonNeumann" : "Moore");
  text += "symmetries:none\n";
  std::vector<std::string> anything;
  for (int side = 0; side < directions; ++side) {
    anything.push_back(fmt::format("v{}", side));
    text += fmt::format("var v{}={{{}}}\n", side, fmt::join(all, ","));
  }
  for (int colour = 0; colour < colours; ++colour) {
    const int turn = between(0, directions - 1);
    for (int heading = 0; heading < directions; ++heading) {
      const int ant = colours + directions * colour + heading;
      const int leaves_to = (heading + turn) % directions;
      text += fmt::format("{},{},{}\n", ant, fmt::join(anything, ","), (colour + 1) % colours);
      std::vector<std::string> around = anything;
      around[(leaves_to + directions / 2) % directions] = std::to_string(ant);
      for (int there = 0; there < colours; ++there) {
        text += fmt::format("{},{},{}\n", there, fmt::join(around, ","),
                            colours + directions * there + leaves_to);
      }
    }
  }
  return text;
}

RC_GTEST_PROP(BusySpot, MatchesNaiveForAntsThatCrossTilesAndMeet, ()) {
  const int directions = one_of<int>({4, 4, 8});
  const int colours = directions == 4 ? between(2, 3) : 2;
  const std::string grid = one_of<std::string>({"", any_finite_grid({9, 24, 40})});
  EngineSettings settings = any_settings("B3/S23");
  settings.rule =
      read_text("x = 1, y = 1, rule = Ant" + grid + "\nA!\n" + any_ant_table(colours, directions))
          .rule;
  std::vector<CellState> ants{{0, 0, colours}};
  if (between(0, 2) == 0) ants.push_back({between(-4, 4), between(1, 4), colours + 2});
  const Twins twins("patch", settings, Pattern::from_cell_states(ants), 0);
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(1, 60));
    RC_ASSERT(twins.engine().footprint().population == twins.engine().pattern().population());
    twins.check();
  }
}

}  // namespace
}  // namespace swarlife
