#include "engine/quick/tile_grid.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <functional>
#include <numeric>
#include <utility>

#include "rule/topology.hpp"

namespace swarlife {
namespace {

std::vector<Joins> joins_of(const Grid& grid) {
  std::vector<Joins> joins{Joins(grid, 1)};
  if (is_bounded(grid) && grid.kind == Grid::Kind::torus && has_straight_edges(grid) &&
      grid.width != 1 && grid.height != 1) {
    joins.emplace_back(grid, 2);
  }
  return joins;
}

}  // namespace

TileGrid::TileGrid(const Kernel& kernel, Team& team, const EngineSettings& settings, int stride,
                   int parity)
    : kernel_(kernel),
      team_(team),
      settings_(settings),
      stride_(stride),
      parity_(parity),
      joins_(joins_of(settings.rule.grid())),
      tiles_(settings.memory),
      workers_(1, Worker(1)) {}

void TileGrid::clear(int parity) {
  parity_ = parity;
  if (workers_.size() == 1 && tiles_.is_small()) {
    workers_[0].clear();
    recent_.clear();
    edited_.clear();
  } else {
    workers_ = std::vector(1, Worker(1));
    recent_ = std::vector<Tile*>();
    edited_ = std::vector<Tile*>();
  }
  tally_.reset();
  tiles_.clear();
  steps_ = 0;
  next_tidy_ = 0;
  least_patience_ = 0;
}

// With single generations `parity_` is that of phase 0, and otherwise that of both phases.
void TileGrid::set_stride(int stride) {
  if (stride == stride_) return;
  for (Tile* tile : tiles_) {
    schedule(*tile);
    edited_.push_back(tile);
  }
  parity_ ^= phase();
  stride_ = stride;
}

std::size_t TileGrid::scheduled_count() const {
  std::size_t count = 0;
  for (const Worker& worker : workers_) count += worker.scheduled().size();
  return count;
}

bool TileGrid::is_settled() const { return scheduled_count() == 0; }

Tile& TileGrid::create(Cell position, unsigned owner) {
  // The own cells of both phases lie within the square of phase 0.
  const Cell corner = corner_of_tile(position, 0);
  const bool on_rim = joins_.back().touch({corner.x, corner.y, square_side, square_side});
  Tile& tile = tiles_.create(position, on_rim, owner);
  schedule(tile);
  return tile;
}

Tile& TileGrid::obtain(Cell position) {
  Tile* tile = tiles_.find(position);
  return tile != nullptr ? *tile : create(position, 0);
}

template <class Row>
void TileGrid::change_cells(const CellBox& box, const Row* rows, bool alive) {
  const int first_own = first_own_line(phase());
  const std::uint64_t own_columns = low_bits(tile_side) << first_own;
  const Cell first = tile_holding({box.x, box.y}, phase());
  const Cell last = tile_holding({end_x(box) - 1, end_y(box) - 1}, phase());
  for (std::int64_t tile_y = first.y; tile_y <= last.y; ++tile_y) {
    for (std::int64_t tile_x = first.x; tile_x <= last.x; ++tile_x) {
      const Cell position{tile_x, tile_y};
      const Cell origin = corner_of_tile(position, phase());
      const auto left = static_cast<int>(box.x - origin.x);
      const auto top = static_cast<int>(box.y - origin.y);
      const int end = std::min(top + static_cast<int>(box.height), first_own + tile_side);
      Tile* tile = nullptr;
      Changes changes;
      for (int y = std::max(top, first_own); y < end; ++y) {
        // `left` is from -27 to 31, so the row goes 32 too far and comes back. At left = -3 in
        // phase 0, 0xffff becomes 0x1fff: three cells fall off to the tile in the west. At left =
        // 20 it becomes 0xffff00000, of which the tile's own columns are 0x0ff00000.
        const std::uint64_t placed =
            std::uint64_t{rows[y - top]} << (left + square_side) >> square_side;
        const auto cells = static_cast<std::uint32_t>(placed & own_columns);
        if (cells == 0) continue;
        if (tile == nullptr) tile = tiles_.find(position);
        if (tile == nullptr && !alive) break;
        if (tile == nullptr) tile = &create(position, 0);
        std::uint32_t& row = tile->phases[phase()].row(y);
        const std::uint32_t flipped = cells & (alive ? ~row : row);
        row ^= flipped;
        changes |= Changes::in_row(y, flipped, phase());
      }
      if (tile != nullptr) note_edit(*tile, changes);
    }
  }
}

template void TileGrid::change_cells(const CellBox&, const std::uint16_t*, bool);
template void TileGrid::change_cells(const CellBox&, const std::uint32_t*, bool);

void TileGrid::change_cell(Cell cell, bool alive) {
  change_cells(cell, std::array<std::uint16_t, 1>{1}, alive);
}

void TileGrid::note_edit(Tile& tile, Changes changes) {
  if (!changes.any()) return;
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
    // A watcher goes through all that are awake, and they soon outgrow the cache.
    const bool is_brisk = least_patience_ != 0 && workers_.size() == 1 && scheduled_count() > 96;
    const std::uint32_t longest = is_brisk ? steps_per_tidy / 4 : steps_per_tidy;
    // Most of a pattern that has just been loaded may fall asleep at once.
    const auto interval = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(steps_, 4, settings_.eager ? 4 : longest));
    retire_idle_tiles(std::max(interval / 2, least_patience_));
    share_out_tiles(interval);
    next_tidy_ = steps_ + interval;
  }
  constexpr std::size_t visits_between_polls = 8192;
  const auto members = static_cast<unsigned>(workers_.size());
  std::uint64_t end = steps_ + std::min<std::uint64_t>(
                                   {most, next_tidy_ - steps_,
                                    1 + visits_between_polls * members / (1 + scheduled_count())});
  const auto job = [&](unsigned member) {
    Worker& worker = workers_[member];
    for (std::uint64_t step = steps_; step < end; ++step) {
      const auto from = static_cast<int>(step % 2);
      const std::uint32_t next_label = 1 + (step + 1) % label_cycle;
      worker.visit(kernel_, tiles_, from, stride_, stride_ == 1 ? parity_ ^ from : parity_,
                   next_label);
      team_.meet(member, [&] {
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
  if (settings_.threads == 1) return team_.run(1, std::cref(job));
  const std::uint64_t start = steps_;
  const double work = shares();
  const unsigned wanted = staffing_.members(work);
  staffing_.begin(work);
  team_.run(members, std::cref(job));
  staffing_.end(static_cast<double>(steps_ - start) * work);
  if (staffing_.members(work) != wanted) next_tidy_ = steps_;
}

double TileGrid::shares() const {
  constexpr double least_for_a_thread = 112;
  return static_cast<double>(scheduled_count()) / (settings_.eager ? 1 : least_for_a_thread);
}

void TileGrid::gather_woken() {
  for (Worker& worker : workers_) {
    recent_.insert(recent_.end(), worker.woken.begin(), worker.woken.end());
    worker.woken.clear();
  }
}

std::span<Tile* const> TileGrid::awake() {
  gather_woken();
  return recent_;
}

// Waiting before a tile is retired spares those that a stream of gliders keeps coming back to.
void TileGrid::retire_idle_tiles(std::uint32_t patience) {
  gather_woken();
  std::erase_if(recent_, [&](Tile* tile) {
    if (idle_steps(*tile) <= patience) return false;
    tile->due = Tile::asleep;
    if (tally_) tally_->remove_sleeper(*tile);
    if (is_deserted(*tile)) {
      tiles_.release(*tile);
    } else if (tally_) {
      tally_->add_sleeper(*tile);
    }
    return true;
  });
}

// Cores differ in speed: by design, or because others share them.
std::vector<double> TileGrid::fair_shares(std::size_t members) {
  std::vector<double> speeds(members, 1);
  if (members == workers_.size()) {
    std::transform(workers_.begin(), workers_.end(), speeds.begin(),
                   std::mem_fn(&Worker::take_speed));
  }
  const double fastest = *std::max_element(speeds.begin(), speeds.end());
  for (double& speed : speeds) speed = speed > 0 ? std::max(speed / fastest, 0.5) : 1;
  const double sum = std::accumulate(speeds.begin(), speeds.end(), 0.0);
  for (double& speed : speeds) speed /= sum;
  return speeds;
}

bool TileGrid::is_worth_a_new_cut(const std::vector<double>& fair, std::uint32_t steps) {
  const auto count = static_cast<double>(scheduled_count());
  double slowest = 0;  // The count that would take as long if it were fairly shared.
  for (std::size_t i = 0; i < fair.size(); ++i) {
    slowest = std::max(slowest, static_cast<double>(workers_[i].scheduled().size()) / fair[i]);
  }
  const double excess = (slowest - count) / static_cast<double>(fair.size());
  return stripes_.is_outworn(excess * steps, settings_.eager ? 0 : count);
}

void TileGrid::share_out_tiles(std::uint32_t steps) {
  if (settings_.threads == 1) return;
  const unsigned members = staffing_.members(shares(), workers_.size());
  const bool same_members = members == workers_.size();
  if (same_members && members == 1) return;
  const std::vector<double> fair = fair_shares(members);
  if (same_members && !is_worth_a_new_cut(fair, steps)) return;
  std::vector<Tile*> scheduled;
  std::vector<Cell> positions;
  for (const Worker& worker : workers_) {
    for (TileCells* tile : worker.scheduled()) {
      positions.push_back(scheduled.emplace_back(static_cast<Tile*>(tile))->position);
    }
  }
  stripes_ = Stripes(std::move(positions), fair);
  const auto assign = [&](Tile* tile) {
    tiles_.set_owner(*tile, stripes_.stripe_of(tile->position));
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

Tally& TileGrid::tally() { return tally_ ? *tally_ : tally_.emplace(kernel_, tiles_, parity_); }

Extent TileGrid::measure(bool one_further) {
  return tally().measure({phase(), one_further}, awake());
}

std::uint64_t TileGrid::hash(bool one_further) {
  return tally().hash({phase(), one_further}, awake());
}

}  // namespace swarlife
