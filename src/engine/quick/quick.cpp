#include "engine/quick/quick.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "engine/parts/envelope.hpp"
#include "engine/quick/quick_engine.hpp"
#include "engine/quick/tile_source.hpp"
#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "rule/topology.hpp"
#include "support/moves.hpp"
#include "swarlife/error.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {
namespace {

[[noreturn]] void refuse_extent() {
  throw Error(fmt::format(
      "the pattern spans more than the quick engine's limit of 2^{} cells; the hash engine has no "
      "limit",
      TileMap::reach_bits));
}

}  // namespace

template <class Work>
auto QuickEngine::guarded(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    is_shaken_ = true;
    throw;
  }
}

QuickEngine::QuickEngine(const EngineSettings& settings)
    : Engine(settings),
      grid_(settings.rule.grid()),
      kernel_(settings.kernel(Kernel::Layout::squares)) {}

void QuickEngine::load(const Pattern& pattern, const BigInt& generation) {
  load_with(pattern, generation, [&](TileGrid& tiles, const BigInt& x, const BigInt& y) {
    for_each_block(pattern, x, y, [&](Cell corner, const Block& block) {
      tiles.change_cells(corner, block, true);
    });
  });
}

void QuickEngine::load_with(const Pattern& pattern, const BigInt& generation, const Fill& fill) {
  // No tile overlaps more than 3x3 blocks, and no block more than 2x2 tiles.
  constexpr double tile_bytes = sizeof(Tile) + bookkeeping_per_tile;
  const double bytes = expanded_blocks(pattern) * tile_bytes;
  Box box = PatternAccess::frame(pattern);
  if (bit_length(box.width) > TileMap::reach_bits) box = pattern.bounding_box().value_or(Box{});
  if (bit_length(std::max(box.width, box.height)) > TileMap::reach_bits) refuse_extent();
  if (is_bounded(grid_)) box = fitted_to_grid(box, grid_);
  const int parity = is_odd(generation) ? 1 : 0;
  // Where the new cells may not fit, the old ones stay until they do.
  constexpr std::uint64_t surely_there = 1 << 20;
  if (tiles_ && !is_shaken_ &&
      4 * bytes <= static_cast<double>(std::min(settings().memory, surely_there))) {
    tiles_->clear(parity);
    guarded([&] { fill(*tiles_, box.x, box.y); });
  } else {
    const auto most = [&] { return most_tiles_for(pattern, tile_side, tile_side) * tile_bytes; };
    fill_within(settings().memory, fmt::format("on the {} engine, the pattern", name()), bytes / 9,
                most, [&] {
                  auto tiles = std::make_unique<TileGrid>(kernel_, team_, settings(),
                                                          is_bounded(grid_) ? 1 : 2, parity);
                  fill(*tiles, box.x, box.y);
                  tiles_ = std::move(tiles);
                });
  }
  x_ = std::move(box.x);
  y_ = std::move(box.y);
  generation_ = generation;
  one_further_ = false;
  extent_.reset();
  is_shaken_ = false;
  rescued_.reset();
}

void QuickEngine::recover() {
  if (!is_shaken_) return;
  const Pattern cells = pattern();
  const BigInt generation = generation_;
  rescued_ = cells;
  tiles_.reset();
  try {
    load(cells, generation);
  } catch (...) {
    is_shaken_ = true;
    rescued_ = cells;
    throw;
  }
}

void QuickEngine::advance_to(const BigInt& target, const KeepGoing& keep_going) {
  recover();
  while (generation_ < target) {
    extent_.reset();
    guarded([&] { is_bounded(grid_) ? advance_bounded(target) : advance_unbounded(target); });
    if (!keep_going(0)) return;
  }
}

Pattern QuickEngine::pattern() {
  // The quick way holds about as much again as the tiles.
  const bool is_tight = memory_in_use() > std::max(settings().memory / 3, always_copied);
  if (is_shaken_ || is_tight) return as_tree(view());
  return pattern_of_tiles(*tiles_, one_further_, x_, y_, cells_elsewhere());
}

Pattern QuickEngine::view() {
  if (rescued_) return *rescued_;
  if (!is_shaken_ && holds_little()) return pattern();
  return view_of_tiles(*tiles_, one_further_, grid_, x_, y_, cells_elsewhere());
}

Footprint QuickEngine::footprint() {
  if (is_shaken_) return Engine::footprint();
  if (!extent_) extent_ = guarded([&] { return measure(); });
  return footprint_of(*extent_, x_, y_);
}

