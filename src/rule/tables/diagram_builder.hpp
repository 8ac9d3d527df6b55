#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rule/tables/diagram.hpp"

namespace swarlife {

/// Builds decision diagrams in which equal nodes are one (Bryant, 1986), for any number of states.
/// A node lists runs of states, so one that tests for a single state of 256 takes 24 bytes.
class DiagramBuilder {
 public:
  /// Below `unmatched`, that new state whatever the remaining cells are. Above it, a node.
  using Id = std::uint32_t;
  static constexpr Id unmatched = most_states;

  /// The states from the end of the run before up to `end` lead to `child`.
  struct Run {
    std::uint32_t end;
    Id child;

    bool operator==(const Run&) const = default;
  };

  /// Every call throws MemoryError once the work has passed the builder's share of `memory`.
  DiagramBuilder(int states, std::uint64_t memory);

  /// Throws at once if that many transitions could not fit.
  static void expect(double transitions, std::uint64_t memory);

  /// A node with one child for each state.
  Id node(std::span<const Id> children);

  /// A node that leads to `child` for `states`, which are sorted, and is unmatched for the rest.
  Id branch(std::span<const std::uint8_t> states, Id child);

  /// One state for each cell, and the new state.
  struct Path {
    std::array<std::uint8_t, 9> cells;
    std::uint8_t state;
  };

  /// Matches just these paths, of which there is one at least. They are sorted by their cells, and
  /// of equal ones the first wins. It reads the cells from `cell` up to `end`.
  Id of_paths(std::span<const Path> paths, std::size_t cell, std::size_t end);

  /// `first`, and `second` where that is unmatched.
  Id either(Id first, Id second);

  /// `root` matches everything, and reads `cells` in order.
  [[nodiscard]] Diagram finish(Id root, std::span<const Offset> cells) const;

 private:
  struct Node {
    std::uint32_t first_run;
    bool matches_all;
  };
  struct Remembered {
    Id first = 0;
    Id second = 0;
    Id result = 0;
  };

  [[nodiscard]] std::span<const Run> runs_of(Id id) const;
  [[nodiscard]] bool matches_all(Id id) const { return nodes_[id].matches_all; }
  [[nodiscard]] Id& slot_for(std::span<const Run> runs);
  void expand(Id id, std::span<Id> children) const;
  [[nodiscard]] DiagramLevel classify(std::span<const Id> nodes) const;

  /// A node is drafted on a stack, from `start` on.
  void add_run(std::size_t start, Run run);
  void leave_unmatched_until(std::size_t start, std::uint32_t end);
  Id take_draft(std::size_t start);
  void grow_tables();

  std::uint32_t states_;
  std::uint64_t memory_;
  std::uint64_t work_ = 0;
  std::vector<Run> runs_;
  std::vector<Node> nodes_;  // A constant is a node with one run, which leads to itself.
  std::vector<Id> slots_;
  std::vector<Remembered> remembered_;
  std::vector<Run> drafts_;
};

}  // namespace swarlife
