#pragma once

// The squares of a macrocell file, of two states or more, in memory or in temporary files.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/spool.hpp"
#include "os/disk_array.hpp"
#include "pattern/access.hpp"
#include "pattern/row_walk.hpp"
#include "support/budget.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

/// `Cells` is Block or StateBlock. A square is known by the number of its line, and 0 is empty.
template <class Cells, bool is_on_disk>
class MacrocellSquares {
 public:
  explicit MacrocellSquares(Reading& reading) : reading_(reading), input_(reading.input()) {
    small_.push_back({});
    leaves_.push_back({});
    nodes_.push_back({});
    add({});
  }

  [[nodiscard]] std::size_t last() const { return is_used_.size() - 1; }
  [[nodiscard]] int level(std::size_t number) const { return lines_[number].level; }

  /// Of the squares but the last that are in no other; 0 if there is none.
  [[nodiscard]] int highest_orphan() const {
    int highest = 0;
    for (std::size_t i = 1; i < last(); ++i) {
      if (is_used_[i] == 0) highest = std::max(highest, level(i));
    }
    return highest;
  }

  void add_leaf(SmallSquare cells) {
    if constexpr (has_states) {
      add_small(leaf_level, small_states_of(cells));
    } else {
      add_small(leaf_level, cells);
    }
  }

  /// The level and the four children, which at level 1 are states.
  void add_node(const std::array<std::uint64_t, 5>& numbers) {
    if (numbers[0] == 0 || numbers[0] > max_tree_level) {
      throw Error(
          fmt::format("level {} is outside the limits of 1 to {}", numbers[0], max_tree_level));
    }
    const auto level = static_cast<int>(numbers[0]);
    Quad children{};
    float blocks = 0;
    for (int i = 0; i < 4; ++i) {
      children[i] = level > 1 ? child(numbers[i + 1], level - 1) : state(numbers[i + 1]);
      if (is_on_disk && level > block_level)
        blocks = std::min(blocks + blocks_[numbers[i + 1]], 1e30F);
    }
    if (level > block_level) return add({stored(nodes_, children), level}, blocks);
    std::array<Small, 4> quarters{};
    for (int i = 0; i < 4; ++i)
      quarters[i] = level > 1 ? small_[children[i]] : Small{static_cast<std::uint8_t>(children[i])};
    if (level < block_level) return add_small(level, joined_quarters(level, quarters));
    add({stored(leaves_, block_of(quarters)), level}, 1);
  }

  /// The square of a line, with its top-left cell at (0, 0).
  Pattern finish(std::size_t number) && {
    check_size();
    Line root = lines_[number];
    if (root.level < block_level) {
      root = {stored(leaves_, block_of(std::array<Small, 4>{small_[root.id]})), block_level};
    }
    Whole tree;
    tree.root = root.id;
    tree.level = root.level;
    if constexpr (is_on_disk) {
      if (is_better_spooled(root, blocks_[number])) return spooled_from(root);
      // States are then split into layers, which take as much again at most.
      require_memory("the pattern",
                     (has_states ? 2.0 : 1.0) * static_cast<double>(tree_bytes(sizeof(Cells))),
                     input_.budget());
      tree.leaves.resize(leaves_.size());
      tree.nodes.resize(nodes_.size());
      for (std::size_t i = 0; i < tree.leaves.size(); ++i) tree.leaves[i] = leaves_[i];
      for (std::size_t i = 0; i < tree.nodes.size(); ++i) tree.nodes[i] = nodes_[i];
    } else {
      small_ = {};
      tree.leaves = std::move(leaves_);
      tree.nodes = std::move(nodes_);
    }
    if constexpr (has_states) {
      return pattern_of(tree);
    } else {
      return PatternAccess::make(std::move(tree), 0, 0);
    }
  }

 private:
  static constexpr bool has_states = !std::is_same_v<Cells, Block>;
  using Small = std::conditional_t<has_states, SmallStates, SmallSquare>;
  using Whole = std::conditional_t<has_states, StateTree, Tree>;
  template <class Item>
  using Array = std::conditional_t<is_on_disk, DiskArray<Item>, std::vector<Item>>;

  /// By its level, `id` is an index into small_, leaves_ or nodes_.
  struct Line {
    NodeId id = 0;
    int level = 0;
  };

  template <class Item>
  static NodeId stored(Array<Item>& items, const Item& item) {
    if (item == Item{}) return 0;
    items.push_back(item);
    return static_cast<NodeId>(items.size() - 1);
  }

  [[nodiscard]] std::uint64_t tree_bytes(std::size_t leaf_bytes) const {
    return leaves_.size() * leaf_bytes + nodes_.size() * sizeof(Quad);
  }

  void check_size() const {
    if (last() >= std::size_t{1} << 31) throw Error("the file has over 2^31 nodes");
    if (is_on_disk) input_.check_spooled_size(tree_bytes(sizeof(Block)));
    const std::uint64_t arrays =
        tree_bytes(sizeof(Cells)) + lines_.size() * sizeof(Line) + small_.size() * sizeof(Small);
    input_.check_pattern_size(is_on_disk ? last() / 8 : arrays + last());
  }

  void add(Line line, float blocks = 0) {
    lines_.push_back(line);
    is_used_.push_back(0);
    if (is_on_disk) blocks_.push_back(blocks);
    if (is_used_.size() % 1024 == 0) check_size();
  }

  void add_small(int level, const Small& cells) { add({stored(small_, cells), level}); }

  [[noreturn]] void fail_on_child(std::uint64_t number, int wanted) const {
    if (number > last()) throw Error(fmt::format("node {} is used before it is defined", number));
    throw Error(
        fmt::format("a node of level {} needs children of level {}, but node {} has level {}",
                    wanted + 1, wanted, number, level(number)));
  }

  NodeId child(std::uint64_t number, int wanted) {
    if (number >= is_used_.size()) fail_on_child(number, wanted);
    const Line line = lines_[number];
    // Empty children come at random, so they get no branch of their own.
    if (static_cast<std::uint64_t>(line.level ^ wanted) * number != 0)
      fail_on_child(number, wanted);
    is_used_[number] = 1;
    return line.id;
  }

  [[nodiscard]] NodeId state(std::uint64_t number) const {
    reading_.require_state(static_cast<int>(std::min<std::uint64_t>(number, 256)));
    if (number > 1 && !has_states)
      throw Error("a rule with more states must come before the cells");
    return static_cast<NodeId>(number);
  }

  /// Cells that share much, as those of the hash engine do, are of use only as a tree. `blocks`
  /// counts shared ones each time.
  [[nodiscard]] bool is_better_spooled(Line root, double blocks) const {
    return tree_bytes(sizeof(Cells)) > input_.budget() / 32 && root.level <= widest_level_by_rows &&
           input_.may_spool(blocks * sizeof(Block)) &&
           shares_little(blocks, static_cast<double>(tree_bytes(sizeof(Block))));
  }

  [[nodiscard]] Pattern spooled_from(Line root) const {
    Spool<Cells> spool;
    walk_rows(
        root.id, root.level - block_level, all_rows, [&](NodeId id) { return nodes_[id]; },
        [&](Cell corner, NodeId id) { spool.add(corner, leaves_[id]); });
    return std::move(spool).finish(0, 0);
  }

  Reading& reading_;
  Input& input_;
  Array<Line> lines_;
  Array<float> blocks_;  // Only on disk: for each line, as if nothing were shared.
  std::vector<std::conditional_t<is_on_disk, bool, std::uint8_t>> is_used_;
  Array<Small> small_;
  Array<Cells> leaves_;
  Array<Quad> nodes_;
};

}  // namespace swarlife
