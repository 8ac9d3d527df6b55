#include "formats/state_runs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/layers.hpp"
#include "pattern/state_tree.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

const StateBlock& block_at(const StateTree& tree, std::int64_t x, std::int64_t y) {
  NodeId id = tree.root;
  for (int level = tree.level - 1; level >= block_level; --level) {
    id = tree.nodes[id][(x >> level & 1) + 2 * (y >> level & 1)];
  }
  return tree.leaves[id];
}

}  // namespace

StateRunBuilder::StateRunBuilder(Reading& reading) : reading_(reading) {
  // The upper layers are seldom as full as the lowest.
  constexpr unsigned most_sharers = 3;
  const unsigned layers = std::bit_width(static_cast<unsigned>(reading.states() - 1));
  for (unsigned bit = 0; bit < layers; ++bit) {
    layers_.emplace_back(reading.input(), std::min(layers, most_sharers));
  }
}

void StateRunBuilder::keep_rows(std::int64_t first, std::int64_t end) {
  for (RunBuilder& layer : layers_) layer.keep_rows(first, end);
}

void StateRunBuilder::add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
  reading_.require_state(state);
  // A late `#r` line may have changed the rule.
  while (state >> layers_.size() != 0) layers_.emplace_back(reading_.input());
  for (auto bits = static_cast<unsigned>(state); bits != 0; bits &= bits - 1) {
    layers_[std::countr_zero(bits)].add_run(x, y, length);
  }
}

Pattern StateRunBuilder::finish(const BigInt& x, const BigInt& y) && {
  Layers layers;
  for (RunBuilder& layer : layers_) layers.push_back(std::move(layer).finish(x, y));
  return stacked(std::move(layers), reading_.has_marks());
}

void for_each_state_run(const Pattern& pattern, const Box& box,
                        const std::function<void(Cell, std::int64_t, int)>& visit) {
  const int level = std::max(block_level, bit_length(std::max(box.width, box.height)));
  const StateTree tree = state_tree_of(pattern, box.x, box.y, level);
  Cell first;
  std::int64_t length = 0;
  int state = 0;
  const auto add_cell = [&](Cell cell, int next_state) {
    if (next_state != state || cell != Cell{first.x + length, first.y}) {
      if (length > 0) visit(first, length, state);
      first = cell;
      length = 0;
      state = next_state;
    }
    ++length;
  };
  std::vector<const StateBlock*> states;
  for_each_band(pattern_of(tree), box, [&](std::int64_t top, std::span<const BandBlock> blocks) {
    states.clear();
    for (const BandBlock& block : blocks) states.push_back(&block_at(tree, block.x, top));
    for (int row = 0; row < block_side; ++row) {
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (unsigned bits = (*blocks[i].cells)[row]; bits != 0; bits &= bits - 1) {
          const int column = std::countr_zero(bits);
          add_cell({blocks[i].x + column, top + row}, (*states[i])[row * block_side + column]);
        }
      }
    }
  });
  if (length > 0) visit(first, length, state);
}

}  // namespace swarlife
