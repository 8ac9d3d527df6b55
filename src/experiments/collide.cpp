#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <exception>
#include <utility>

#include "analysis/fate.hpp"
#include "experiments/finds.hpp"
#include "experiments/meetings.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr int longest_collider_period = 4096;
constexpr int most_colliding_ships = 64;
constexpr int longest_collision_delay = 100'000;

/// A collision that gains so many cells is left unresolved.
constexpr std::int64_t most_cells_of_collision = 100'000;

/// A collision's pattern is shown this long before its first meeting, or a little longer.
constexpr int ticks_before_meeting = 4;

Pattern plain_cells(const Pattern& pattern, const Rule& rule) {
  return rule.has_marks() ? pattern.under(rule).live() : pattern.under(rule);
}

/// Returns a phase of each kind of ship, in each direction that no symmetry of the rule gives.
std::vector<std::uint32_t> add_ships(PhaseTable& phases, const CollideOptions& asked) {
  const std::vector<Pattern> ships =
      asked.ships.empty() ? std::vector{read_text("glider").pattern} : asked.ships;
  std::vector<std::uint32_t> kinds;
  for (std::size_t i = 0; i < ships.size(); ++i) {
    for (const Orientation orientation : all_orientations) {
      const std::size_t known = phases.size();
      const Pattern ship = plain_cells(ships[i], asked.rule).oriented(orientation);
      const auto phase = ship.empty() ? std::nullopt : phases.add(ship, longest_collider_period);
      const bool flies = phase && phases.orbit(*phase).displacement != Cell{};
      if (flies && *phase >= known) kinds.push_back(*phase);
      if (!flies && orientation == Orientation::identity) {
        throw Error(asked.ships.empty()
                        ? fmt::format("the glider does not fly in {}; name a ship that does",
                                      asked.rule.text())
                        : fmt::format("ship {} is no spaceship of {} with a period up to {}", i + 1,
                                      asked.rule.text(), longest_collider_period));
      }
      if (!asked.turn) break;
    }
  }
  return kinds;
}

MeetingPlan plan_meetings(PhaseTable& phases, const CollideOptions& asked) {
  if (asked.count < (asked.target.empty() ? 2 : 1) || asked.count > most_colliding_ships) {
    throw Error(fmt::format("a collision takes 2 to {0} ships, or a target and 1 to {0}",
                            most_colliding_ships));
  }
  if (asked.delay < 0 || asked.delay > longest_collision_delay) {
    throw Error("the delay must be from 0 to 100,000");
  }
  MeetingPlan plan{.ships = add_ships(phases, asked),
                   .count = asked.count,
                   .most_delay = asked.delay / phases.generations_in_a_tick()};
  if (asked.target.empty()) return plan;
  const std::size_t ship_phases = phases.size();
  const Pattern target = plain_cells(asked.target, asked.rule);
  plan.target = phases.add(target, longest_collider_period);
  plan.is_target_a_ship = plan.target && *plan.target < ship_phases;
  plan.is_target_active = !plan.target;
  if (!plan.target) plan.target = phases.add_frozen(target);
  return plan;
}

class CollisionSearch final : public Finds::Source {
 public:
  CollisionSearch(const CollideOptions& asked, const FindOptions& options)
      : Source(asked.rule, options.universe),
        asked_(asked),
        target_box_(asked.target.bounding_box().value_or(Box{})),
        phases_(prepared(), asked.turn),
        plan_(plan_meetings(phases_, asked)),
        meetings_(phases_, plan_, prepared(), own_memory()) {
    if (!options.seconds && (!options.limit || asked.want)) {
      require_less_than_a_year(estimated_seconds(), "the number of ships or the delay");
    }
    const PreparedRule plain =
        asked.rule.has_marks() ? prepared().with_rule(asked.rule.base()) : prepared();
    for (unsigned worker = 0; worker < workers(); ++worker) {
      benches_.push_back({std::make_unique<RuleTools>(plain), {{}, prepared()}, {{}, prepared()}});
    }
  }

