// A leaf holds 4x4 cells of a byte each. Larger leaves would redo work that these remember.

#include "engine/hash/state_leaves.hpp"

#include <algorithm>
#include <cstring>

#include "engine/hash/hash.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/stepper/stepper.hpp"
#include "pattern/fold.hpp"
#include "pattern/reading_order.hpp"
#include "pattern/state_source.hpp"

namespace swarlife {
namespace {

constexpr int cell_scale = 2;
constexpr std::ptrdiff_t leaf_side = block_side >> cell_scale;

void unpack_leaf(const Block& leaf, std::uint8_t* cells, std::ptrdiff_t pitch) {
  for (std::ptrdiff_t y = 0; y < leaf_side; ++y)
    std::memcpy(cells + y * pitch, &leaf[2 * y], leaf_side);
}

Block pack_leaf(const std::uint8_t* cells, std::ptrdiff_t pitch) {
  Block leaf{};
  for (std::ptrdiff_t y = 0; y < leaf_side; ++y)
    std::memcpy(&leaf[2 * y], cells + y * pitch, leaf_side);
  return leaf;
}

/// Where a quarter of a square of a level starts within a StateBlock.
std::ptrdiff_t quarter_at(int quarter, int level) {
  return (quarter % 2 + quarter / 2 * block_side) << (level - 1 - cell_scale);
}

NodeId add_quarters(Tree& tree, const Quad& quarters) { return tree.add_node(quarters); }
NodeId add_quarters(Store& store, const Quad& quarters) { return store.join(quarters); }
Quad quarters_of(const Tree& tree, NodeId id) { return tree.nodes[id]; }
Quad quarters_of(const Store& store, NodeId id) { return store.nodes[id].key; }
const Block& leaf_of(const Tree& tree, NodeId id) { return tree.leaves[id]; }
const Block& leaf_of(const Store& store, NodeId id) { return store.block(id); }

/// `Squares` is a Tree or a Store.
template <class Squares>
NodeId pack_square(const std::uint8_t* cells, int level, Squares& squares) {
  if (level == block_level) return squares.add_leaf(pack_leaf(cells, block_side));
  Quad quarters{};
  for (int i = 0; i < 4; ++i)
    quarters[i] = pack_square(cells + quarter_at(i, level), level - 1, squares);
  return add_quarters(squares, quarters);
}

template <class Squares>
void unpack_square(const Squares& squares, NodeId id, int level, std::uint8_t* cells) {
  if (id == 0) return;
  if (level == block_level) return unpack_leaf(leaf_of(squares, id), cells, block_side);
  for (int i = 0; i < 4; ++i) {
    unpack_square(squares, quarters_of(squares, id)[i], level - 1, cells + quarter_at(i, level));
  }
}

class StateLeaves final : public LeafRule {
 public:
  explicit StateLeaves(const EngineSettings& settings) : stepper_(stepper_for(settings)) {}

  [[nodiscard]] int scale() const override { return cell_scale; }
  [[nodiscard]] bool alternates() const override { return false; }

  /// The squares lie side by side, as one patch. They spoil each other's edges, but only as fast
  /// as the edges are given up anyway.
  void step_centres(std::span<CentreJob> jobs, int ticks, int /*parity*/) const override {
    constexpr std::ptrdiff_t side = leaf_side;
    constexpr std::ptrdiff_t pitch = 256;
    constexpr std::size_t at_once = pitch / (2 * side);
    const int generations = ticks >> cell_scale;
    alignas(32) std::array<std::array<std::uint8_t, 2 * side * pitch + 2 * byte_slack>, 2>
        buffers{};
    for (std::size_t first = 0; first < jobs.size(); first += at_once) {
      const std::span<CentreJob> some = jobs.subspan(first, std::min(at_once, jobs.size() - first));
      std::uint8_t* now = &buffers[0][byte_slack];
      std::uint8_t* next = &buffers[1][byte_slack];
      std::ptrdiff_t width = 0;
      for (const CentreJob& job : some) {
        for (int i = 0; i < 4; ++i) {
          unpack_leaf(*job.blocks[i], now + width + (i % 2 + i / 2 * pitch) * side, pitch);
        }
        width += 2 * side;
      }
      for (int to_go = generations - 1; to_go >= 0; --to_go) {
        const std::ptrdiff_t top = (side / 2 - to_go) * pitch;
        stepper_->step({now + top, pitch, static_cast<int>(width),
                        static_cast<int>(side + 2 * to_go), next + top, pitch},
                       0, nullptr);
        std::swap(now, next);
      }
      now += side / 2 * (pitch + 1);
      for (CentreJob& job : some) {
        job.centre = pack_leaf(now, pitch);
        now += 2 * side;
      }
    }
  }

