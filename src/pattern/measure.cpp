#include "pattern/measure.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <vector>

#include "pattern/fold.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

template <class Value>
Value sum_of(const std::array<Value, 4>& quarters) {
  return quarters[0] + quarters[1] + quarters[2] + quarters[3];
}

enum class Side { left, top, right, bottom };

int margin_in(const Block& block, Side side) {
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
  for (int y = 0; y < block_side; ++y) {
    columns |= block[y];
    if (block[y] != 0) rows |= 1U << y;
  }
  const std::uint16_t used = side == Side::left || side == Side::right ? columns : rows;
  return side == Side::left || side == Side::top ? std::countr_zero(used) : std::countl_zero(used);
}

/// The empty lines between one side and the nearest live cell. At each level it keeps the distinct
/// nodes of the nearest non-empty line.
BigInt margin_of(const Tree& tree, Side side) {
  // For each side: the two children that touch it, then the two that do not.
  constexpr std::array<std::array<int, 4>, 4> by_nearness{
      {{0, 2, 1, 3}, {0, 1, 2, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}}};
  const auto& order = by_nearness[static_cast<int>(side)];
  BigInt margin;
  std::vector<NodeId> line{tree.root};
  std::vector<NodeId> next;
  const auto gather = [&](int first) {
    for (const NodeId id : line) {
      for (const int child : {order[first], order[first + 1]}) {
        if (tree.nodes[id][child] != 0) next.push_back(tree.nodes[id][child]);
      }
    }
  };
  for (int level = tree.level; level > block_level; --level) {
    next.clear();
    gather(0);
    if (next.empty()) {
      gather(2);
      margin += power_of_two(level - 1);
    }
    std::sort(next.begin(), next.end());
    next.erase(std::unique(next.begin(), next.end()), next.end());
    line.swap(next);
  }
  int nearest = block_side;
  for (const NodeId id : line) nearest = std::min(nearest, margin_in(tree.leaves[id], side));
  return margin + nearest;
}

}  // namespace

int population_of(const Block& block) {
  return bits_set_in(std::bit_cast<std::array<std::uint64_t, 4>>(block));
}

BigInt population_of(const Tree& tree) {
  constexpr int highest_small_level = 31;
  const auto of_leaf = [&](NodeId leaf) { return population_of(tree.leaves[leaf]); };
  const auto of_quarters = [](const auto& quarters, int /*level*/) { return sum_of(quarters); };
  Fold<std::uint64_t> small(tree, Remember::nodes);
  std::unordered_map<NodeId, BigInt> large;
  const auto count = [&](const auto& self, NodeId id, int level) -> BigInt {
    if (id == 0 || level <= highest_small_level) return small(id, level, of_leaf, of_quarters);
    BigInt& sum = large[id];
    if (sum == 0) {
      for (const NodeId child : tree.nodes[id]) sum += self(self, child, level - 1);
    }
    return sum;
  };
  return count(count, tree.root, tree.level);
}

std::optional<Box> bounding_box_of(const Tree& tree) {
  if (tree.root == 0) return std::nullopt;
  const BigInt side = power_of_two(tree.level);
  const BigInt left = margin_of(tree, Side::left);
  const BigInt top = margin_of(tree, Side::top);
  return Box{left, top, side - left - margin_of(tree, Side::right),
             side - top - margin_of(tree, Side::bottom)};
}

double expanded_blocks_of(const Tree& tree) {
  return folded<double>(
      tree, Remember::nodes, [](NodeId /*leaf*/) { return 1.0; },
      [](const auto& quarters, int /*level*/) { return std::min(sum_of(quarters), 1e300); });
}

}  // namespace swarlife