  // Listing meetings takes a tenth of the time. So the next round's is the first task of this one.
  std::size_t plan_round(std::size_t tasks) override {
    if (failure_) std::rethrow_exception(failure_);
    next_tasks_ = tasks;
    if (next_round_.empty()) plan_next_round();
    round_ = std::exchange(next_round_, {});
    return round_.empty() ? 0 : 1 + round_.size();
  }

  Outcome run(unsigned worker, std::size_t task) override {
    if (task > 0) return collide_group(benches_[worker], round_[task - 1]);
    try {
      if (workers() > 1) plan_next_round();
    } catch (const Error&) {
      failure_ = std::current_exception();  // This round's finds come first.
    }
    return {};
  }

  [[nodiscard]] double fraction() const override { return meetings_.fraction(); }

 private:
  struct Bench {
    std::unique_ptr<RuleTools> tools;
    Universe whole;
    Universe others;
  };

  void plan_next_round() {
    while (next_round_.size() < next_tasks_) {
      std::optional<Group> group = meetings_.next();
      if (!group) break;
      next_round_.push_back(*std::move(group));
    }
  }

  Outcome collide_group(Bench& bench, Group& group) const {
    const int last_meeting = rewind(group) + group.delay;
    const Pattern start = phases_.pattern_of(group.pieces);
    Pattern placed = start;
    if (plan_.target) {
      placed =
          start.translated(target_box_.x - group.pieces[0].x, target_box_.y - group.pieces[0].y);
    }
    // No limit is a time, so that a find is the same on every machine.
    Identity identity =
        fate_of(*bench.tools, start, 0,
                {.generations = usual_identify_limit,
                 .most_cells = most_cells_of_collision + 2 * start.population().get_si(),
                 .leaves_steady_growth = true});
    Outcome outcome{.tried = 1};
    if (is_wanted(identity) && all_take_part(bench, group.pieces, start, identity, last_meeting)) {
      outcome.finds.push_back({std::move(placed), std::move(identity)});
    }
    return outcome;
  }

  /// Each further ship can come from any of its phases, at any time, along about six lanes more
  /// than a tick before.
  [[nodiscard]] double estimated_seconds() const {
    constexpr double lanes_for_a_phase = 6;
    constexpr double seconds_for_a_collision = 20e-6;
    double each_tick = 0;
    for (const std::uint32_t ship : plan_.ships) {
      const double directions = std::min(static_cast<double>(phases_.symmetries().size()), 4.0);
      each_tick +=
          lanes_for_a_phase * directions * static_cast<double>(phases_.orbit(ship).pieces.size());
    }
    double collisions = each_tick;
    for (int ship = 1; ship < plan_.count - (plan_.target ? 0 : 1); ++ship) {
      collisions *= each_tick * (plan_.most_delay + ship) / ship;
    }
    return collisions * seconds_for_a_collision;
  }

  /// To when the target is as it was given. Returns the ticks.
  int rewind(Group& group) const {
    int ticks = plan_.is_target_active ? 0 : ticks_before_meeting;
    while (plan_.target && phases_.after(group.pieces[0], -ticks).phase != *plan_.target) ++ticks;
    for (Piece& piece : group.pieces) piece = phases_.after(piece, -ticks);
    return ticks;
  }

  [[nodiscard]] bool is_wanted(const Identity& identity) const {
    if (!asked_.want) return true;
    if (!identity.objects) return false;
    if (!asked_.allow_extra) return *identity.objects == *asked_.want;
    return std::ranges::all_of(*asked_.want, [&](const auto& wanted) {
      const auto found = identity.objects->find(wanted.first);
      return found != identity.objects->end() && found->second >= wanted.second;
    });
  }

