#include "pattern/reshape.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "pattern/regridder.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

int bit_at(const BigInt& value, int index) { return value.bit(index) ? 1 : 0; }

/// Cuts squares at one fixed offset out of 2x2 groups of nodes.
class SquareCutter {
 public:
  SquareCutter(const Tree& source, const BigInt& x, const BigInt& y)
      : source_(source), x_(x), y_(y) {}

  Tree cut(int level) && {
    result_.level = level;
    if (!may_meet(x_, level) || !may_meet(y_, level)) return std::move(result_);
    // Start from a group whose nodes are large enough for the offset, the tree and the square.
    const int top = std::max({source_.level, level, bit_length(x_), bit_length(y_)}) + 1;
    Quad group{};
    group[(x_ < 0 ? 1 : 0) + (y_ < 0 ? 2 : 0)] = source_.root;
    for (int at = top; at > level; --at) group = group_below(group, at, 0, 0);
    known_.resize(level + 1);
    result_.root = cut_group(group, level);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool may_meet(const BigInt& offset, int level) const {
    return bit_length(offset) <= std::max(level, source_.level);
  }

  /// The group, one level down, that holds quadrant (across, down) of the square.
  [[nodiscard]] Quad group_below(const Quad& group, int level, int across, int down) const {
    // Above its own level, the source's root stands for itself in the top-left of empty space.
    const auto child = [&](NodeId id, int index) {
      return level <= source_.level ? source_.nodes[id][index] : index == 0 ? id : 0;
    };
    return subgroup(group, across + bit_at(x_, level - 1), down + bit_at(y_, level - 1), child);
  }

  [[nodiscard]] Block cut_leaves(const Quad& group) const {
    const Block* const leaves = source_.leaves.data();
    return block_within(
        {leaves + group[0], leaves + group[1], leaves + group[2], leaves + group[3]},
        {x_.get_si() & (block_side - 1), y_.get_si() & (block_side - 1)});
  }

  NodeId cut_group(Quad group, int level) {
    // Nodes that an aligned square does not touch must not tell groups apart.
    if (x_ == 0 || x_.trailing_zeros() >= level) group[1] = group[3] = 0;
    if (y_ == 0 || y_.trailing_zeros() >= level) group[2] = group[3] = 0;
    if (is_all_zero(group)) return 0;
    if (const auto found = known_[level].find(group); found != known_[level].end()) {
      return found->second;
    }
    Quad children{};
    for (int i = 0; i < 4 && level > block_level; ++i) {
      children[i] = cut_group(group_below(group, level, i % 2, i / 2), level - 1);
    }
    return known_[level][group] = level == block_level ? result_.add_leaf(cut_leaves(group))
                                                       : result_.add_node(children);
  }

  const Tree& source_;
  const BigInt& x_;
  const BigInt& y_;
  Tree result_;
  std::vector<FlatMap<Quad, NodeId>> known_;
};

/// Clears the cells on one side of a vertical or horizontal line.
class LineCutter {
 public:
  LineCutter(Tree& tree, bool vertical, const BigInt& line, bool keep_before)
      : tree_(tree), vertical_(vertical), line_(line), keep_before_(keep_before) {}

  void cut() {
    const bool all_before = line_ >= power_of_two(tree_.level);
    if (line_ > 0 && !all_before) {
      tree_.root = cut_node(tree_.root, tree_.level);
    } else if (all_before != keep_before_) {
      tree_.root = 0;
    }
  }

 private:
  NodeId cut_leaf(Block block) {
    const auto before = low_bits(floor_mod(line_, block_side));
    const auto kept = static_cast<std::uint16_t>(keep_before_ ? before : ~before);
    for (int y = 0; y < block_side; ++y) {
      if (vertical_) block[y] &= kept;
      if (!vertical_ && (kept >> y & 1) == 0) block[y] = 0;
    }
    return tree_.add_leaf(block);
  }

  NodeId cut_node(NodeId id, int level) {
    if (id == 0) return 0;
    if (level == block_level) return cut_leaf(tree_.leaves[id]);
    if (const auto found = known_.find(id); found != known_.end()) return found->second;
    Quad children = tree_.nodes[id];
    const int crossed = bit_at(line_, level - 1);
    for (int i = 0; i < 4; ++i) {
      const int half = vertical_ ? i % 2 : i / 2;
      if (half == crossed) {
        children[i] = cut_node(children[i], level - 1);
      } else if ((half < crossed) != keep_before_) {
        children[i] = 0;
      }
    }
    return known_[id] = tree_.add_node(children);
  }

