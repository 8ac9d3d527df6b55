#include "experiments/phases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/row_stepper.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline experiments {
namespace {

CellBox box_of_phase(const Pattern& pattern) {
  constexpr int widest = 1 << 20;
  const Box box = pattern.bounding_box().value_or(Box{});
  if (box.width > widest || box.height > widest) {
    throw Error("a ship or a target may be at most 2^20 cells across");
  }
  return to_cell_box(box).value();
}

}  // namespace

std::optional<Period> period_of(Universe& universe, const Pattern& start, const BigInt& generation,
                                int most_ticks, int tick) {
  // A thing that swells this much is taken to be growing.
  constexpr int most_swelling = 64;
  // Most things that do not repeat soon settle into something else, which ends the wait.
  constexpr int common_periods = 12;
  universe.load(start, generation);
  const Pattern shape = at_origin(start);
  const BigInt population = start.population();
  const Box box = start.bounding_box().value_or(Box{});
  std::uint64_t earlier_hash = 0;
  for (std::int64_t ticks = 1; ticks <= most_ticks; ++ticks) {
    stop_point();
    universe.advance(tick);
    const BigInt now = universe.population();
    if (now > most_swelling * population) break;
    if (now == population && at_origin(universe.pattern()) == shape) {
      const Box end = universe.bounding_box().value_or(Box{});
      const Cell move{(end.x - box.x).get_si(), (end.y - box.y).get_si()};
      if (!universe.rule().keeps_parity(move.x, move.y, ticks * tick)) continue;
      std::vector<Pattern> phases;
      for (universe.load(start, generation); std::ssize(phases) < ticks; universe.advance(tick)) {
        phases.push_back(universe.pattern());
      }
      return Period{std::move(phases), move};
    }
    if (ticks % common_periods != 0) continue;
    const std::uint64_t hash = universe.hash();
    if (std::exchange(earlier_hash, hash) == hash) break;
  }
  return std::nullopt;
}

PhaseTable::PhaseTable(const PreparedRule& rule, bool turn)
    : rule_(rule.rule()),
      memory_(rule.options().memory),
      universe_({}, rule),
      tick_(rule_.alternates() ? 2 : 1) {
  if (rule_.has_parity()) {
    throw Error("cannot list collisions in " + rule_.text() + ", where odd and even places differ");
  }
  const bool tries_turns = turn && (rule_.is_isotropic() || has_table(rule_));
  const std::vector<Symmetry> held = tries_turns ? symmetries_of(rule_) : std::vector{Symmetry{}};
  for (const Orientation orientation : all_orientations) {
    if (std::ranges::count(held, Symmetry::of(orientation)) != 0)
      symmetries_.push_back(orientation);
  }
}

std::optional<std::uint32_t> PhaseTable::add(const Pattern& pattern, int most_ticks) {
  const Pattern first = at_origin(pattern);
  const std::optional<Period> period = period_of(universe_, first, 0, most_ticks, tick_);
  if (!period) return std::nullopt;
  add_with_symmetries(*period);
  return numbers_.at(first);
}

std::uint32_t PhaseTable::add_frozen(const Pattern& pattern) {
  const Pattern first = at_origin(pattern);
  add_with_symmetries({{first}, {}});
  return numbers_.at(first);
}

void PhaseTable::add_with_symmetries(const Period& period) {
  const std::size_t known = phases_.size();
  for (const Orientation orientation : symmetries_) add_orbit(period, orientation);
  for (const auto& [pattern, number] : numbers_) {
    if (number < known) continue;
    for (const Orientation orientation : symmetries_) {
      phases_[number].turned[static_cast<std::size_t>(orientation)] =
          numbers_.at(at_origin(pattern.oriented(orientation)));
    }
  }
}

void PhaseTable::add_orbit(const Period& period, Orientation orientation) {
  if (numbers_.contains(at_origin(period.phases[0].oriented(orientation)))) return;
  Orbit orbit{{}, oriented(period.displacement, orientation)};
  CellBox around;
  for (const Pattern& given : period.phases) {
    const Pattern phase = given.oriented(orientation);
    const CellBox box = box_of_phase(phase);
    const auto number = static_cast<std::uint32_t>(phases_.size());
    require_memory("the phases of the ships and the target",
                   bytes_ + phase.population().get_d() * sizeof(CellState), memory_);
    phases_.push_back({Body(listed_cells(at_origin(phase), rule_), reach(), memory_),
                       static_cast<std::uint32_t>(orbits_.size()),
                       static_cast<std::uint32_t>(orbit.pieces.size())});
    bytes_ += static_cast<double>(phases_.back().body.bytes());
    numbers_.emplace(at_origin(phase), number);
    orbit.pieces.push_back(Piece{number}.moved(top_left(box)));
    around = hull(around, box);
  }
  orbit.extent = std::max(around.width, around.height);
  orbits_.push_back(std::move(orbit));
}

Piece PhaseTable::after(Piece piece, std::int64_t ticks) const {
  const auto& [pieces, displacement, extent] = orbit(piece.phase);
  const std::int64_t index = phases_[piece.phase].index;
  const std::int64_t periods = floor_div(index + ticks, std::ssize(pieces));
  const Piece& from = pieces[index];
  const Piece& to = pieces[index + ticks - periods * std::ssize(pieces)];
  return to.moved(Cell{piece.x - from.x, piece.y - from.y} + periods * displacement);
}

Piece PhaseTable::turned(Piece piece, Orientation orientation) const {
  const Phase& phase = phases_[piece.phase];
  return Piece{phase.turned[static_cast<std::size_t>(orientation)]}.moved(
      top_left(oriented(translated(phase.body.box(), piece.x, piece.y), orientation)));
}

Pattern PhaseTable::pattern_of(std::span<const Piece> pieces) const {
  CellList cells;
  for (const Piece& piece : pieces) {
    append_moved(cells, body(piece.phase).cells(), {piece.x, piece.y});
  }
  return Pattern::from_cell_states(cells);
}

std::int64_t PhaseTable::ticks_to_part(Piece a, Piece b) const {
  const Orbit& first = orbit(a.phase);
  const Orbit& second = orbit(b.phase);
  // In each such cycle both are back in their phases, and one has drifted from the other.
  const std::int64_t cycle = std::lcm(std::ssize(first.pieces), std::ssize(second.pieces));
  const Piece a_later = after(a, cycle);
  const Piece b_later = after(b, cycle);
  const Cell own{a_later.x - a.x, a_later.y - a.y};
  const Cell other{b_later.x - b.x, b_later.y - b.y};
  std::optional<std::int64_t> cycles;
  for (const auto axis : {&Cell::x, &Cell::y}) {
    const std::int64_t drift = own.*axis - other.*axis;
    if (drift == 0) continue;
    const std::int64_t lead = (Cell{a.x - b.x, a.y - b.y}.*axis) * (drift > 0 ? 1 : -1);
    const std::int64_t wobble =
        first.extent + second.extent + std::abs(own.*axis) + std::abs(other.*axis);
    const std::int64_t needed = ceil_div(lead + 2 * wobble + reach(), std::abs(drift));
    cycles = std::min(needed, cycles.value_or(needed));
  }
  return cycle * std::max<std::int64_t>(cycles.value_or(1), 1);
}

}  // namespace swarlife::inline experiments
