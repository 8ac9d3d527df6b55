#pragma once

#include <optional>

#include "engine/hash/ceiling.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/pace.hpp"
#include "engine/hash/placed_node.hpp"
#include "engine/staffing.hpp"

namespace swarlife {

/// Takes the hash engine's cells to a generation: by Gosper's steps, whose length Pace chooses, or
/// by those of a FlatGrid, whose level Ceiling does. It sees to room in the store and to threads.
class StepTaker {
 public:
  /// `root` and `generation` are the engine's, and change together.
  StepTaker(const EngineSettings& settings, const LeafRule& leaves, Store& store, Team& team,
            PlacedNode& root, BigInt& generation)
      : settings_(settings),
        leaves_(leaves),
        store_(store),
        team_(team),
        root_(root),
        generation_(generation) {}

  /// After a load.
  void start();

  /// As the Engine's.
  void expect(const BigInt& target);
  void advance_to(const BigInt& target, const KeepGoing& keep_going);

 private:
  /// These three return false if told to stop. What they have worked out stays in the store.
  bool take_some_steps(const BigInt& target, const KeepGoing& keep_going);
  bool take_step(const BigInt& count, int parity, const KeepGoing& keep_going);
  bool take_flat_steps(int level, const KeepGoing& keep_going);

  void try_step(const BigInt& count, int parity, const KeepGoing& keep_going);
  void salvage(const BigInt& count, double seconds_spent);
  void move_on(PlacedNode root, const BigInt& generations);
  void review_ceiling(double ticks_done = 0);
  int eager_ceiling();
  bool make_room_for_grid(int level);
  [[nodiscard]] int usable_ceiling() const;
  [[nodiscard]] std::int64_t round_steps(int level, std::int64_t steps) const;
  [[nodiscard]] double share_of_budget_used() const;
  [[nodiscard]] std::size_t most_sites() const;
  [[nodiscard]] double tiles_under(int level, double most) const;
  [[nodiscard]] unsigned threads_to_use() const;
  [[nodiscard]] Chore chore(std::function<void()> pause = [] {}) const;

  const EngineSettings& settings_;
  const LeafRule& leaves_;
  Store& store_;
  Team& team_;
  PlacedNode& root_;
  BigInt& generation_;
  std::optional<Anchor> anchor_;  // The centre of the first cells.
  Pace pace_;
  Ceiling ceiling_;
  Staffing staffing_{settings_.threads, Staffing::Work::search};
  BigInt goal_;                  // Of this call and those that are to follow.
  double ticks_to_goal_ = 0;     // From generation_.
  double ticks_for_grid_ = 0;    // Likewise, as far as a grid may go.
  std::int64_t grid_ticks_ = 0;  // Taken on grids since the goal was set.
  std::uint64_t serial_ = 0;
  std::uint64_t eager_turns_ = 0;
  bool has_long_steps_ = false;  // Long enough to pay for threads.
};

}  // namespace swarlife