std::uint64_t QuickEngine::hash() {
  return is_shaken_ ? view().hash() : guarded([&] { return sum_cells(); });
}

std::uint64_t QuickEngine::sum_cells() {
  return cell_hash::moved(tiles_->hash(one_further_), x_, y_);
}

void QuickEngine::set_cells(std::span<const Cell> cells, bool alive) {
  recover();
  const auto in_reach = [&](Cell cell) {
    return bit_length(cell.x - x_) < TileMap::reach_bits &&
           bit_length(cell.y - y_) < TileMap::reach_bits;
  };
  if (one_further_ || !std::all_of(cells.begin(), cells.end(), in_reach)) {
    return Engine::set_cells(cells, alive);
  }
  std::vector<Cell> placed;
  placed.reserve(cells.size());
  for (const Cell cell : cells) {
    placed.push_back({BigInt(cell.x - x_).get_si(), BigInt(cell.y - y_).get_si()});
  }
  if (!guarded([&] { return get_ready_to_edit(placed); })) return Engine::set_cells(cells, alive);
  extent_.reset();
  guarded([&] {
    for (const Cell cell : placed) tiles_->change_cell(cell, alive);
  });
}

void QuickEngine::add_cells_to(Envelope& envelope) {
  if (is_shaken_ || !cells_elsewhere().empty()) return Engine::add_cells_to(envelope);
  const Cell origin{x_.get_si(), y_.get_si()};
  const int placed_as = View{tiles_->phase(), one_further_}.placed_as();
  for (const Tile* tile : tiles_->awake()) {
    const Cell corner = tile->corner(placed_as);
    envelope.add(origin + corner, tiles_->cells(*tile, one_further_));
  }
}

std::vector<Region> QuickEngine::regions(const Box& window) {
  if (is_shaken_) return {};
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

/// A settled pattern repeats every four generations, whatever its stride.
void QuickEngine::skip_whole_cycles(const BigInt& target) {
  if (tiles_->is_settled()) generation_ += (target - generation_) / 4 * 4;
}

void QuickEngine::advance_unbounded(const BigInt& target) {
  skip_whole_cycles(target);
  const int ahead = one_further_ ? 1 : 0;
  const std::int64_t left = at_most(target - generation_, std::int64_t{1} << 40) + ahead;
  if (left >= 2) {
    const std::uint64_t before = tiles_->steps();
    const auto catch_up = [&] {
      if (tiles_->steps() == before) return;
      generation_ += 2 * (tiles_->steps() - before) - ahead;
      one_further_ = false;
    };
    try {
      tiles_->advance(left / 2);
    } catch (...) {
      catch_up();
      throw;
    }
    catch_up();
  } else if (left > ahead) {
    tiles_->prepare();
    ++generation_;
    one_further_ = true;
  }
}

// Changing there and back costs four visits to each tile, so it has to save more.
int QuickEngine::best_stride(std::int64_t left) const {
  constexpr std::size_t least_visits_for_each_tile = 16;
  if (left < 2 || !tiles_->allows_double_stride()) return 1;
  const bool pays = static_cast<std::uint64_t>(left) * tiles_->scheduled_count() >=
                    least_visits_for_each_tile * tiles_->tiles().size();
  return pays || settings().eager ? 2 : tiles_->stride();
}

void QuickEngine::advance_bounded(const BigInt& target) {
  constexpr std::size_t work_between_polls = 4096;
  const std::int64_t left = at_most(target - generation_, std::int64_t{1} << 30);
  const int stride = best_stride(left);
  tiles_->set_stride(stride);
  std::size_t work = 0;
  for (std::int64_t done = stride; done <= left && work < work_between_polls; done += stride) {
    work += 4 + tiles_->scheduled_count() + 4 * tiles_->tiles().rim().size();
    const std::uint64_t before = tiles_->steps();
    try {
      tiles_->copy_across_joins();
      tiles_->advance(1);
    } catch (const Error&) {
      tiles_->erase_outside();
      throw;
    } catch (...) {
      generation_ += stride * (tiles_->steps() - before);
      throw;
    }
    generation_ += stride;
    tiles_->erase_outside();
  }
  if (tiles_->tiles().rim().empty()) skip_whole_cycles(target);
}

std::unique_ptr<Engine> make_quick_engine(const EngineSettings& settings) {
  return std::make_unique<QuickEngine>(settings);
}

}  // namespace swarlife
