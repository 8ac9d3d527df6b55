#include "engine/hash/hash.hpp"

#include "engine/hash/exchange.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/step_taker.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/state_tree.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class HashEngine final : public Engine {
 public:
  HashEngine(const EngineSettings& settings, std::unique_ptr<const LeafRule> leaves)
      : Engine(settings),
        leaves_(std::move(leaves)),
        store_(settings.memory, settings.threads, settings.instruction_set) {}

  [[nodiscard]] std::string_view name() const override { return "hash"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return store_.bytes(); }

  // Results from before stay in the store, and serve the new cells too.
  void load(const Pattern& pattern, const BigInt& generation) override {
    // A store takes about twice what a tree of the same squares does, and a step needs room.
    const auto name_the_need = [&] {
      const double points_per_cell = 1 << 2 * leaves_->scale();
      require_memory("on the hash engine, the pattern",
                     4 * points_per_cell * storage_bytes(pattern) + (1 << 16), settings().memory);
    };
    const bool is_soup = PatternAccess::soup(pattern) != nullptr;
    if (is_soup && storage_bytes(pattern) > static_cast<double>(settings().memory)) name_the_need();
    try {
      root_ = is_best_read_by_rows(pattern) ? imported_by_rows(pattern)
                                            : imported(leaves_->packed(pattern));
    } catch (const MemoryError&) {
      name_the_need();
      throw;
    }
    generation_ = generation;
    steps_.start();
    footprint_.reset();
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    is_stepping_ = true;
    try {
      steps_.advance_to(target, keep_going);
    } catch (...) {
      is_stepping_ = false;
      throw;
    }
    is_stepping_ = false;
  }

  void expect(const BigInt& target) override { steps_.expect(target); }

  Pattern pattern() override { return copy_of_cells(Detail::states); }

  // A macrocell file needs the most: the tree once more, around the origin, and all that makes it.
  Pattern view() override { return cells_with_room_for(10, Detail::states); }
  std::uint64_t hash() override { return cells_with_room_for(3, Detail::states).hash(); }

  Footprint footprint() override {
    if (!footprint_ || generation_of_footprint_ != generation_) {
      const Pattern cells = cells_with_room_for(3, Detail::live_cells);
      footprint_ = {cells.population(), cells.bounding_box()};
      generation_of_footprint_ = generation_;
    }
    return *footprint_;
  }

 private:
  void make_room(double nodes, double leaves) {
    if (store_.grow(static_cast<std::size_t>(nodes), static_cast<std::size_t>(leaves))) return;
    store_.collect(root_.id, {}, {team_});
  }

  PlacedNode imported(const PlacedTree& placed) {
    const Tree& tree = *placed.tree;
    make_room(static_cast<double>(tree.nodes.size()), static_cast<double>(tree.leaves.size()));
    NodeId id = import_tree(store_, tree);
    if (tree.level == block_level) id = store_.join({id, 0, 0, 0});
    return {id, std::max(tree.level, block_level + 1), placed.x, placed.y};
  }

  /// States would make a packed tree of many times their size, which pays only if it is shared.
  [[nodiscard]] bool is_best_read_by_rows(const Pattern& pattern) const {
    if (is_read_on_demand(pattern)) return true;
    if (leaves_->scale() == 0 || has_marks(pattern)) return false;
    const Tree& tree = *PatternAccess::tree(pattern).tree;
    return tree.level + leaves_->scale() < widest_level_by_rows &&
           expanded_blocks(pattern) < 2 * static_cast<double>(tree.leaves.size());
  }

  PlacedNode imported_by_rows(const Pattern& pattern) {
    const CellSource* const source = PatternAccess::source(pattern);
    const double blocks = expanded_blocks(pattern);
    make_room(source != nullptr ? source->nodes() : blocks, blocks);
    const Box frame = PatternAccess::frame(pattern);
    const auto scale = static_cast<unsigned>(leaves_->scale());
    // Cells that come back from another engine meet their stored results only on the same grid.
    constexpr int coarsest_grid = 32;
    const int grid =
        root_.id == 0 ? 0 : std::min(bit_length(frame.width + frame.height), coarsest_grid);
    const Box box = on_block_grid(frame, root_.x >> scale, root_.y >> scale, grid);
    const auto [id, level, corner] = import_source(store_, *leaves_, pattern, box.x, box.y);
    return {id, level, (box.x << scale) + corner.x, (box.y << scale) + corner.y};
  }

  Pattern copy_of_cells(Detail detail) {
    return leaves_->unpacked(export_tree(store_, root_.id, root_.level), root_.x, root_.y, detail);
  }

  /// The cells, for work that takes the memory of so many `copies` of them. If that is lacking,
  /// they are read in place; or where they share too much for that, results make way.
  Pattern cells_with_room_for(double copies, Detail detail) {
    // A state takes a byte, where a node of 16 bytes may stand for all of a block.
    const double bytes_per_block = leaves_->scale() > 0 ? sizeof(StateBlock) : 0;
    const double room = std::max(store_.free_bytes(), 0.0) + 4 * always_copied;
    const auto stored = static_cast<double>(store_.bytes());
    const bool surely_fits = copies * stored * (1 + bytes_per_block / sizeof(Quad)) <= room;
    if (surely_fits && !settings().eager) return copy_of_cells(detail);
    const int height = root_.level - block_level - leaves_->scale();
    const Bulk bulk = bulk_of(store_, root_.id, height);
    const double bytes = copies * (bulk.tree_bytes + bulk.stored_blocks * bytes_per_block);
    if ((bytes > room || settings().eager) && height >= 0 && root_.level <= widest_level_by_rows &&
        shares_little(bulk.blocks, bulk.tree_bytes)) {
      return leaves_->view_of({&store_, root_.id, height, bulk.blocks}, root_.x, root_.y);
    }
    if (bytes > room && !is_stepping_) store_.leave_free(bytes, root_.id, {team_});
    return copy_of_cells(detail);
  }

  std::unique_ptr<const LeafRule> leaves_;
  Store store_;
  Team team_;
  PlacedNode root_;
  StepTaker steps_{settings(), *leaves_, store_, team_, root_, generation_};
  bool is_stepping_ = false;  // A hook may look at the cells, but no id may change meanwhile.
  std::optional<Footprint> footprint_;
  BigInt generation_of_footprint_;
};

}  // namespace

std::unique_ptr<Engine> make_hash_engine_with(const EngineSettings& settings,
                                              std::unique_ptr<const LeafRule> leaves) {
  return std::make_unique<HashEngine>(settings, std::move(leaves));
}

}  // namespace swarlife
