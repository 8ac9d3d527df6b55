#include "analysis/forecast.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "analysis/stepping.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

struct Interval {
  double from;
  double to;
};

/// When two parts may be in reach along one axis. Each lies in a range that glides at its
/// velocity: its first extent, widened by the one move that it may lag behind.
Interval time_in_reach(const Part& a, const Part& b, std::int64_t Cell::*axis) {
  constexpr std::int64_t reach = 3;  // Two cells, and one against rounding.
  const auto least = [&](const Part& part) {
    return part.extent.least.*axis - std::max<std::int64_t>(part.move.*axis, 0);
  };
  const auto most = [&](const Part& part) {
    return part.extent.most.*axis - std::min<std::int64_t>(part.move.*axis, 0);
  };
  const auto near = static_cast<double>(least(b) - most(a) - reach);
  const auto far = static_cast<double>(most(b) - least(a) + reach);
  const std::int64_t gain = a.move.*axis * b.period - b.move.*axis * a.period;
  if (gain == 0) return near <= 0 && far >= 0 ? Interval{-never, never} : Interval{never, -never};
  const double time_per_cell = static_cast<double>(a.period * b.period) / static_cast<double>(gain);
  const auto [from, to] = std::minmax({near * time_per_cell, far * time_per_cell});
  return {from, to};
}

double first_time_in_reach(const Fleet& first, const Fleet& second, double now) {
  double earliest = never;
  for (const Part& a : first.parts) {
    for (const Part& b : second.parts) {
      const Interval across = time_in_reach(a, b, &Cell::x);
      if (across.to < now) continue;
      const Interval down = time_in_reach(a, b, &Cell::y);
      const double from = std::max({across.from, down.from, now});
      if (from <= std::min(across.to, down.to)) earliest = std::min(earliest, from);
    }
  }
  return earliest;
}

std::optional<Meeting> meeting_of(const Fleet& a, const Fleet& b, std::int64_t observed) {
  const bool side_by_side =
      a.move.x * b.period == b.move.x * a.period && a.move.y * b.period == b.move.y * a.period;
  // Parts of one velocity have shown all their relative phases after a common period.
  const std::int64_t common_period = std::lcm(a.period, b.period);
  if (side_by_side && common_period <= observed) return std::nullopt;
  const double time = first_time_in_reach(a, b, static_cast<double>(observed));
  if (time == never) return std::nullopt;
  return Meeting{side_by_side ? static_cast<double>(common_period) : time, side_by_side};
}

void add_prime_factors(std::uint64_t number, std::set<std::uint64_t>& primes) {
  for (std::uint64_t factor = 2; factor * factor <= number; ++factor) {
    for (; number % factor == 0; number /= factor) primes.insert(factor);
  }
  if (number > 1) primes.insert(number);
}

}  // namespace

std::vector<Fleet> fleets_of(std::vector<Part> parts) {
  std::map<std::array<std::int64_t, 3>, std::size_t> places;
  std::vector<Fleet> fleets;
  for (Part& part : parts) {
    const auto [place, is_new] =
        places.insert({{part.period, part.move.x, part.move.y}, fleets.size()});
    if (is_new) fleets.push_back({part.period, part.move, {}});
    fleets[place->second].parts.push_back(std::move(part));
  }
  return fleets;
}

std::optional<Meeting> next_meeting(const std::vector<Fleet>& fleets, std::int64_t observed) {
  std::optional<Meeting> next;
  for (std::size_t i = 0; i < fleets.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const std::optional<Meeting> meeting = meeting_of(fleets[i], fleets[j], observed);
      if (meeting && meeting->side_by_side) return meeting;
      if (meeting && (!next || meeting->generation < next->generation)) next = meeting;
    }
  }
  return next;
}

Forecast::Forecast(const std::vector<Fleet>& fleets, Rule rule, BigInt generation)
    : rule_(std::move(rule)), generation_(std::move(generation)) {
  for (const Fleet& fleet : fleets) {
    std::vector<Cell> cells;
    for (const Part& part : fleet.parts) {
      cells.insert(cells.end(), part.cells.begin(), part.cells.end());
    }
    Cycle cycle{Pattern::from_cells(cells), fleet.move, {}};
    Universe universe = start(cycle.pattern);
    for (std::int64_t phase = 0; phase < fleet.period; ++phase) {
      cycle.populations.push_back(universe.population().get_ui());
      universe.advance(1);
    }
    cycles_.push_back(std::move(cycle));
  }
}

Universe Forecast::start(const Pattern& pattern) const {
  return universe_for_steps_of(1, {pattern, rule_, generation_}, {.threads = 1});
}

std::uint64_t Forecast::population_at(std::int64_t time) const {
  std::uint64_t sum = 0;
  for (const Cycle& cycle : cycles_) {
    sum += cycle.populations[floor_mod(time, std::ssize(cycle.populations))];
  }
  return sum;
}

Pattern Forecast::pattern_at(const BigInt& time) const {
  std::vector<Cell> cells;
  for (const Cycle& cycle : cycles_) {
    BigInt turns;
    Universe universe = start(cycle.pattern);
    universe.advance(mpz_fdiv_q_ui(turns.get_mpz_t(), time.get_mpz_t(), cycle.populations.size()));
    const std::vector<Cell> moved =
        universe.pattern().translated(turns * cycle.move.x, turns * cycle.move.y).cells();
    cells.insert(cells.end(), moved.begin(), moved.end());
  }
  return Pattern::from_cells(cells);
}

BigInt Forecast::common_period() const {
  BigInt period = 1;
  for (const Cycle& cycle : cycles_) period = lcm(period, BigInt(cycle.populations.size()));
  return period;
}

std::optional<Motion> Forecast::common_motion() const {
  const BigInt period = common_period();
  std::optional<Motion> motion;
  std::set<std::uint64_t> primes;
  for (const Cycle& cycle : cycles_) {
    const BigInt turns = period / cycle.populations.size();
    const Motion own{period, turns * cycle.move.x, turns * cycle.move.y};
    if (motion && (motion->dx != own.dx || motion->dy != own.dy)) return std::nullopt;
    motion = own;
    add_prime_factors(cycle.populations.size(), primes);
  }
  if (!motion) return std::nullopt;
  // Parts may take each other's places, and then the whole repeats sooner than they do.
  const Pattern first = pattern_at(0);
  const bool even_only = alternates(rule_);
  for (const std::uint64_t prime : primes) {
    while (gcd(gcd(motion->dx, motion->dy), motion->period) % prime == 0) {
      const Motion shorter{motion->period / prime, motion->dx / prime, motion->dy / prime};
      if ((even_only && is_odd(shorter.period)) ||
          !is_small(2 * (abs(shorter.dx) + abs(shorter.dy))) ||
          pattern_at(shorter.period) != first.translated(shorter.dx, shorter.dy)) {
        break;
      }
      motion = shorter;
    }
  }
  return motion;
}

}  // namespace swarlife::inline analysis
