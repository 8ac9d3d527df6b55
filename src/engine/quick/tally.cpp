#include "engine/quick/tally.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/cell_hash.hpp"

namespace swarlife {
namespace {

constexpr std::array all_views{View{0, false}, View{0, true}, View{1, false}, View{1, true}};

/// One to one, and without the zeros that alignment leaves in an address.
std::uint64_t key_of(const Tile& tile) { return mix_bits(std::bit_cast<std::uintptr_t>(&tile)); }

}  // namespace

Square cells_in_view(const Kernel& kernel, const Tile& tile, View view, int parity) {
  if (!view.one_further) return tile.phases[view.phase];
  Square next;
  kernel.preview_tile(tile, view.phase, parity, next);
  return next;
}

Tally::Tally(const Kernel& kernel, const TileMap& tiles, int parity)
    : kernel_(kernel), tiles_(tiles), parity_(parity) {}

void Tally::start_totals() {
  if (std::exchange(keeps_totals_, true)) return;
  for (Tile* tile : tiles_) {
    if (tile->is_asleep()) add_sleeper(*tile);
  }
}

void Tally::add_to(Extent& total, const Tile& tile, View view) const {
  total.add(tile.corner(view.placed_as()), kernel_, cells_in_view(kernel_, tile, view, parity_));
}

void Tally::add_to_totals(const Tile& tile) {
  for (const View view : all_views) {
    sleepers_[view.index()].add(tile.corner(view.placed_as()), tile.tallied_counts[view.index()]);
  }
}

std::uint64_t Tally::hash_of(const Tile& tile, View view) const {
  const Square cells = cells_in_view(kernel_, tile, view, parity_);
  if (cells.empty()) return 0;
  std::uint64_t sum = 0;
  for (int y = square_side - 1; y >= 0; --y) {
    sum = cell_hash::multiply(sum, cell_hash::y_base);
    const std::array row{std::uint64_t{cells.row(y)}};
    if (row[0] != 0) sum = cell_hash::add(sum, cell_hash::of_row(row));
  }
  return cell_hash::moved(sum, tile.corner(view.placed_as()));
}

void Tally::add_to_hashes(const Tile& tile) {
  Hashes& own = hashes_[key_of(tile)];
  for (const View view : all_views) {
    const int index = view.index();
    own[index] = hash_of(tile, view);
    hash_of_sleepers_[index] = cell_hash::add(hash_of_sleepers_[index], own[index]);
  }
}

void Tally::add_sleeper(Tile& tile) {
  if (!keeps_totals_) {
    ++sleeps_missed_;
    return;
  }
  for (const View view : all_views) {
    tile.tallied_counts[view.index()] =
        count_of(kernel_, cells_in_view(kernel_, tile, view, parity_));
  }
  if (hashes_asked_ > few_hashes) add_to_hashes(tile);
  tile.is_tallied = true;
  add_to_totals(tile);
}

void Tally::remove_sleeper(Tile& tile) {
  if (!tile.is_tallied) return;
  tile.is_tallied = false;
  if (const auto own = hashes_.find(key_of(tile)); own != hashes_.end()) {
    for (std::size_t i = 0; i < all_views.size(); ++i) {
      hash_of_sleepers_[i] = cell_hash::subtract(hash_of_sleepers_[i], own->second[i]);
    }
    hashes_.erase(own);
  }
  for (const View view : all_views) {
    Extent own;
    own.add(tile.corner(view.placed_as()), tile.tallied_counts[view.index()]);
    if (own.population == 0) continue;
    Extent& total = sleepers_[view.index()];
    total.population -= own.population;
    box_may_shrink_ = box_may_shrink_ || !contains(grown(total.box, -1), own.box);
  }
}

Extent Tally::measure(View view, std::span<Tile* const> others) {
  const std::size_t repeated_sleeps = sleeps_missed_ - std::min(sleeps_missed_, 2 * tiles_.size());
  if (!keeps_totals_ && tiles_counted_ < few_counts * tiles_.size() + 4 * repeated_sleeps) {
    tiles_counted_ += tiles_.size();
    Extent total;
    for (const Tile* tile : tiles_) add_to(total, *tile, view);
    return total;
  }
  start_totals();
  for (Tile* tile : others) remove_sleeper(*tile);
  if (box_may_shrink_) {
    box_may_shrink_ = false;
    sleepers_ = {};
    for (const Tile* tile : tiles_) {
      if (tile->is_tallied) add_to_totals(*tile);
    }
  }
  Extent total = sleepers_[view.index()];
  for (const Tile* tile : others) add_to(total, *tile, view);
  return total;
}

std::uint64_t Tally::hash(View view, std::span<Tile* const> others) {
  std::uint64_t sum = 0;
  if (hashes_asked_ < few_hashes) {
    ++hashes_asked_;
    for (const Tile* tile : tiles_) sum = cell_hash::add(sum, hash_of(*tile, view));
    return sum;
  }
  start_totals();
  for (Tile* tile : others) {
    remove_sleeper(*tile);
    sum = cell_hash::add(sum, hash_of(*tile, view));
  }
  if (hashes_asked_ == few_hashes) {
    ++hashes_asked_;
    for (const Tile* tile : tiles_) {
      if (tile->is_tallied) add_to_hashes(*tile);
    }
  }
  return cell_hash::add(sum, hash_of_sleepers_[view.index()]);
}

}  // namespace swarlife
