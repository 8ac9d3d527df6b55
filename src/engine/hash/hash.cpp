#include "engine/hash/hash.hpp"

#include <fmt/core.h>

#include "engine/hash/exchange.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/pace.hpp"
#include "engine/hash/search.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/state_tree.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

struct Cancelled {};

/// A node whose top-left cell is (x, y).
struct PlacedNode {
  NodeId id = 0;
  int level = block_level + 1;
  BigInt x{};
  BigInt y{};
};

struct Anchor {
  BigInt x;
  BigInt y;
};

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
    if (!anchor_) {
      const BigInt half = power_of_two(root_.level - 1);
      anchor_ = {root_.x + half, root_.y + half};
    }
    generation_ = generation;
    footprint_.reset();
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    is_stepping_ = true;
    try {
      take_steps(target, keep_going);
    } catch (...) {
      is_stepping_ = false;
      throw;
    }
    is_stepping_ = false;
  }

  Pattern pattern() override { return copy_of_cells(Detail::states); }

  // A macrocell file needs the most: the tree once more, around the origin, and all that makes it.
  Pattern view() override { return cells_with_room_for(10, Detail::states); }
  std::uint64_t hash() override { return cells_with_room_for(3, Detail::states).hash(); }

  Footprint footprint() override {
    if (!footprint_) {
      const Pattern cells = cells_with_room_for(3, Detail::live_cells);
      footprint_ = {cells.population(), cells.bounding_box()};
    }
    return *footprint_;
  }

 private:
  /// A step that needs more is making no headway.
  static constexpr int most_collections = 16;

  void take_steps(const BigInt& target, const KeepGoing& keep_going) {
    while (generation_ < target && root_.id != 0) {
      // Stored results start from even generations.
      const bool is_odd_step = leaves_->alternates() && is_odd(generation_);
      const BigInt count = is_odd_step ? BigInt(1) : pace_.next_step(target - generation_);
      const Stopwatch watch;
      if (!take_step(count, is_odd_step ? 1 : 0, keep_going))
        return salvage(count, watch.seconds());
      if (!keep_going(0)) return;
    }
    generation_ = target;
  }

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
    return leaves_->unpacked(exporter_.export_tree(store_, root_.id, root_.level), root_.x, root_.y,
                             detail);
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
    const Bulk bulk = exporter_.measure(store_, root_.id, height);
    const double bytes = copies * (bulk.tree_bytes + bulk.stored_blocks * bytes_per_block);
    if ((bytes > room || settings().eager) && height >= 0 && root_.level <= widest_level_by_rows &&
        shares_little(bulk.blocks, bulk.tree_bytes)) {
      return leaves_->view_of({&store_, root_.id, height, bulk.blocks}, root_.x, root_.y);
    }
    if (bytes > room && !is_stepping_) store_.leave_free(bytes, root_.id, {team_});
    return copy_of_cells(detail);
  }

  /// Returns false if told to stop. The finished parts of the step then stay in the store.
  bool take_step(const BigInt& count, int parity, const KeepGoing& keep_going) {
    try {
      try_step(count, parity, keep_going);
      return true;
    } catch (const Cancelled&) {
      return false;
    }
  }

  /// After a long step is stopped, its first generations are mostly in the store. Doubling steps
  /// line up with them, and make as many complete as a moment allows.
  void salvage(const BigInt& count, double seconds_spent) {
    if (settings().eager) seconds_spent = 1;
    if (seconds_spent < 0.3) return;
    const Stopwatch watch;
    const KeepGoing has_time = [&](double) {
      return watch.seconds() < std::min(seconds_spent / 3, 0.5);
    };
    const BigInt start = generation_;
    for (BigInt step = 256; 2 * step < count && has_time(0);) {
      if (!take_step(step, 0, has_time)) return;
      step = std::max<BigInt>(step, generation_ - start);
    }
  }

  /// Takes the step, or gives it up for shorter ones.
  void try_step(const BigInt& count, int parity, const KeepGoing& keep_going) {
    const BigInt ticks = count << static_cast<unsigned>(leaves_->scale());
    const int level = std::max(root_.level + 2, bit_length(ticks - 1) + 3);
    if (level > max_tree_level) {
      throw Error(
          fmt::format("the hash engine's universe and its steps end at 2^{}", max_tree_level - 3));
    }
    const Stopwatch watch;
    const double generations = ratio(count, 1);
    double partial = 0;
    double furthest = 0;  // As a fraction. Each attempt starts again from 0.
    const auto pause = [&] {
      if (!keep_going(partial)) throw Cancelled();
    };
    ++serial_;
    for (int collections = 0;;) {
      const unsigned threads = threads_to_use();
      const Chore chore{team_, threads, pause};
      const auto goes_on = [&](double fraction) {
        partial = fraction * generations;
        furthest = std::max(furthest, fraction);
        pause();
        const double seconds = watch.seconds();
        has_long_steps_ = has_long_steps_ || seconds > 0.001;
        return threads == threads_to_use() &&
               !pace_.is_too_long(count, seconds, collections, furthest);
      };
      // Padding the root takes five nodes a level, and cannot be resumed.
      if (!has_room_for(std::size_t{5} * level)) store_.collect(root_.id, {}, chore);
      store_.finish_tables(chore);
      const PlacedNode padded = padded_to(level);
      const Step step{padded.id, level, ticks, parity, serial_, settings().eager};
      store_.finish_tables(chore);
      const Attempt attempt =
          attempt_step(store_, *leaves_, team_, threads, step, staffing_, goes_on);
      if (attempt.result) {
        const BigInt inset = power_of_two(level - 2);
        root_ = {*attempt.result, level - 1, padded.x + inset, padded.y + inset};
        generation_ += count;
        footprint_.reset();
        trim_root();
        pace_.step_done(count, watch.seconds(), collections);
        has_long_steps_ = has_long_steps_ && watch.seconds() > 0.0005;
        return;
      }
      bool fits = true;
      if (attempt.out_of_room && !store_.grow()) {
        fits =
            store_.collect(root_.id, attempt.under_way, chore) && ++collections < most_collections;
      }
      if (!fits && count == 1) store_.throw_out_of_memory();
      if (!fits || pace_.is_too_long(count, watch.seconds(), collections, furthest)) {
        return pace_.step_given_up(count, collections == 0 && fits ? furthest : 0);
      }
    }
  }

  [[nodiscard]] unsigned threads_to_use() const {
    if (settings().eager) return settings().threads;
    return has_long_steps_ ? staffing_.members(settings().threads) : 1;
  }

  bool has_room_for(std::size_t nodes) {
    return store_.nodes.size() + nodes < store_.nodes.capacity() || store_.grow(nodes);
  }

  /// Results serve a later step only if its squares lie on the same grids, however the cells have
  /// moved. So each new level is put on its grid through `anchor_`, but for the last two, which
  /// have to centre the cells.
  PlacedNode padded_to(int level) {
    PlacedNode node = root_;
    for (; node.level < level; ++node.level) {
      const BigInt half = power_of_two(node.level - 1);
      const auto halves_before = [&](const BigInt& corner, const BigInt& anchor) {
        if (node.level + 2 >= level) return 1;
        const BigInt halves = (corner - anchor) >> static_cast<unsigned>(node.level - 1);
        return is_odd(halves) ? 1 : is_odd(halves >> 1) ? 2 : 0;
      };
      const int left = halves_before(node.x, anchor_->x);
      const int top = halves_before(node.y, anchor_->y);
      std::array<Quad, 4> parts{};
      for (int i = 0; i < 4; ++i) {
        const int column = left + i % 2;
        const int row = top + i / 2;
        parts[column / 2 + row / 2 * 2][column % 2 + row % 2 * 2] = store_.nodes[node.id].key[i];
      }
      Quad children{};
      std::ranges::transform(parts, children.begin(),
                             [&](const Quad& part) { return store_.join(part); });
      node.id = store_.join(children);
      node.x -= left * half;
      node.y -= top * half;
    }
    return node;
  }

  /// Shrinks the root to a square of its grandchildren that holds all cells, while there is one.
  void trim_root() {
    for (; root_.level > block_level + 1 && has_room_for(1); --root_.level) {
      const auto part = [&](int column, int row) {
        const NodeId child = store_.nodes[root_.id].key[column / 2 + row / 2 * 2];
        return store_.nodes[child].key[column % 2 + row % 2 * 2];
      };
      unsigned columns = 0;
      unsigned rows = 0;
      for (int i = 0; i < 16; ++i) {
        if (part(i % 4, i / 4) == 0) continue;
        columns |= 1U << i % 4;
        rows |= 1U << i / 4;
      }
      const auto first_of = [](unsigned used) {
        return (used & 1) != 0 ? 0 : (used & 8) != 0 ? 2 : 1;
      };
      const int left = first_of(columns);
      const int top = first_of(rows);
      if ((columns & ~(3U << left)) != 0 || (rows & ~(3U << top)) != 0) return;
      root_.id = store_.join(
          {part(left, top), part(left + 1, top), part(left, top + 1), part(left + 1, top + 1)});
      root_.x += left * power_of_two(root_.level - 2);
      root_.y += top * power_of_two(root_.level - 2);
    }
  }

  std::unique_ptr<const LeafRule> leaves_;
  Store store_;
  Team team_;
  Exporter exporter_;
  Pace pace_;
  PlacedNode root_;
  std::optional<Anchor> anchor_;  // The centre of the first cells.
  std::uint64_t serial_ = 0;
  Staffing staffing_{settings().threads, Staffing::Work::search};
  bool has_long_steps_ = false;  // Long enough to pay for threads.
  bool is_stepping_ = false;     // A hook may look at the cells, but no id may change meanwhile.
  std::optional<Footprint> footprint_;
};

}  // namespace

std::unique_ptr<Engine> make_hash_engine_with(const EngineSettings& settings,
                                              std::unique_ptr<const LeafRule> leaves) {
  return std::make_unique<HashEngine>(settings, std::move(leaves));
}

}  // namespace swarlife
