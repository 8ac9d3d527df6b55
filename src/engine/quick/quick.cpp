#include "engine/quick/quick.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/quick/edges.hpp"
#include "engine/quick/tile_pattern.hpp"
#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

[[noreturn]] void refuse_extent() {
  throw Error(fmt::format(
      "the pattern spans more than the quick engine's limit of 2^{} cells; the hash engine has no "
      "limit",
      TileMap::reach_bits));
}

/// On the unbounded plane a step is two generations. The one between two steps is never stored,
/// only worked out for whoever looks at it. A bounded grid takes single generations, because its
/// edges need attention after each.
class QuickEngine final : public Engine {
 public:
  explicit QuickEngine(const EngineSettings& settings)
      : Engine(settings),
        grid_(settings.rule.grid()),
        stride_(is_bounded(grid_) ? 1 : 2),
        kernel_(settings.kernel(Kernel::Layout::squares)) {}

  [[nodiscard]] std::string_view name() const override { return "quick"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override {
    return tiles_ ? tiles_->tiles().bytes() : 0;
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    // No tile overlaps more than 3x3 blocks, and no block more than 2x2 tiles.
    const double bytes = expanded_blocks(pattern) * TileMap::bytes_per_tile;
    require_memory("on the quick engine, the pattern", bytes / 9, settings().memory);
    Box box = PatternAccess::frame(pattern);
    if (bit_length(box.width) > TileMap::reach_bits) box = pattern.bounding_box().value_or(Box{});
    if (bit_length(std::max(box.width, box.height)) > TileMap::reach_bits) refuse_extent();
    if (grid_.width > 0) box.x = corner_of(grid_).x;
    if (grid_.height > 0) box.y = corner_of(grid_).y;
    const int parity = is_odd(generation) ? 1 : 0;
    const auto fill = [&](TileGrid& tiles) {
      for_each_block(pattern, box.x, box.y, [&](Cell corner, const Block& block) {
        tiles.change_cells(corner, block, true);
      });
    };
    // Where the new cells may not fit, the old ones stay until they do.
    constexpr std::uint64_t surely_there = 1 << 20;
    if (tiles_ && 4 * bytes <= static_cast<double>(std::min(settings().memory, surely_there))) {
      tiles_->clear(parity);
      fill(*tiles_);
    } else {
      TileGrid::RimTest is_rim;
      if (is_bounded(grid_)) is_rim = [this](Cell at) { return touches_edge(grid_, at); };
      auto tiles = std::make_unique<TileGrid>(kernel_, team_, settings(), stride_, parity,
                                              std::move(is_rim));
      fill(*tiles);
      tiles_ = std::move(tiles);
    }
    x_ = std::move(box.x);
    y_ = std::move(box.y);
    generation_ = generation;
    one_further_ = false;
    extent_.reset();
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    extent_.reset();
    while (generation_ < target) {
      if (stride_ == 1) {
        advance_bounded(target);
      } else {
        advance_unbounded(target);
      }
      if (!keep_going(0)) return;
    }
  }

  Pattern pattern() override { return pattern_of_tiles(*tiles_, one_further_, x_, y_); }

  Footprint footprint() override {
    if (!extent_) extent_ = tiles_->measure(one_further_);
    const auto& [population, box] = *extent_;
    if (population == 0) return {};
    return {population, Box{x_ + box.x, y_ + box.y, box.width, box.height}};
  }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    const auto in_reach = [&](Cell cell) {
      return bit_length(cell.x - x_) < TileMap::reach_bits &&
             bit_length(cell.y - y_) < TileMap::reach_bits;
    };
    if (one_further_ || !std::all_of(cells.begin(), cells.end(), in_reach)) {
      return Engine::set_cells(cells, alive);
    }
    extent_.reset();
    for (const Cell cell : cells) {
      tiles_->change_cell({BigInt(cell.x - x_).get_si(), BigInt(cell.y - y_).get_si()}, alive);
    }
  }

  std::vector<Region> regions(const Box& window) override {
    const auto near = [](const BigInt& offset) {
      constexpr std::int64_t far = std::int64_t{2} << TileMap::reach_bits;
      return at_most(std::max<BigInt>(offset, -far), far);
    };
    const Cell first = tile_holding({near(window.x - x_), near(window.y - y_)}, 0);
    const Cell last = tile_holding(
        {near(window.x + window.width - 1 - x_), near(window.y + window.height - 1 - y_)}, 0);
    std::vector<Region> found;
    for (const Tile* tile : tiles_->tiles()) {
      const auto [x, y] = tile->position;
      if (x < first.x || x > last.x || y < first.y || y > last.y) continue;
      const bool is_empty = tile->phases[0].empty() && tile->phases[1].empty();
      const Region::State resting = is_empty ? Region::State::dead : Region::State::stable;
      found.push_back({{x_ + tile->corner(0).x, y_ + tile->corner(0).y, tile_side, tile_side},
                       tiles_->is_scheduled(*tile) ? Region::State::active : resting});
    }
    return found;
  }

 private:
  /// A settled pattern repeats every four generations, whatever its stride.
  void skip_whole_cycles(const BigInt& target) {
    if (tiles_->is_settled()) generation_ += (target - generation_) / 4 * 4;
  }

  void advance_unbounded(const BigInt& target) {
    skip_whole_cycles(target);
    const int ahead = one_further_ ? 1 : 0;
    const std::int64_t left = at_most(target - generation_, std::int64_t{1} << 40) + ahead;
    if (left >= 2) {
      const std::uint64_t before = tiles_->steps();
      tiles_->advance(left / 2);
      generation_ += 2 * (tiles_->steps() - before) - ahead;
      one_further_ = false;
    } else if (left > ahead) {
      tiles_->prepare();
      ++generation_;
      one_further_ = true;
    }
  }

  void advance_bounded(const BigInt& target) {
    constexpr std::size_t work_between_polls = 4096;
    const std::int64_t left = at_most(target - generation_, work_between_polls);
    std::size_t work = 0;
    for (std::int64_t done = 0; done < left && work < work_between_polls; ++done) {
      work += 4 + tiles_->scheduled_count() + 4 * tiles_->rim().size();
      try {
        copy_across_edges(grid_, *tiles_);
        tiles_->advance(1);
      } catch (...) {
        erase_outside(grid_, *tiles_);
        throw;
      }
      erase_outside(grid_, *tiles_);
      ++generation_;
    }
    if (tiles_->rim().empty()) skip_whole_cycles(target);
  }

  Grid grid_;
  int stride_;
  Kernel kernel_;
  Team team_;
  std::unique_ptr<TileGrid> tiles_;
  BigInt x_;  // Where the tiles' cell (0, 0) is.
  BigInt y_;
  bool one_further_ = false;  // The generation is one past that of the tiles.
  std::optional<Extent> extent_;
};

}  // namespace

std::unique_ptr<Engine> make_quick_engine(const EngineSettings& settings) {
  return std::make_unique<QuickEngine>(settings);
}

}  // namespace swarlife
