#pragma once

// Holds an engine for more than two states to the naive one.

#include <gmock/gmock.h>

#include <random>
#include <vector>

#include "engine/harness.hpp"

namespace swarlife {

/// A rectangle at (0, 0) whose cells are drawn evenly from `states`.
inline Pattern soup_of(const std::vector<int>& states, int width, int height, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::uint8_t> cells(static_cast<std::size_t>(width) * height);
  for (std::uint8_t& cell : cells)
    cell = static_cast<std::uint8_t>(states[random() % states.size()]);
  return Pattern::from_bitmap(cells, width);
}

/// Mostly states 0 and 1, with a few others below `states`, around (0, 0).
inline Pattern any_states(int states, int width, int height) {
  std::vector<int> drawn(between(1, 6), 0);
  drawn.resize(drawn.size() + between(1, 4), 1);
  for (int others = between(0, 4); others > 0; --others) drawn.push_back(between(1, states - 1));
  return soup_of(drawn, width, height, between(0, 1 << 20)).translated(-width / 2, -height / 2);
}

/// The plane, a tube or a finite grid of any topology.
inline std::string any_grid(const std::vector<int>& sides) {
  if (between(0, 1) == 0) return any_finite_grid(sides);
  const std::string side = std::to_string(one_of(sides));
  return one_of<std::string>({"", "", "", ":T0," + side, ":T" + side + ",0", ":P0," + side});
}

/// Runs both engines in a few steps of up to `longest`, one of them cut short, with an edit
/// between.
inline void check_against_naive(std::string_view engine, const EngineSettings& settings,
                                const Pattern& start, int longest) {
  const Twins twins(engine, settings, start, between(0, 3));
  twins.check();
  twins.advance(between(1, longest));
  twins.check();
  const Pattern edit =
      cropped_to_grid(Pattern::from_cells(cells_near(-9, 9)), settings.rule.grid());
  twins.set_cells(edit.cells(), between(0, 1) == 0);
  twins.engine().advance_to(twins.engine().generation() + between(1, longest),
                            [](double) { return false; });
  twins.catch_up();
  twins.advance(between(1, longest));
  twins.check();
}

}  // namespace swarlife