  /// Things can come within reach and still not touch.
  bool all_take_part(Bench& bench, std::span<const Piece> pieces, const Pattern& start,
                     const Identity& identity, int last_meeting) const {
    constexpr int ticks_to_pass = 48;
    const bool may_miss_target = plan_.target && plan_.count > 1 && !plan_.is_target_active;
    const bool is_settled = identity.lifespan && !identity.repeats() && identity.escaping == 0;
    if (is_settled && !may_miss_target) return true;
    const int passed = last_meeting + ticks_to_pass;
    bench.whole.load(start);
    bench.whole.advance(passed * phases_.generations_in_a_tick());
    const Pattern later = bench.whole.pattern();
    for (std::size_t i = plan_.is_target_active ? 1 : 0; i < pieces.size(); ++i) {
      const Piece free = phases_.after(pieces[i], passed);
      const CellState& first = phases_.body(free.phase).cells()[0];
      if (!later.alive(first.x + free.x, first.y + free.y) ||
          !(phases_.pattern_of({&free, 1}) - later).empty()) {
        continue;
      }
      if (!makes_difference(bench, pieces[i], start, passed, identity.generation)) return false;
    }
    return true;
  }

  /// Compares the run with that of the others: its population while the piece passes, and its
  /// cells then and at the end.
  bool makes_difference(Bench& bench, Piece piece, const Pattern& start, int passed,
                        const BigInt& end) const {
    const int tick = phases_.generations_in_a_tick();
    bench.whole.load(start);
    bench.others.load(start - phases_.pattern_of({&piece, 1}));
    const auto advance = [&](std::int64_t ticks) {
      bench.whole.advance(ticks * tick);
      bench.others.advance(ticks * tick);
      piece = phases_.after(piece, ticks);
      return bench.whole.population() - bench.others.population() !=
             phases_.body(piece.phase).cells().size();
    };
    const auto cells_differ = [&] {
      return bench.whole.pattern() != (bench.others.pattern() | phases_.pattern_of({&piece, 1}));
    };
    for (int ticks = 0; ticks < passed; ++ticks) {
      if (advance(1)) return true;
    }
    const std::int64_t remaining = at_most(end / tick, usual_identify_limit) - passed + 1;
    return cells_differ() || (remaining > 0 && (advance(remaining) || cells_differ()));
  }

  CollideOptions asked_;
  Box target_box_;
  PhaseTable phases_;
  MeetingPlan plan_;
  Meetings meetings_;
  std::vector<Bench> benches_;
  std::vector<Group> round_;
  std::vector<Group> next_round_;
  std::size_t next_tasks_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Finds collide(const CollideOptions& collisions, const FindOptions& options) {
  return {std::make_unique<CollisionSearch>(collisions, options), options};
}

ObjectCounts parse_objects(std::string_view text, const Rule& rule) {
  ObjectCounts counts;
  if (name_key(text) == "nothing") return counts;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("+,", from), text.size());
    std::string_view name = trimmed(text.substr(from, end - from));
    from = end + 1;
    std::int64_t count = 1;
    const std::string_view digits = name.substr(0, name.find(' '));
    if (digits.size() < name.size() && std::ranges::all_of(digits, is_digit)) {
      std::from_chars(digits.data(), digits.data() + digits.size(), count);
      name = trimmed(name.substr(digits.size()));
    }
    // Reading and identifying it gives any spelling the codes that a collision's objects have.
    const std::optional<ObjectCounts> objects = [&]() -> std::optional<ObjectCounts> {
      if (name.empty()) return std::nullopt;
      const Identity identity = identify(read_text(name, {.rule = rule}), {.with_cells = false});
      return identity.repeats() || identity.lifespan == 0 ? identity.objects : std::nullopt;
    }();
    if (!objects) {
      throw Error(fmt::format("'{}' is no still life, oscillator or spaceship of {}",
                              printable(name), rule.text()));
    }
    for (const auto& [code, each] : *objects) {
      if (count > 0) counts[code] += count * each;
    }
  }
  return counts;
}

}  // namespace swarlife
