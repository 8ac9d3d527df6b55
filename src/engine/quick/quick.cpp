#include "engine/quick/quick.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/quick/edges.hpp"
#include "pattern/access.hpp"
#include "pattern/builder.hpp"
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
  [[nodiscard]] std::uint64_t memory_in_use() const override { return tiles_->tiles().bytes(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    // No tile overlaps more than 3x3 blocks.
    constexpr double least_bytes_per_block = TileMap::bytes_per_tile / 9.0;
    require_memory("on the quick engine, the pattern",
                   expanded_blocks(pattern) * least_bytes_per_block, settings().memory);
    Box box = PatternAccess::frame(pattern);
    if (bit_length(box.width) > TileMap::reach_bits) box = pattern.bounding_box().value_or(Box{});
    if (bit_length(std::max(box.width, box.height)) > TileMap::reach_bits) refuse_extent();
    const BigInt x = grid_.width > 0 ? BigInt(corner_of(grid_).x) : box.x;
    const BigInt y = grid_.height > 0 ? BigInt(corner_of(grid_).y) : box.y;
    TileGrid::RimTest is_rim;
    if (is_bounded(grid_)) is_rim = [this](Cell position) { return touches_edge(grid_, position); };
    auto tiles = std::make_unique<TileGrid>(kernel_, team_, settings(), stride_,
                                            is_odd(generation) ? 1 : 0, std::move(is_rim));
    for_each_block(pattern, x, y, [&](Cell corner, const Block& block) {
      tiles->change_cells(corner, block, true);
    });
    tiles_ = std::move(tiles);
    x_ = x;
    y_ = y;
    generation_ = generation;
    one_further_ = false;
    footprint_.reset();
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    footprint_.reset();
    while (generation_ < target) {
      if (stride_ == 1) {
        advance_bounded(target);
      } else {
        advance_unbounded(target);
      }
      if (!keep_going(0)) return;
    }
  }

  Pattern pattern() override {
    Canvas canvas;
    for (const Tile* tile : tiles_->tiles()) {
      const Square cells = tiles_->cells(*tile, one_further_);
      const Cell corner = tile->corner(View{tiles_->phase(), one_further_}.placed_as());
      // One column of blocks at a time, since the canvas remembers the last block.
      for (auto x = static_cast<int>(-floor_mod(corner.x, block_side)); x < square_side;
           x += block_side) {
        const auto columns = static_cast<std::uint32_t>(low_bits(x + block_side) & ~low_bits(x));
        for (int y = 0; y < square_side; ++y) {
          if (const std::uint32_t bits = cells.row(y) & columns; bits != 0) {
            canvas.set_bits(corner.x, corner.y + y, bits);
          }
        }
      }
    }
    return canvas.finish(x_, y_);
  }

  Footprint footprint() override {
    if (!footprint_) {
      const auto [population, first, last] = tiles_->measure(one_further_);
      footprint_ = {population, std::nullopt};
      if (population != 0) {
        footprint_->bounding_box = {x_ + first.x, y_ + first.y, last.x - first.x + 1,
                                    last.y - first.y + 1};
      }
    }
    return *footprint_;
  }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    const auto in_reach = [&](Cell cell) {
      return bit_length(cell.x - x_) < TileMap::reach_bits &&
             bit_length(cell.y - y_) < TileMap::reach_bits;
    };
    if (one_further_ || !std::all_of(cells.begin(), cells.end(), in_reach)) {
      return Engine::set_cells(cells, alive);
    }
    footprint_.reset();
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
  std::optional<Footprint> footprint_;
};

}  // namespace

std::unique_ptr<Engine> make_quick_engine(const EngineSettings& settings) {
  return std::make_unique<QuickEngine>(settings);
}

}  // namespace swarlife
