#pragma once

// When things that move steadily can first affect each other. Two cells have a neighbour in common
// only if they are at most two steps apart, so until then each thing evolves as if it were alone.

#include <cstdint>
#include <limits>

#include "ships/ship.hpp"
#include "support/moves.hpp"

namespace swarlife {

constexpr std::int64_t contact_reach = 2;

/// Later than any generation.
constexpr std::int64_t no_contact = std::numeric_limits<std::int64_t>::max();

/// Cells reappear `move` further on after `period` generations.
struct Cycle {
  std::int64_t period = 1;
  Cell move{};

  [[nodiscard]] bool moves() const { return move != Cell{}; }
  [[nodiscard]] bool has_velocity_of(const Cycle& other) const {
    return move.x * other.period == other.move.x * period &&
           move.y * other.period == other.move.y * period;
  }
  bool operator==(const Cycle&) const = default;
};

/// A box that glides at move/period cells a generation, and always holds the cells of something.
/// At generation t its first column is (least.x + move.x * (t - time)) / period, and so on.
/// Periods stay within 2^30, and the other values within 2^62.
struct Path {
  Cell least;
  Cell most;
  Cell move;
  std::int64_t period = 1;
  std::int64_t time = 0;

  /// Of cells that never leave `box`.
  static Path still(const CellBox& box);

  static Path of(const Ship& ship);

  /// Of one cell, which is at `corner` in generation `time`. include() widens it to a phase's box.
  static Path from(Cell corner, Cell move, std::int64_t period, std::int64_t time = 0);
  void include(const CellBox& box, std::int64_t generation);

  /// Of cells that reappear `move` further on after `period` generations, and stay within `extent`
  /// for the period that begins at generation `time`.
  static Path periodic(const CellBox& extent, Cell move, std::int64_t period, std::int64_t time);

  [[nodiscard]] Cycle cycle() const { return {period, move}; }

  /// The cells that the box touches.
  [[nodiscard]] CellBox box_at(std::int64_t generation) const {
    const auto cell = [&](std::int64_t start, std::int64_t speed) {
      return period == ship_period ? (start + speed * (generation - time)) >> 2
                                   : cell_at(start, speed, generation);
    };
    const Cell first{cell(least.x, move.x), cell(least.y, move.y)};
    return {first.x, first.y, cell(most.x + period - 1, move.x) - first.x + 1,
            cell(most.y + period - 1, move.y) - first.y + 1};
  }

 private:
  [[nodiscard]] std::int64_t cell_at(std::int64_t start, std::int64_t speed,
                                     std::int64_t generation) const;
};

/// Around two paths of one cycle.
Path hull(const Path& a, const Path& b);

/// The first and last generation of something; none if first > last.
struct Spell {
  std::int64_t first = -no_contact;
  std::int64_t last = no_contact;

  [[nodiscard]] bool empty() const { return first > last; }
};

/// When two paths are at most `reach` cells apart along both axes.
Spell time_in_reach(const Path& a, const Path& b, std::int64_t reach = contact_reach);

/// No cells of the two are within `reach` from generation `from` until this one; or no_contact.
/// Paths of one velocity give either `from` or no_contact.
std::int64_t first_contact(const Path& a, const Path& b, std::int64_t from,
                           std::int64_t reach = contact_reach);

/// Whether a cell of one is within contact_reach of a cell of the other.
bool in_contact(const Ship& a, const Ship& b, std::int64_t generation);

/// The very first generation, from `from` on, at which they are in_contact(); or no_contact.
std::int64_t first_contact(const Ship& a, const Ship& b, std::int64_t from);

}  // namespace swarlife
