#include "pattern/state_source.hpp"

#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/layers.hpp"
#include "pattern/regridder.hpp"
#include "pattern/reshape.hpp"
#include "pattern/row_walk.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Stands for the union where a layer's number is expected.
constexpr int all_layers = most_layers;

/// Calls visit(layer, cells) for each layer that the block has cells in, and for their union.
template <class Visit>
void split_into_layers(const StateBlock& block, Visit visit) {
  std::uint8_t used = 0;
  for (const std::uint8_t state : block) used |= state;
  for (unsigned bits = used; bits != 0; bits &= bits - 1) {
    visit(std::countr_zero(bits), bit_of(block, std::countr_zero(bits)));
  }
  visit(all_layers, cells_with(block, used));
}

/// What the layers of one view share.
struct CountedStates {
  std::shared_ptr<const StateSource> source;
  std::array<CellCount, most_layers + 1> counts{};
  double blocks = 0;
  std::size_t layers = 1;
};

class LayerSource final : public CellSource {
 public:
  LayerSource(std::shared_ptr<const CountedStates> states, int layer)
      : CellSource(states->source->frame.width, states->source->frame.height,
                   states->counts[layer]),
        states_(std::move(states)),
        layer_(layer) {}

  [[nodiscard]] const std::shared_ptr<const CountedStates>& states() const { return states_; }
  [[nodiscard]] int layer() const { return layer_; }
  [[nodiscard]] double blocks() const override { return states_->blocks; }

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override {
    if (is_empty(window)) return;
    states_->source->read_blocks(window, [&](Cell corner, const StateBlock& block) {
      const Block cells = layer_ == all_layers ? cells_with(block, 0xff) : bit_of(block, layer_);
      if (!is_all_zero(cells)) visit(corner, cells);
    });
  }

 private:
  std::shared_ptr<const CountedStates> states_;
  int layer_;
};

Pattern layer_of(const std::shared_ptr<const CountedStates>& states, int layer, const BigInt& x,
                 const BigInt& y) {
  return PatternAccess::make(std::make_unique<LayerSource>(states, layer), x, y);
}

/// Null unless these are all the layers of one view, as it made them.
std::shared_ptr<const CountedStates> states_behind(const Layers& layers) {
  std::shared_ptr<const CountedStates> states;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const auto* source = dynamic_cast<const LayerSource*>(PatternAccess::source(layers[i]));
    if (source == nullptr || std::cmp_not_equal(source->layer(), i)) return nullptr;
    if (i == 0) states = source->states();
    if (source->states() != states || states->layers != layers.size() ||
        PatternAccess::frame(layers[i]) != PatternAccess::frame(layers[0])) {
      return nullptr;
    }
  }
  return states;
}

/// Of a pattern that has a CellSource.
PlacedStates two_states_of(const Pattern& cells) {
  const auto read = [cells](const CellBox& window, const StateVisit& visit) {
    PatternAccess::source(cells)->read_blocks(window, [&](Cell corner, const Block& live) {
      StateBlock block{};
      add_bit(block, 0, live);
      visit(corner, block);
    });
  };
  return states_read_by(PatternAccess::frame(cells), read);
}

/// A tree that lies within 64-bit reach of an origin.
class NearTree {
 public:
  NearTree(const PlacedTree& placed, const BigInt& x, const BigInt& y) : tree_(placed.tree) {
    constexpr int highest_level = 61;
    if (tree_->level > highest_level) {
      tree_ = std::make_shared<Tree>(square_of(*tree_, x - placed.x, y - placed.y, highest_level));
    } else if (tree_->root != 0) {
      corner_ = {BigInt(placed.x - x).get_si(), BigInt(placed.y - y).get_si()};
    }
  }

  [[nodiscard]] const Tree& tree() const { return *tree_; }
  [[nodiscard]] Cell corner() const { return corner_; }

  /// The 16x16 cells from any place.
  [[nodiscard]] Block block_at(Cell place) const {
    const Cell at = place - corner_;
    const Cell inset{at.x & (block_side - 1), at.y & (block_side - 1)};
    if (inset == Cell{}) return leaf_with(at.x, at.y);
    return block_within(
        {&leaf_with(at.x, at.y), &leaf_with(at.x + block_side, at.y),
         &leaf_with(at.x, at.y + block_side), &leaf_with(at.x + block_side, at.y + block_side)},
        inset);
  }

