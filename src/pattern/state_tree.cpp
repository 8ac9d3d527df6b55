#include "pattern/state_tree.hpp"

#include <algorithm>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/bytes.hpp"
#include "pattern/fold.hpp"
#include "pattern/layers.hpp"
#include "pattern/reshape.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// The same square in each layer.
using NodeStack = std::array<NodeId, most_layers>;

/// Walks layers of one square together, each combination of subtrees once.
class LayerJoiner {
 public:
  LayerJoiner(std::span<const PlacedTree> layers, StateTree& result)
      : layers_(layers),
        result_(result),
        stacks_may_repeat_(std::ranges::any_of(
            layers, [](const PlacedTree& layer) { return shares_nodes(*layer.tree); })) {}

  NodeId join(const NodeStack& ids, int level) {
    if (ids == NodeStack{}) return 0;
    if (!stacks_may_repeat_) return join_anew(ids, level);
    auto& known = level == block_level ? known_leaves_ : known_nodes_;
    if (const auto found = known.find(ids); found != known.end()) return found->second;
    return known[ids] = join_anew(ids, level);
  }

 private:
  NodeId join_anew(const NodeStack& ids, int level) {
    if (level == block_level) return result_.add_leaf(join_leaves(ids));
    Quad children{};
    for (int i = 0; i < 4; ++i) {
      NodeStack below{};
      for (std::size_t bit = 0; bit < layers_.size(); ++bit) {
        below[bit] = layers_[bit].tree->nodes[ids[bit]][i];
      }
      children[i] = join(below, level - 1);
    }
    return result_.add_node(children);
  }

  [[nodiscard]] StateBlock join_leaves(const NodeStack& ids) const {
    StateBlock block{};
    for (int bit = 0; bit < std::ssize(layers_); ++bit) {
      if (ids[bit] != 0) add_bit(block, bit, layers_[bit].tree->leaves[ids[bit]]);
    }
    return block;
  }

  std::span<const PlacedTree> layers_;
  StateTree& result_;
  bool stacks_may_repeat_;
  FlatMap<NodeStack, NodeId> known_leaves_;
  FlatMap<NodeStack, NodeId> known_nodes_;
};

/// The cells whose state has one of the bits of `mask`.
Pattern masked(const StateTree& tree, std::uint8_t mask) {
  Tree cells{.level = tree.level};
  copy_nodes(tree, cells,
             [&](NodeId leaf) { return cells.add_leaf(cells_with(tree.leaves[leaf], mask)); });
  return PatternAccess::make(std::move(cells), tree.x, tree.y);
}

std::vector<PlacedTree> trees_of(const Pattern& pattern) {
  std::vector<PlacedTree> trees;
  for (const Pattern& layer : layers_of(pattern)) trees.push_back(PatternAccess::tree(layer));
  return trees;
}

StateTree joined(std::vector<PlacedTree> layers, const BigInt& x, const BigInt& y, int level) {
  NodeStack roots{};
  for (std::size_t bit = 0; bit < layers.size(); ++bit) {
    PlacedTree& layer = layers[bit];
    if (layer.tree->root != 0 && (layer.x != x || layer.y != y || layer.tree->level != level)) {
      layer.tree = std::make_shared<Tree>(square_of(*layer.tree, x - layer.x, y - layer.y, level));
    }
    roots[bit] = layer.tree->root;
  }
  StateTree tree{{.level = level}, x, y};
  tree.root = LayerJoiner(layers, tree).join(roots, level);
  return tree;
}

}  // namespace

Block cells_with(const StateBlock& block, std::uint8_t mask) {
  const auto words = std::bit_cast<std::array<std::uint64_t, sizeof(StateBlock) / 8>>(block);
  std::array<std::uint8_t, sizeof(Block)> bytes{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(bits_of_bytes(words[i] & mask * each_byte));
  }
  return std::bit_cast<Block>(bytes);
}

void add_bit(StateBlock& block, int bit, const Block& cells) {
  auto words = std::bit_cast<std::array<std::uint64_t, sizeof(StateBlock) / 8>>(block);
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Block)>>(cells);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] |= bytes_of_bits(bytes[i]) << bit;
  block = std::bit_cast<StateBlock>(words);
}

Block bit_of(const StateBlock& block, int bit) {
  return cells_with(block, static_cast<std::uint8_t>(1 << bit));
}

StateTree state_tree_of(const Pattern& pattern) {
  std::vector<PlacedTree> layers = trees_of(pattern);
  // The largest layer keeps its nodes. Its square doubles until it holds the others.
  const PlacedTree& largest = *std::max_element(
      layers.begin(), layers.end(),
      [](const PlacedTree& a, const PlacedTree& b) { return a.tree->bytes() < b.tree->bytes(); });
  Box frame = largest.frame();
  int level = largest.tree->level;
  for (const PlacedTree& layer : layers) {
    for (; layer.tree->root != 0 && !contains(frame, layer.frame()); ++level) {
      double_towards(frame, layer.frame());
    }
  }
  return joined(std::move(layers), frame.x, frame.y, level);
}

StateTree state_tree_of(const Pattern& pattern, const BigInt& x, const BigInt& y, int level) {
  return joined(trees_of(pattern), x, y, level);
}

Pattern live_cells_of(const StateTree& tree) { return masked(tree, 0xff); }

Pattern pattern_of(const StateTree& tree) {
  std::uint8_t used = 0;
  for (const StateBlock& leaf : tree.leaves) {
    for (const std::uint8_t state : leaf) used |= state;
  }
  Layers layers;
  for (unsigned bit = 1; used > 1 && bit <= used; bit *= 2) {
    layers.push_back(masked(tree, static_cast<std::uint8_t>(bit)));
  }
  return stacked(live_cells_of(tree), std::move(layers), false);
}

void read_states(const Pattern& pattern, const BigInt& x, const BigInt& y, std::int64_t width,
                 std::int64_t height, std::uint8_t* rows, std::ptrdiff_t pitch) {
  constexpr std::int64_t band_height = 256;
  const Layers layers = layers_of(pattern);
  const std::int64_t words = words_for(width);
  std::vector<std::uint64_t> band(words * std::min(band_height, height));
  for (std::int64_t top = 0; top < height; top += band_height) {
    if (top > 0) stop_point();
    const std::int64_t count = std::min(band_height, height - top);
    for (std::size_t bit = 0; bit < layers.size(); ++bit) {
      read_window(layers[bit], x, y + top, width, count, band);
      for (std::int64_t row = 0; row < count; ++row) {
        const std::span cells(rows + (top + row) * pitch, static_cast<std::size_t>(width));
        if (bit == 0) std::fill(cells.begin(), cells.end(), 0);
        add_bit_to_row(std::span(band).subspan(row * words, words), static_cast<int>(bit), cells);
      }
    }
  }
}

}  // namespace swarlife