  Tree& tree_;
  bool vertical_;
  const BigInt& line_;
  bool keep_before_;
  std::unordered_map<NodeId, NodeId> known_;
};

/// `matches` holds the pairs already compared; the first difference ends the whole comparison.
bool same_node(const Tree& a, NodeId in_a, const Tree& b, NodeId in_b, int level,
               std::unordered_set<std::uint64_t>& matches) {
  if (in_a == 0 || in_b == 0) return in_a == in_b;
  if (level == block_level) return a.leaves[in_a] == b.leaves[in_b];
  if (!matches.insert(std::uint64_t{in_a} << 32 | in_b).second) return true;
  for (int i = 0; i < 4; ++i) {
    if (!same_node(a, a.nodes[in_a][i], b, b.nodes[in_b][i], level - 1, matches)) return false;
  }
  return true;
}

/// Swaps the two halves of each row, then those of each 8, 4 and 2 cells.
void mirror(Block& block) {
  unsigned left_halves = 0x00ff;
  for (int half = 8; half > 0; half /= 2, left_halves ^= left_halves << half) {
    for (std::uint16_t& row : block) {
      row = static_cast<std::uint16_t>((row & left_halves) << half | (row >> half & left_halves));
    }
  }
}

}  // namespace

Tree square_of(const Tree& tree, const BigInt& x, const BigInt& y, int level) {
  const auto is_on_grid = [&](const BigInt& offset) {
    return offset == 0 ||
           (offset < 0 && offset.trailing_zeros() >= tree.level && -offset < power_of_two(level));
  };
  if (level < tree.level || !is_on_grid(x) || !is_on_grid(y)) {
    return SquareCutter(tree, x, y).cut(level);
  }
  // The tree is a node of the square as it stands.
  Tree square = tree;
  while (square.level < level) {
    grow_tree(square, bit_at(-x, square.level) + 2 * bit_at(-y, square.level));
  }
  return square;
}

bool shares_nodes(const Tree& tree) {
  std::vector<bool> is_seen(tree.nodes.size());
  const auto meets_again = [&](const auto& self, NodeId id, int level) -> bool {
    if (id == 0 || level == block_level) return false;
    if (is_seen[id]) return true;
    is_seen[id] = true;
    return std::ranges::any_of(tree.nodes[id],
                               [&](NodeId child) { return self(self, child, level - 1); });
  };
  return meets_again(meets_again, tree.root, tree.level);
}

void crop_tree(Tree& tree, const Box& box) {
  LineCutter(tree, true, box.x, false).cut();
  LineCutter(tree, false, box.y, false).cut();
  LineCutter(tree, true, end_x(box), true).cut();
  LineCutter(tree, false, end_y(box), true).cut();
}

void orient_tree(Tree& tree, Orientation orientation) {
  const auto bits = static_cast<unsigned>(orientation);
  const bool swaps = (bits & 4) != 0;
  for (Block& block : tree.leaves) {
    if (swaps) transpose(block);
    if ((bits & 1) != 0) mirror(block);
    if ((bits & 2) != 0) std::reverse(block.begin(), block.end());
  }
  for (Quad& children : tree.nodes) {
    if (swaps) std::swap(children[1], children[2]);
    const Quad before = children;
    // Bit 0 of a child's index is its column and bit 1 its row.
    for (unsigned i = 0; i < 4; ++i) children[i ^ (bits & 3)] = before[i];
  }
}

bool same_cells(const Tree& a, const Tree& b) {
  std::unordered_set<std::uint64_t> matches;
  return same_node(a, a.root, b, b.root, a.level, matches);
}

std::optional<InnerSquare> inner_square(const Quad& children,
                                        const std::function<Quad(NodeId)>& children_of) {
  std::array<Quad, 4> all{};
  std::ranges::transform(children, all.begin(), children_of);
  const auto at = [&](int x, int y) { return all[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2]; };
  unsigned columns = 0;
  unsigned rows = 0;
  for (int i = 0; i < 16; ++i) {
    if (at(i % 4, i / 4) == 0) continue;
    columns |= 1U << i % 4;
    rows |= 1U << i / 4;
  }
  // A child is taken where one will do, since that needs no new node.
  const auto first_of = [](unsigned used) { return used < 4 ? 0 : used % 4 == 0 ? 2 : 1; };
  const int x = first_of(columns);
  const int y = first_of(rows);
  if ((columns & ~(3U << x)) != 0 || (rows & ~(3U << y)) != 0) return std::nullopt;
  return InnerSquare{{at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}, x, y};
}

void grow_tree(Tree& tree, int quadrant) {
  if (tree.level >= max_tree_level) {
    throw Error(fmt::format("the pattern would span more than 2^{} cells", max_tree_level));
  }
  Quad children{};
  children[quadrant] = tree.root;
  tree.root = tree.add_node(children);
  ++tree.level;
}

int double_towards(Box& square, const Box& box) {
  const int quadrant = (box.x < square.x ? 1 : 0) + (box.y < square.y ? 2 : 0);
  square = {square.x - quadrant % 2 * square.width, square.y - quadrant / 2 * square.height,
            2 * square.width, 2 * square.height};
  return quadrant;
}

}  // namespace swarlife
