#pragma once

// The pieces of a pattern as it stands, and patterns made from pieces. docs/experiments.md has
// examples.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/identify.hpp"

namespace swarlife {

/// The union of them all. Where two are alive, the later one's state counts.
Pattern united(std::vector<Pattern> patterns);

/// A copy of `stamp`, of any size, moved by `pitch` times each live cell of `places`.
Pattern stamped(const Pattern& places, const Pattern& stamp, std::int64_t pitch = 1);

/// A copy of `on` for each live cell in `box`, and of `off` for each dead one, `pitch` apart.
Pattern metafied(const Pattern& pattern, const Box& box, const Pattern& on, const Pattern& off,
                 std::int64_t pitch);

/// The cells within `margin` of a live one, across, down or diagonally.
Pattern dilated(const Pattern& pattern, const BigInt& margin);

/// The sets of live cells that are joined by steps of up to `distance`, in the reading order of
/// their first cells. With 1 they touch; with 2 they may have a neighbour in common.
std::vector<Pattern> components(const Pattern& pattern, int distance = 1);

struct FlyingShip {
  Pattern cells;
  std::string apgcode;
  Motion motion;
  std::string direction;  ///< "N", "SE" and so on; "ESE" for any between those two.
  /// dy x - dx y, for the motion in lowest terms and the top-left corner of the box of phase 0.
  BigInt lane;
  /// The generations since it was in phase 0: that with the fewest cells, and of those the first
  /// by reading order.
  std::int64_t phase = 0;
};

struct SplitShips {
  std::vector<FlyingShip> ships;  ///< In the reading order of their first cells.
  Pattern rest;
};

/// The parts that would fly if they were alone, with periods up to 1,024.
SplitShips split_ships(const Document& document);

/// The pattern `generations` ago, if it repeats or each of its parts does. Its generation goes no
/// lower than 0. Throws Error unless the result does lead to the pattern.
Document rewound(const Document& document, const BigInt& generations);

/// Those of Pattern::find() at which the cells of `dead`, moved with the part, are dead unless
/// they are the part's own.
Pattern find_masked(const Pattern& pattern, const Pattern& part, int margin, const Pattern& dead);

struct Match {
  Pattern cells;  ///< The part, where it lies.
  Orientation orientation = Orientation::identity;
  std::int64_t phase = 0;  ///< The part was advanced by this, then turned, then moved.
  BigInt x;
  BigInt y;
};

struct MatchOptions {
  int margin = 1;            ///< No other cell may lie within this of the part's cells,
  Pattern dead{};            ///< nor on these, which turn and move with it.
  bool orientations = true;  ///< All eight, or only that given.
  bool phases = true;        ///< Of a part that repeats within 1,024 generations.
  std::size_t limit = SIZE_MAX;
};

/// As Pattern::find(), but in each orientation and phase. A symmetric part counts once.
std::vector<Match> find_all(const Pattern& pattern, const Document& part,
                            const MatchOptions& options = {});

}  // namespace swarlife
