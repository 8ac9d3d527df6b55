#include "pattern/measure.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <vector>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

class PopulationCounter {
 public:
  explicit PopulationCounter(const Tree& tree) : tree_(tree), small_(tree.nodes.size()) {}

  BigInt count(NodeId id, int level) {
    if (id == 0 || level <= highest_small_level) return count_small(id, level);
    BigInt& sum = large_[id];
    if (sum == 0) {
      for (const NodeId child : tree_.nodes[id]) sum += count(child, level - 1);
    }
    return sum;
  }

 private:
  static constexpr int highest_small_level = 31;

  std::uint64_t count_small(NodeId id, int level) {
    if (id == 0) return 0;
    if (level == block_level) return population_of(tree_.leaves[id]);
    if (small_[id] == 0) {
      for (const NodeId child : tree_.nodes[id]) small_[id] += count_small(child, level - 1);
    }
    return small_[id];
  }

  const Tree& tree_;
  std::vector<std::uint64_t> small_;
  std::unordered_map<NodeId, BigInt> large_;
};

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

double count_blocks(const Tree& tree, NodeId id, int level, std::vector<double>& known) {
  if (id == 0) return 0;
  if (level == block_level) return 1;
  if (known[id] == 0) {
    double sum = 0;
    for (const NodeId child : tree.nodes[id]) sum += count_blocks(tree, child, level - 1, known);
    known[id] = std::min(sum, 1e300);
  }
  return known[id];
}

}  // namespace

int population_of(const Block& block) {
  return bits_set_in(std::bit_cast<std::array<std::uint64_t, 4>>(block));
}

BigInt population_of(const Tree& tree) {
  return PopulationCounter(tree).count(tree.root, tree.level);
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
  std::vector<double> known(tree.nodes.size());
  return count_blocks(tree, tree.root, tree.level, known);
}

}  // namespace swarlife
