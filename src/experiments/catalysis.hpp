#pragma once

// The terms of a catalyst search.
//
// Until a catalyst is touched, the run goes on as if it were not there. So the sets of catalysts
// form a tree: a branch has some of them, in the order in which they are touched, and its own run
// says which placements could come next, and when. Most placements are never run at all.

#include <bitset>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "experiments/body.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"
#include "swarlife/experiments.hpp"

namespace swarlife::inline experiments {

/// A catalyst in one orientation, with the corner of its box at (0, 0).
struct CatalystShape {
  Pattern pattern;
  Body room;
  Body clearance;     ///< Another's room overlaps its own if that has a cell here.
  CellList expected;  ///< Every cell of the room, the live ones first.
  /// Where it is a still life, by the parity of x plus twice that of y. Few rules mind that.
  std::bitset<4> is_still_at;
};

/// A shape, and its corner counted from that of the area.
struct Placement {
  std::uint32_t shape = 0;
  std::int32_t y = 0;
  std::int32_t x = 0;

  auto operator<=>(const Placement&) const = default;  // NOLINT(*-use-nullptr)
};

struct Touch {
  int generation = 0;
  Placement place;

  auto operator<=>(const Touch&) const = default;  // NOLINT(*-use-nullptr)
};

/// What is asked, in the form that the search uses.
struct Catalysis {
  Catalysis(const CatalyseOptions& asked, std::uint64_t memory);

  [[nodiscard]] Cell corner(const Placement& place) const {
    return {area.x + place.x, area.y + place.y};
  }
  [[nodiscard]] CellBox room(const Placement& place) const {
    return translated(shapes[place.shape].room.reached_box(), corner(place));
  }
  [[nodiscard]] bool is_present(const Placement& place, const CellList& frame) const;

  /// The last generation in which a catalyst can be touched and still rest in time.
  [[nodiscard]] int last_touch() const { return options.generations - options.rest + 1; }

  CatalyseOptions options;
  std::vector<CatalystShape> shapes;
  CellBox any_room;  ///< Around the rooms of all shapes, with their corners at (0, 0).
  CellBox area;      ///< Without what the active pattern cannot reach.
  CellBox rooms;     ///< Around all of them.
  Body active;       ///< Without what cannot reach a room. Its reach is the clearance.
};

/// One catalyst's way through the generations, from that in which it is touched.
class Recovery {
 public:
  /// The first generation of its rest, or 0.
  [[nodiscard]] int rested_from() const { return rested_from_; }
  [[nodiscard]] bool is_done() const { return rested_from_ != 0; }

  /// Returns false if it can no longer recover.
  bool note(bool is_present, int generation, const CatalyseOptions& limits) {
    streak_ = is_present ? std::max(streak_, 0) + 1 : std::min(streak_, 0) - 1;
    if (streak_ == limits.rest) rested_from_ = generation - limits.rest + 1;
    return -streak_ <= limits.absence &&
           generation + limits.rest - std::max(streak_, 0) <= limits.generations;
  }

 private:
  int streak_ = 0;  // Generations present, or if negative absent.
  int rested_from_ = 0;
};

/// A generation of a branch's run.
struct Moment {
  CellList cells;
  std::vector<Recovery> recoveries;  ///< Of the placed catalysts.
};

struct Branch {
  std::shared_ptr<const Branch> parent{};
  std::vector<Touch> placed{};

  int first = 0;                  ///< The generation before the last of them is touched.
  std::vector<Moment> moments{};  ///< From then on, for as long as another could be.

  /// A placed catalyst that fails in the last moment. Only a touch by then can save it.
  std::optional<Placement> failing{};

  std::vector<Touch> touches{};  ///< What may come next, in order.
  /// The generations of those, if the branch has branches of its own.
  FlatMap<Placement, int> touched_in{};

  [[nodiscard]] int last() const { return first + static_cast<int>(moments.size()) - 1; }
  [[nodiscard]] const Moment& at(int generation) const { return moments[generation - first]; }

  /// The start of the branch that adds one of `touches`.
  [[nodiscard]] Branch with(const Touch& touch, const Catalysis& job) const;

  /// Adds the next moment. Returns false if a catalyst fails in it.
  bool add_moment(CellList cells, const Catalysis& job);

  /// A room that the run first touches then must overlap this.
  [[nodiscard]] CellBox useful_places(int generation, const Catalysis& job) const;

  /// Whether a placement that the run first touches then is one of `touches`: its room is free,
  /// and no other branch has the same set in another order.
  [[nodiscard]] bool may_add(const Touch& touch, const Catalysis& job) const;
};

/// A touch after which all catalysts recover.
struct Success {
  Touch touch;
  std::vector<Recovery> recoveries;
};

class TouchTable;

/// How one thread runs branches.
class Trials {
 public:
  Trials(const Catalysis& job, const PreparedRule& rule)
      : job_(job), memory_(rule.options().memory) {}
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;
  virtual ~Trials() = default;

  /// Runs a branch that has only its first moment, and lists its touches.
  void explore(Branch& branch);

  /// In the order of `touches`, which are some of the branch's.
  virtual std::vector<Success> successes(const Branch& branch, std::span<const Touch> touches) = 0;

 protected:
  virtual void start(const CellList& cells, int generation) = 0;

  /// The next generation, which need only be right inside `window`.
  virtual CellList advance(const CellBox& window) = 0;

  /// In any order.
  virtual std::vector<Touch> find_touches(const Branch& branch) = 0;

  const Catalysis& job_;
  std::uint64_t memory_;
};

/// For any rule: one placement at a time, on the engines.
std::unique_ptr<Trials> plain_trials(const Catalysis& job, const PreparedRule& rule);

/// For a rule that has_table() and does not alternate: a placement to each lane of a vector, so
/// hundreds at a time.
std::unique_ptr<Trials> sliced_trials(const Catalysis& job, const TouchTable& table,
                                      const PreparedRule& rule);

}  // namespace swarlife::inline experiments
