// The functions of Pattern that are about states.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/layers.hpp"
#include "pattern/state_source.hpp"
#include "rule/definition.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {
namespace {

void require_state(int state) {
  if (state < 0 || state > 255) throw Error(fmt::format("a state is 0 to 255, not {}", state));
}

/// How often each leaf occurs, handed down from the root one level at a time.
std::unordered_map<NodeId, BigInt> leaf_occurrences(const StateTree& tree) {
  std::unordered_map<NodeId, BigInt> times{{tree.root, 1}};
  for (int level = tree.level; level > block_level; --level) {
    std::unordered_map<NodeId, BigInt> below;
    for (const auto& [id, count] : times) {
      for (const NodeId child : tree.nodes[id]) {
        if (child != 0) below[child] += count;
      }
    }
    times.swap(below);
  }
  return times;
}

using StateTally = std::array<std::int64_t, 256>;

void add_to_tally(StateTally& tally, const StateBlock& block) {
  for (const std::uint8_t state : block) ++tally[state];
}

/// Combining such layers would copy each of them.
bool has_layers_on_demand(const Layers& layers) {
  return layers.size() > 1 && PatternAccess::source(layers[0]) != nullptr;
}

Pattern cells_in_state(const PlacedStates& states, int state) {
  RowBuilder builder;
  states.read_all([&](Cell corner, StateBlock block) {
    for (std::uint8_t& cell : block) cell = cell == state ? 1 : 0;
    builder.add(corner.x / block_side, corner.y / block_side, bit_of(block, 0));
  });
  return std::move(builder).finish(states.x, states.y);
}

/// Cells with a mark from `states` on keep only their life.
Pattern without_marks_from(const Pattern& pattern, int states) {
  Pattern kept = pattern;
  for (int state = pattern.highest_state(); state >= states; state = kept.highest_state()) {
    kept = kept.painted(kept.in_state(state), state % 2);
  }
  return kept;
}

}  // namespace

Pattern Pattern::from_cell_states(std::span<const CellState> cells) {
  std::vector<CellState> sorted(cells.begin(), cells.end());
  std::stable_sort(sorted.begin(), sorted.end(), [](const CellState& a, const CellState& b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
  });
  std::array<Canvas, most_layers> canvases;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const auto [x, y, state] = sorted[i];
    require_state(state);
    const bool is_last = i + 1 == sorted.size() || sorted[i + 1].x != x || sorted[i + 1].y != y;
    for (unsigned bits = is_last ? state : 0; bits != 0; bits &= bits - 1) {
      canvases[std::countr_zero(bits)].set({x, y});
    }
  }
  Layers layers;
  for (Canvas& canvas : canvases) layers.push_back(canvas.finish());
  return stacked(std::move(layers));
}

int Pattern::state(const BigInt& x, const BigInt& y) const {
  std::uint8_t state = 0;
  read_states(*this, x, y, 1, 1, &state, 1);
  return state;
}

std::vector<CellState> Pattern::cell_states() const {
  const std::vector<Cell> all = occupied().cells();
  std::vector<CellState> found;
  found.reserve(all.size());
  for (const Cell cell : all) found.push_back({cell.x, cell.y, layers_ ? 0 : 1});
  if (!layers_) return found;
  int bit = 1;
  for (const Pattern& layer : layers_of(*this)) {
    // Both lists run row by row.
    auto next = found.begin();
    for (const Cell cell : layer.cells()) {
      while (next->x != cell.x || next->y != cell.y) ++next;
      next->state |= bit;
    }
    bit *= 2;
  }
  return found;
}

std::vector<BigInt> Pattern::state_counts() const {
  if (!layers_) return empty() ? std::vector<BigInt>(1) : std::vector<BigInt>{0, population()};
  std::vector<BigInt> counts(256);
  const auto add = [&](const StateTally& tally, const BigInt& times) {
    for (std::size_t state = 1; state < tally.size(); ++state) {
      if (tally[state] != 0) counts[state] += times * tally[state];
    }
  };
  if (is_readable_by_rows(occupied())) {
    StateTally tally{};
    states_of(*this).read_all([&](Cell, const StateBlock& block) { add_to_tally(tally, block); });
    add(tally, 1);
  } else {
    const StateTree tree = state_tree_of(*this);
    for (const auto& [id, times] : leaf_occurrences(tree)) {
      StateTally tally{};
      add_to_tally(tally, tree.leaves[id]);
      add(tally, times);
    }
  }
  while (counts.size() > 1 && counts.back() == 0) counts.pop_back();
  return counts;
}

int Pattern::highest_state() const {
  const Layers layers = layers_of(*this);
  if (has_layers_on_demand(layers)) return static_cast<int>(state_counts().size()) - 1;
  Pattern highest = layers.back();
  int state = highest.empty() ? 0 : 1;
  for (std::size_t i = layers.size() - 1; i-- > 0;) {
    const Pattern higher = highest & layers[i];
    state = 2 * state + (higher.empty() ? 0 : 1);
    if (!higher.empty()) highest = higher;
  }
  return state;
}

Pattern Pattern::live() const {
  Pattern cells = *this;
  cells.layers_ = nullptr;
  return cells;
}

Pattern Pattern::occupied() const {
  return has_marks(*this) ? union_of_layers(layers_of(*this)) : live();
}

Pattern Pattern::in_state(int state) const {
  require_state(state);
  if (state == 0) throw Error("the cells in state 0 fill the plane, and make no pattern");
  const Layers layers = layers_of(*this);
  if (state >> layers.size() != 0) return {};
  if (has_layers_on_demand(layers)) return cells_in_state(states_of(*this), state);
  const std::size_t top = std::bit_width(static_cast<unsigned>(state)) - 1;
  Pattern cells = layers[top];
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (i != top) cells = (state >> i & 1) != 0 ? cells & layers[i] : cells - layers[i];
  }
  return cells;
}

Pattern Pattern::painted(const Pattern& cells, int state) const {
  require_state(state);
  Layers layers = layers_of(*this);
  while (state >> layers.size() != 0) layers.emplace_back();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    layers[i] = (state >> i & 1) != 0 ? layers[i] | cells.live() : layers[i] - cells;
  }
  return stacked(std::move(layers), has_marks(*this));
}

Pattern Pattern::under(const Rule& rule) const {
  if (!layers_) return *this;
  if (has_marks(*this) && rule.has_marks()) return without_marks_from(*this, rule.states());
  // Many a rule table extends LifeHistory, and gives the same numbers to its marks.
  if (has_marks(*this) && (rule.family() != Rule::Family::table || rule.states() == 2)) {
    return live();
  }
  const Layers layers = layers_of(*this);
  if (1 << layers.size() > rule.states()) {
    if (const int highest = highest_state(); highest >= rule.states()) {
      throw Error(lack_of_state(rule, highest));
    }
  }
  return has_marks(*this) == rule.has_marks() ? *this : stacked(layers, rule.has_marks());
}

bool Pattern::same_states(const Pattern& other) const {
  return layers_of(*this) == layers_of(other);
}

}  // namespace swarlife
