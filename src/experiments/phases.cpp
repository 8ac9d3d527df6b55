#include "experiments/phases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rule/table.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline experiments {
namespace {

bool is_symmetry_of(const Rule& rule, Orientation orientation) {
  if (orientation == Orientation::identity || rule.is_isotropic()) return true;
  if (rule.family() != Rule::Family::two_state && rule.family() != Rule::Family::generations) {
    return false;
  }
  return std::ranges::all_of(stepping_tables(rule), [&](const Table& table) {
    for (unsigned index = 0; index < table.size(); ++index) {
      if (table[index] != table[oriented_neighbourhood(index, orientation)]) return false;
    }
    return true;
  });
}

CellBox box_of_phase(const Pattern& pattern) {
  constexpr int widest = 1 << 20;
  const Box box = pattern.bounding_box().value_or(Box{});
  if (box.width > widest || box.height > widest) {
    throw Error("a ship or a target may be at most 2^20 cells across");
  }
  return to_cell_box(box).value();
}

Piece piece_at(std::uint32_t phase, Cell corner) {
  return {phase, static_cast<std::int32_t>(corner.x), static_cast<std::int32_t>(corner.y)};
}

}  // namespace

PhaseTable::PhaseTable(const PreparedRule& rule, bool turn)
    : rule_(rule.rule()),
      memory_(rule.options().memory),
      universe_({}, rule),
      tick_(rule_.alternates() ? 2 : 1) {
  if (rule_.has_parity()) {
    throw Error("cannot list collisions in " + rule_.text() + ", where odd and even places differ");
  }
  for (const Orientation orientation : all_orientations) {
    if (is_symmetry_of(rule_, orientation)) symmetries_.push_back(orientation);
    if (!turn) break;
  }
}

std::optional<std::uint32_t> PhaseTable::add(const Pattern& pattern, int most_ticks) {
  // A thing that swells this much is taken to be growing.
  constexpr int most_swelling = 64;
  const Pattern first = at_origin(pattern);
  const BigInt most_cells = most_swelling * first.population();
  universe_.load(first);
  for (int ticks = 1; ticks <= most_ticks; ++ticks) {
    stop_point();
    universe_.advance(tick_);
    if (universe_.population() > most_cells) break;
    if (universe_.population() != first.population() || at_origin(universe_.pattern()) != first) {
      continue;
    }
    const Cell displacement = top_left(box_of_phase(universe_.pattern()));
    std::vector<Pattern> period;
    for (universe_.load(first); std::ssize(period) < ticks; universe_.advance(tick_)) {
      period.push_back(universe_.pattern());
    }
    add_with_symmetries(period, displacement);
    return numbers_.at(first);
  }
  return std::nullopt;
}

std::uint32_t PhaseTable::add_frozen(const Pattern& pattern) {
  const Pattern first = at_origin(pattern);
  add_with_symmetries({&first, 1}, {});
  return numbers_.at(first);
}

void PhaseTable::add_with_symmetries(std::span<const Pattern> period, Cell displacement) {
  const std::size_t known = phases_.size();
  for (const Orientation orientation : symmetries_) add_orbit(period, displacement, orientation);
  for (const auto& [pattern, number] : numbers_) {
    if (number < known) continue;
    for (const Orientation orientation : symmetries_) {
      phases_[number].turned[static_cast<std::size_t>(orientation)] =
          numbers_.at(at_origin(pattern.oriented(orientation)));
    }
  }
}

void PhaseTable::add_orbit(std::span<const Pattern> period, Cell displacement,
                           Orientation orientation) {
  if (numbers_.contains(at_origin(period[0].oriented(orientation)))) return;
  Orbit orbit{{}, oriented(displacement, orientation)};
  CellBox around;
  for (const Pattern& given : period) {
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
    orbit.pieces.push_back(piece_at(number, top_left(box)));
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
  return piece_at(to.phase, {piece.x + to.x - from.x + periods * displacement.x,
                             piece.y + to.y - from.y + periods * displacement.y});
}

Piece PhaseTable::turned(Piece piece, Orientation orientation) const {
  const Phase& phase = phases_[piece.phase];
  return piece_at(phase.turned[static_cast<std::size_t>(orientation)],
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
