#include "engine/ships/ships.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/quick/quick.hpp"
#include "engine/quick/quick_engine.hpp"
#include "engine/quick/tile_pattern.hpp"
#include "engine/ships/launch.hpp"
#include "engine/ships/ships_and_tiles.hpp"
#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

bool is_mostly_ships(const Pattern& pattern) {
  const double blocks = expanded_blocks(pattern);
  // The first test spares small patterns the count.
  return PatternAccess::soup(pattern) == nullptr && looks_like_ships(0, blocks) &&
         looks_like_ships(pattern.population().get_d(), blocks);
}

/// Keeping track of ships has a price, so until they are a fair part of the work, and again if they
/// stop being one, no records are kept and this is the quick engine.
class ShipsEngine final : public QuickEngine {
 public:
  using QuickEngine::QuickEngine;

  [[nodiscard]] std::string_view name() const override { return "ships"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override {
    return QuickEngine::memory_in_use() + (ships_and_tiles_ ? ships_and_tiles_->bytes() : 0);
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    const bool is_fleet = (settings().eager || is_mostly_ships(pattern)) && known().any() &&
                          PatternAccess::frame(pattern).width <= ShipsAndTiles::reach;
    std::unique_ptr<ShipsAndTiles> ships_and_tiles;
    if (is_fleet) {
      load_with(pattern, generation, [&](TileGrid& tiles, const BigInt& x, const BigInt& y) {
        const std::vector<Ship> ships =
            load_all_but_ships(pattern, x, y, known(), tiles, settings().memory);
        if (!ships.empty())
          ships_and_tiles = std::make_unique<ShipsAndTiles>(tiles, known(), settings(), ships);
      });
    } else {
      QuickEngine::load(pattern, generation);
    }
    ships_and_tiles_ = std::move(ships_and_tiles);
    work_ = 0;
    next_look_ = settings().eager ? 0 : least_work + work_to_start();
  }

 private:
  std::vector<Speck> cells_elsewhere() override {
    if (!ships_and_tiles_) return {};
    std::vector<Speck> specks;
    specks.reserve(ships_and_tiles_->fleet().flying_count());
    ships_and_tiles_->fleet().for_each_flying([&, now = time()](const Ship& ship) {
      specks.push_back({ship.corner_at(now), ship.shape_at(now).cells});
    });
    return specks;
  }

  std::uint64_t sum_cells() override {
    const std::uint64_t in_tiles = QuickEngine::sum_cells();
    if (!has_ships_aloft()) return in_tiles;
    return cell_hash::add(in_tiles,
                          cell_hash::moved(ships_and_tiles_->fleet().hash(time()), x_, y_));
  }

  /// In visits to a tile.
  static constexpr double least_work = 8192;

  /// A short job never asks.
  const KnownShips& known() { return known_ ? *known_ : known_.emplace(settings().rule); }

  [[nodiscard]] bool has_ships_aloft() const {
    return ships_and_tiles_ && ships_and_tiles_->fleet().flying_count() > 0;
  }
  [[nodiscard]] std::int64_t time() const {
    return ships_and_tiles_->now() + (one_further_ ? 1 : 0);
  }
  [[nodiscard]] double work_to_start() const {
    return 16 * static_cast<double>(tiles_->tiles().size());
  }

  Extent measure() override {
    const Extent in_tiles = QuickEngine::measure();
    if (!has_ships_aloft()) return in_tiles;
    Fleet& fleet = ships_and_tiles_->fleet();
    return {in_tiles.population + fleet.population(time()),
            hull(in_tiles.box, fleet.bounding_box(time()))};
  }

  bool get_ready_to_edit(std::span<const Cell> cells) override {
    if (!ships_and_tiles_) return true;
    const auto is_far = [](Cell cell) {
      return std::max(std::abs(cell.x), std::abs(cell.y)) > ShipsAndTiles::reach;
    };
    if (tiles_->phase() != 0 || std::any_of(cells.begin(), cells.end(), is_far)) return false;
    for (const Cell cell : cells) ships_and_tiles_->expect_edit(cell);
    return true;
  }

  void advance_unbounded(const BigInt& target) override {
    if (ships_and_tiles_ && tiles_->phase() == 0 && !one_further_) close_if_useless();
    if (ships_and_tiles_) return advance_with_records(target);
    const bool wants_a_look = work_ >= next_look_ && known().any();
    if (wants_a_look && tiles_->phase() == 0 && !one_further_) {
      open_if_useful();
      if (ships_and_tiles_) return advance_with_records(target);
    }
    const std::uint64_t before = tiles_->steps();
    const bool is_out_of_step = wants_a_look && work_ >= next_look_;
    QuickEngine::advance_unbounded(
        is_out_of_step ? std::min<BigInt>(target, generation_ + (one_further_ ? 1 : 2)) : target);
    work_ += static_cast<double>((tiles_->steps() - before) * (2 + tiles_->scheduled_count()));
  }

  void advance_with_records(const BigInt& target) {
    const int ahead = one_further_ ? 1 : 0;
    const std::int64_t start = ships_and_tiles_->now();
    if (start == ShipsAndTiles::reach) {
      throw Error(fmt::format(
          "the ships have flown for the ships engine's limit of 2^{} generations; the hash engine "
          "has no limit",
          Lanes::reach_bits));
    }
    const std::int64_t left = at_most(target - generation_ + ahead, ShipsAndTiles::reach - start);
    if (left < 2) {
      ships_and_tiles_->prepare();
      ++generation_;
      one_further_ = true;
      return;
    }
    const auto catch_up = [&] {
      if (ships_and_tiles_->now() == start) return;
      generation_ += ships_and_tiles_->now() - start - ahead;
      one_further_ = false;
    };
    try {
      ships_and_tiles_->advance(left / 2 * 2);
    } catch (...) {
      catch_up();
      throw;
    }
    catch_up();
  }

  void open_if_useful() {
    next_look_ = settings().eager ? 0 : work_ + std::max(least_work, work_ / 4);
    if (!settings().eager && !are_many_ships(*tiles_, known())) return;
    const auto is_far = [](const Tile* tile) {
      const Cell corner = tile->corner(0);
      return std::max(std::abs(corner.x), std::abs(corner.y)) > ShipsAndTiles::reach;
    };
    if (tiles_->is_settled() ||
        std::any_of(tiles_->tiles().begin(), tiles_->tiles().end(), is_far)) {
      next_look_ += work_to_start();
      return;
    }
    ships_and_tiles_ =
        std::make_unique<ShipsAndTiles>(*tiles_, known(), settings(), std::span<const Ship>());
  }

  void close_if_useless() {
    if (ships_and_tiles_->pays() && (has_ships_aloft() || !tiles_->is_settled())) return;
    ships_and_tiles_->land_all();
    ships_and_tiles_.reset();
    // The longer the run, the rarer such false starts.
    next_look_ = 4 * (work_ + least_work + work_to_start());
  }

  std::optional<KnownShips> known_;
  std::unique_ptr<ShipsAndTiles> ships_and_tiles_;
  double work_ = 0;  // Visits to tiles, while no records were kept.
  double next_look_ = 0;
};

}  // namespace

Estimate estimate_ships(const Survey& job) {
  if (!job.is_mostly_ships()) return estimate_quick(job);
  Survey without_ships = job;
  without_ships.blocks =
      std::clamp((job.population - 4 * job.blocks) / 8, job.blocks / 256, job.blocks);
  without_ships.population =
      std::max(job.population - 4 * (job.blocks - without_ships.blocks), 0.0);
  const Estimate all = estimate_quick(job);
  const Estimate rest = estimate_quick(without_ships);
  return {.hand_over = all.hand_over, .likely = rest.likely, .best = rest.best};
}

std::unique_ptr<Engine> make_ships_engine(const EngineSettings& settings) {
  return std::make_unique<ShipsEngine>(settings);
}

}  // namespace swarlife