 private:
  [[nodiscard]] const Block& leaf_with(std::int64_t x, std::int64_t y) const {
    NodeId id = (x | y) >> tree_->level == 0 ? tree_->root : 0;
    for (int level = tree_->level - 1; level >= block_level && id != 0; --level) {
      id = tree_->nodes[id][(x >> level & 1) + 2 * (y >> level & 1)];
    }
    return tree_->leaves[id];
  }

  std::shared_ptr<const Tree> tree_;
  Cell corner_;
};

/// `occupied` is the union of the layers.
PlacedStates states_of_trees(const Layers& layers, const Pattern& occupied) {
  const PlacedTree placed = PatternAccess::tree(occupied);
  const Box frame = on_block_grid(occupied.bounding_box().value_or(Box{}), placed.x, placed.y);
  std::vector<NearTree> bits;
  for (const Pattern& layer : layers)
    bits.emplace_back(PatternAccess::tree(layer), frame.x, frame.y);
  const NearTree all(placed, frame.x, frame.y);
  return states_read_by(frame, [all, bits](const CellBox& window, const StateVisit& visit) {
    walk_rows(all.tree(), all.corner(), window, [&](Cell corner, const Block& /*occupied*/) {
      StateBlock block{};
      for (int bit = 0; bit < std::ssize(bits); ++bit)
        add_bit(block, bit, bits[bit].block_at(corner));
      visit(corner, block);
    });
  });
}

}  // namespace

PlacedStates states_read_by(const Box& frame, ReadStates read) {
  const CellBox size{0, 0, frame.width.get_si(), frame.height.get_si()};
  return {std::make_shared<StateSource>(StateSource{size, std::move(read)}), frame.x, frame.y};
}

PlacedStates states_of(const Pattern& pattern) {
  const Layers layers = layers_of(pattern);
  const Box frame = PatternAccess::frame(layers[0]);
  if (const auto states = states_behind(layers)) return {states->source, frame.x, frame.y};
  if (layers.size() == 1 && is_read_on_demand(layers[0])) return two_states_of(layers[0]);
  return states_of_trees(layers, pattern.occupied());
}

Pattern view_of_states(const PlacedStates& states) {
  const auto counted = std::make_shared<CountedStates>(CountedStates{states.source});
  states.read_all([&](Cell corner, const StateBlock& block) {
    ++counted->blocks;
    split_into_layers(block, [&](int layer, const Block& cells) {
      counted->counts[layer].add(corner, cells);
      if (layer != all_layers) counted->layers = std::max<std::size_t>(counted->layers, layer + 1);
    });
  });
  Layers layers;
  while (layers.size() < counted->layers) {
    layers.push_back(layer_of(counted, static_cast<int>(layers.size()), states.x, states.y));
  }
  return stacked(std::move(layers));
}

Pattern copy_of_states(const PlacedStates& states) {
  std::array<std::optional<RowBuilder>, most_layers + 1> builders;
  states.read_all([&](Cell corner, const StateBlock& block) {
    split_into_layers(block, [&](int layer, const Block& cells) {
      RowBuilder& builder = builders[layer] ? *builders[layer] : builders[layer].emplace();
      builder.add(corner.x / block_side, corner.y / block_side, cells);
    });
  });
  Layers layers;
  for (std::optional<RowBuilder>& builder : builders) {
    layers.push_back(builder ? std::move(*builder).finish(states.x, states.y) : Pattern());
  }
  const Pattern live = layers.back();
  layers.pop_back();
  return stacked(live, std::move(layers), false);
}

Pattern union_of_layers(const Layers& layers) {
  Pattern cells = layers[0];
  if (const auto states = layers.size() > 1 ? states_behind(layers) : nullptr) {
    const Box frame = PatternAccess::frame(cells);
    return layer_of(states, all_layers, frame.x, frame.y);
  }
  for (std::size_t i = 1; i < layers.size(); ++i) cells = cells | layers[i];
  return cells;
}

}  // namespace swarlife