  [[nodiscard]] PlacedTree packed(const Pattern& pattern) const override {
    const StateTree cells = state_tree_of(pattern);
    Tree tree{.level = cells.level + cell_scale};
    copy_nodes(cells, tree, [&](NodeId leaf) {
      return pack_square(cells.leaves[leaf].data(), block_level + cell_scale, tree);
    });
    return {std::make_shared<const Tree>(std::move(tree)), cells.x << cell_scale,
            cells.y << cell_scale};
  }

  [[nodiscard]] Pattern unpacked(Tree tree, const BigInt& x, const BigInt& y,
                                 Detail detail) const override {
    StateTree cells;
    cells.level = std::max(tree.level - cell_scale, block_level);
    cells.x = x >> cell_scale;
    cells.y = y >> cell_scale;
    const auto block_of = [&](NodeId node) {
      StateBlock block{};
      unpack_square(tree, node, std::min(tree.level, block_level + cell_scale), block.data());
      return cells.add_leaf(block);
    };
    copy_nodes(tree, cells, block_of, block_level + cell_scale);
    return detail == Detail::states ? pattern_of(cells) : live_cells_of(cells);
  }

  void pack_blocks(const Pattern& pattern, const BigInt& x, const BigInt& y, Store& store,
                   const PackedVisit& visit) const override {
    for_each_aligned_block<StateBlock>(pattern, x, y, [&](Cell corner, const StateBlock& block) {
      visit(corner, pack_square(block.data(), block_level + cell_scale, store));
    });
  }

  [[nodiscard]] Pattern view_of(const StoredSquare& square, const BigInt& x,
                                const BigInt& y) const override {
    const auto read = [square](const CellBox& window, const StateVisit& visit) {
      square.for_each_block(window, [&](Cell corner, NodeId id) {
        StateBlock block{};
        unpack_square(*square.store, id, block_level + cell_scale, block.data());
        visit(corner, block);
      });
    };
    return view_of_states(
        states_read_by({x >> cell_scale, y >> cell_scale, square.side(), square.side()}, read));
  }

 private:
  std::shared_ptr<const Stepper> stepper_;
};

}  // namespace

bool has_state_leaves(const Rule& rule) {
  const Rule::Family family = rule.family();
  return family != Rule::Family::two_state && family != Rule::Family::larger_than_life &&
         !rule.alternates() && keeps_space_empty(rule);
}

std::unique_ptr<Engine> make_state_hash_engine(const EngineSettings& settings) {
  return make_hash_engine_with(settings, std::make_unique<StateLeaves>(settings));
}

Estimate estimate_state_hash(const Survey& job) {
  // A block is sixteen leaves, but such small leaves are mostly known.
  constexpr double cost_in_two_state_blocks = 4;
  Survey weighted = job;
  weighted.blocks *= cost_in_two_state_blocks;
  weighted.stored_blocks *= cost_in_two_state_blocks;
  Estimate estimate = estimate_hash(weighted);
  // A large pattern that is run far under a table is nearly always a machine, and one long step
  // spares it the shorter ones of a trial.
  if (job.settings.rule.family() == Rule::Family::table && job.blocks >= 256 &&
      job.step >= 1 << 16) {
    estimate.likely = std::min(estimate.likely, 100 * estimate.best);
  }
  return estimate;
}

}  // namespace swarlife
