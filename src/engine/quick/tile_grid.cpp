#include "engine/quick/tile_grid.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <utility>

#include "engine/quick/stripes.hpp"

namespace swarlife {

TileGrid::TileGrid(const Kernel& kernel, Team& team, const EngineSettings& settings, int stride,
                   int parity, RimTest is_rim)
    : kernel_(kernel),
      team_(team),
      settings_(settings),
      stride_(stride),
      parity_(parity),
      is_rim_(std::move(is_rim)),
      tiles_(settings.memory),
      workers_(1, Worker(1)) {}

std::size_t TileGrid::scheduled_count() const {
  std::size_t count = 0;
  for (const Worker& worker : workers_) count += worker.scheduled().size();
  return count;
}

bool TileGrid::is_settled() const { return scheduled_count() == 0; }

Tile& TileGrid::create(Cell position, unsigned owner) {
  Tile& tile = tiles_.create(position, owner);
  tile.on_rim = is_rim_ && is_rim_(position);
  if (tile.on_rim) rim_.push_back(&tile);
  schedule(tile);
  return tile;
}

bool TileGrid::alive(Cell cell) const {
  const Tile* tile = tiles_.find(tile_holding(cell, phase()));
  if (tile == nullptr) return false;
  const Cell corner = tile->corner(phase());
  const std::uint32_t row = tile->phases[phase()].row(static_cast<int>(cell.y - corner.y));
  return (row >> (cell.x - corner.x) & 1) != 0;
}

void TileGrid::change_cells(Cell first, std::uint32_t bits, bool alive) {
  while (bits != 0) {
    const int skipped = std::countr_zero(bits);
    first.x += skipped;
    bits >>= skipped;
    const Cell position = tile_holding(first, phase());
    if (last_changed_ == nullptr || last_changed_->position != position) {
      last_changed_ = tiles_.find(position);
      if (last_changed_ == nullptr && alive) last_changed_ = &create(position, 0);
    }
    const int first_own = first_own_line(phase());
    const auto x = static_cast<int>(floor_mod(first.x - first_own / 2, tile_side));
    const auto y = static_cast<int>(floor_mod(first.y - first_own / 2, tile_side)) + first_own;
    const auto inside = static_cast<std::uint32_t>(bits & low_bits(tile_side - x));
    bits ^= inside;
    if (last_changed_ == nullptr) continue;
    const std::uint32_t row = last_changed_->phases[phase()].row(y);
    const std::uint32_t cells = inside << (x + first_own);
    change_row(*last_changed_, y, alive ? row | cells : row & ~cells);
  }
}

void TileGrid::change_row(Tile& tile, int y, std::uint32_t cells) {
  std::uint32_t& row = tile.phases[phase()].row(y);
  if (row == cells) return;
  const Changes changes = Changes::in_row(y, row ^ cells, phase());
  row = cells;
  schedule(tile);
  std::vector<Spill>& spills = workers_[0].spills;
  if (spills.empty() || spills.back().tile != &tile) spills.push_back({&tile, {}});
  spills.back().changes |= changes;
  if (edited_.empty() || edited_.back() != &tile) edited_.push_back(&tile);
}

void TileGrid::prepare() {
  for (Worker& worker : workers_) {
    for (; !worker.spills.empty(); worker.spills.pop_back()) {
      const auto [tile, changes] = worker.spills.back();
      for (const Beside side : all_beside) {
        if (!changes.touch(Changes::seen_from(side, phase()))) continue;
        if (Tile* reader = tile->beside(1 - phase(), side); !tiles_.is_missing(reader)) {
          schedule(*reader);
        } else {
          create(position_beside(tile->position, 1 - phase(), side), tile->owner);
        }
      }
    }
  }
}

void TileGrid::finish_step() {
  ++steps_;
  for (Tile* tile : edited_) schedule(*tile);
  edited_.clear();
}

void TileGrid::advance(std::uint64_t most) {
  prepare();
  if (steps_ >= next_tidy_) {
    retire_idle_tiles();
    share_out_tiles();
    next_tidy_ = steps_ + (settings_.eager ? 4 : steps_per_tidy);
  }
  constexpr std::size_t visits_between_polls = 8192;
  const auto members = static_cast<unsigned>(workers_.size());
  std::uint64_t end =
      steps_ + std::min({most, next_tidy_ - steps_,
                         1 + visits_between_polls * members / (1 + scheduled_count())});
  const std::function<void(unsigned)> job = [&](unsigned member) {
    Worker& worker = workers_[member];
    for (std::uint64_t step = steps_; step < end; ++step) {
      const auto from = static_cast<int>(step % 2);
      const std::uint32_t next_label = 1 + (step + 1) % label_cycle;
      worker.visit(kernel_, tiles_,
                   {{}, from, stride_, stride_ == 1 ? parity_ ^ from : parity_, nullptr},
                   next_label);
      team_.meet([&] {
        finish_step();
        try {
          if (steps_ < end) prepare();
        } catch (const std::exception&) {
          end = steps_;  // The next call fails the same way, on the caller's thread.
        }
      });
      if (members == 1) continue;
      for (Worker& sender : workers_) worker.collect_mail(sender, member, from, next_label);
    }
  };
  team_.run(members, job);
}

void TileGrid::gather_woken() {
  for (Worker& worker : workers_) {
    recent_.insert(recent_.end(), worker.woken.begin(), worker.woken.end());
    worker.woken.clear();
  }
}

// Waiting before a tile is retired spares those that a stream of gliders keeps coming back to.
void TileGrid::retire_idle_tiles() {
  const std::uint32_t patience = settings_.eager ? 2 : steps_per_tidy / 2;
  gather_woken();
  last_changed_ = nullptr;
  bool rim_changed = false;
  std::erase_if(recent_, [&](Tile* tile) {
    if ((step_label() - tile->due) % label_cycle <= patience) return false;
    tile->due = Tile::asleep;
    if (tally_) tally_->remove_sleeper(*tile);
    if (is_deserted(*tile)) {
      rim_changed = std::exchange(tile->on_rim, false) || rim_changed;
      tiles_.release(*tile);
    } else if (tally_) {
      tally_->add_sleeper(*tile);
    }
    return true;
  });
  if (rim_changed) std::erase_if(rim_, [](const Tile* tile) { return !tile->on_rim; });
}

void TileGrid::share_out_tiles() {
  if (settings_.threads == 1) return;
  const std::size_t least_share = settings_.eager ? 1 : 96;
  const std::size_t count = scheduled_count();
  const auto members_for = [&](std::size_t tiles) {
    return std::clamp<std::size_t>(tiles / least_share, 1, settings_.threads);
  };
  // Changing the number of threads touches every tile, so it waits for a clear reason.
  const std::size_t members =
      std::clamp(workers_.size(), members_for(count), members_for(count * 3 / 2));
  const bool is_even = std::all_of(workers_.begin(), workers_.end(), [&](const Worker& worker) {
    return worker.scheduled().size() * members <= count + count / 32;
  });
  const bool same_members = members == workers_.size();
  if (same_members && is_even) return;
  std::vector<Tile*> scheduled;
  std::vector<Cell> positions;
  for (const Worker& worker : workers_) {
    for (TileCells* tile : worker.scheduled()) {
      positions.push_back(scheduled.emplace_back(static_cast<Tile*>(tile))->position);
    }
  }
  const Stripes stripes(std::move(positions), members);
  const auto assign = [&](Tile* tile) {
    tiles_.set_owner(*tile, stripes.stripe_of(tile->position));
  };
  if (same_members) {
    std::for_each(recent_.begin(), recent_.end(), assign);
  } else {
    std::for_each(tiles_.begin(), tiles_.end(), assign);
  }
  workers_.assign(members, Worker(members));
  for (Tile* tile : scheduled) {
    tile->due = step_label() + 1;
    schedule(*tile);
  }
}

Square TileGrid::cells(const Tile& tile, bool one_further) const {
  return cells_in_view(kernel_, tile, {phase(), one_further}, parity_);
}

Extent TileGrid::measure(bool one_further) {
  gather_woken();
  if (!tally_) tally_.emplace(kernel_, tiles_, parity_);
  return tally_->measure({phase(), one_further}, recent_);
}

}  // namespace swarlife
