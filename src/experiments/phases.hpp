#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "experiments/body.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline experiments {

/// A ship or a target on its own: one of a PhaseTable's phases, and the corner of its box.
struct Piece {
  std::uint32_t phase = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;

  [[nodiscard]] Piece moved(Cell by) const {
    return {phase, static_cast<std::int32_t>(x + by.x), static_cast<std::int32_t>(y + by.y)};
  }

  auto operator<=>(const Piece&) const = default;  // NOLINT(*-use-nullptr)
};

/// The generations of one period, a tick apart, and how far the next period starts from the first.
struct Period {
  std::vector<Pattern> phases;
  Cell displacement;
};

/// None unless `start`, at that generation, returns to its shape within `most_ticks`. A tick is
/// `tick` generations.
std::optional<Period> period_of(Universe& universe, const Pattern& start, const BigInt& generation,
                                int most_ticks, int tick = 1);

/// Every phase and orientation of the things that collide, so that one can be moved to any time
/// without a run. Time is in ticks: generations, or pairs of them where the rule alternates.
class PhaseTable {
 public:
  /// With `turn`, the table has every symmetry of the rule.
  PhaseTable(const PreparedRule& rule, bool turn);

  /// One period of a thing.
  struct Orbit {
    std::vector<Piece> pieces;
    Cell displacement;
    std::int64_t extent = 0;  ///< Of the box around them all.
  };

  /// Returns the pattern's phase, or none unless it repeats within `most_ticks`.
  std::optional<std::uint32_t> add(const Pattern& pattern, int most_ticks);

  /// Adds it as a thing that never changes.
  std::uint32_t add_frozen(const Pattern& pattern);

  [[nodiscard]] int generations_in_a_tick() const { return tick_; }
  /// Cells that are further apart have no effect on each other within a tick.
  [[nodiscard]] int reach() const { return 2 * tick_ * rule_.range(); }
  [[nodiscard]] std::span<const Orientation> symmetries() const { return symmetries_; }
  [[nodiscard]] std::size_t size() const { return phases_.size(); }

  [[nodiscard]] const Body& body(std::uint32_t phase) const { return phases_[phase].body; }
  [[nodiscard]] const Orbit& orbit(std::uint32_t phase) const {
    return orbits_[phases_[phase].orbit];
  }

  [[nodiscard]] Piece after(Piece piece, std::int64_t ticks) const;
  /// `orientation` is one of the symmetries.
  [[nodiscard]] Piece turned(Piece piece, Orientation orientation) const;
  [[nodiscard]] Pattern pattern_of(std::span<const Piece> pieces) const;

  /// The ticks to go back until the two can never have been within reach before.
  [[nodiscard]] std::int64_t ticks_to_part(Piece a, Piece b) const;

 private:
  struct Phase {
    Body body;
    std::uint32_t orbit;
    std::uint32_t index;  // In the orbit.
    std::array<std::uint32_t, 8> turned{};
  };

  void add_with_symmetries(const Period& period);
  void add_orbit(const Period& period, Orientation orientation);

  Rule rule_;
  std::uint64_t memory_;
  Universe universe_;
  int tick_;
  std::vector<Orientation> symmetries_;
  std::vector<Phase> phases_;
  std::vector<Orbit> orbits_;
  std::unordered_map<Pattern, std::uint32_t> numbers_;
  double bytes_ = 0;
};

}  // namespace swarlife::inline experiments
