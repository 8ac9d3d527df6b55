#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <string>
#include <vector>

#include "swarlife/swarlife.hpp"

namespace swarlife {

/// What a turmite does on a colour before it walks on. Turns are clockwise.
struct TurmiteMove {
  int paint;
  int turn;
  int next_mood = 0;
};

/// `moves` are by mood, then by colour. States below the number of colours are bare cells, and the
/// next is a turmite on colour 0 in its first mood.
inline Rule turmite_rule(const std::vector<std::vector<TurmiteMove>>& moves, int directions = 4,
                         const std::string& grid = "") {
  const auto moods = static_cast<int>(moves.size());
  const auto colours = static_cast<int>(moves[0].size());
  const auto turmite = [&](int mood, int colour, int heading) {
    return colours + directions * (mood * colours + colour) + heading;
  };
  std::vector<int> all(turmite(moods, 0, 0));
  std::iota(all.begin(), all.end(), 0);
  std::string text = fmt::format("@RULE Ant\n@TABLE\nn_states:{}\nneighborhood:{}\n", all.size(),
                                 directions == 4 ? "vonNeumann" : "Moore");
  text += "symmetries:none\n";
  std::vector<std::string> anything;
  for (int side = 0; side < directions; ++side) {
    anything.push_back(fmt::format("v{}", side));
    text += fmt::format("var v{}={{{}}}\n", side, fmt::join(all, ","));
  }
  for (int kind = 0; kind < moods * colours; ++kind) {
    const auto [paint, turn, next_mood] = moves[kind / colours][kind % colours];
    for (int heading = 0; heading < directions; ++heading) {
      const int state = turmite(kind / colours, kind % colours, heading);
      const int leaves_to = (heading + turn) % directions;
      text += fmt::format("{},{},{}\n", state, fmt::join(anything, ","), paint);
      std::vector<std::string> around = anything;
      around[(leaves_to + directions / 2) % directions] = std::to_string(state);
      for (int there = 0; there < colours; ++there) {
        text += fmt::format("{},{},{}\n", there, fmt::join(around, ","),
                            turmite(next_mood, there, leaves_to));
      }
    }
  }
  return read_text("x = 1, y = 1, rule = Ant" + grid + "\nA!\n" + text).rule;
}

}  // namespace swarlife
