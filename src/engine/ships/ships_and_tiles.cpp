#include "engine/ships/ships_and_tiles.hpp"

#include "engine/quick/tile_pattern.hpp"

#include <algorithm>
#include <utility>

namespace swarlife::inline flight {
namespace {

// In generations. Rarer checks need wider margins, which ships cross in the tiles.
constexpr int check_interval = 16;
constexpr int review_interval = 2048;
constexpr int weighing_interval = 256;  // Of the memory, and of whether it all pays.
constexpr int shortest_flight = 128;
constexpr int time_to_leave = 64;    // From a claim until it can be clear of the margin.
constexpr int time_to_arrive = 192;  // From landing until it is inside a claim, as most soon are.

// In visits to a tile.
constexpr double cost_of_check = 2;
constexpr double cost_of_stirred_tile = 0.15;
constexpr double cost_of_escort = 2;
constexpr double cost_of_sighting = 40;
constexpr double cost_of_flight = 40;
constexpr double cost_of_claim = 40;
constexpr double cost_of_generation_aloft = 0.9;  // Were the ship in the tiles.

}  // namespace

ShipsAndTiles::ShipsAndTiles(TileGrid& tiles, const KnownShips& known,
                             const EngineSettings& settings, std::span<const Ship> ships)
    : tiles_(tiles),
      settings_(settings),
      lifter_(tiles.tiles(), known),
      fleet_(check_interval - 1),
      lead_(-2 * static_cast<std::int64_t>(tiles.steps())) {
  fleet_.launch(ships);
  tiles_.set_least_patience(check_interval / 2);
  for (Tile* tile : tiles_.tiles()) {
    tile->claim = Tile::Claim::open;
    if (tile->phases[0].empty()) continue;
    if (tile->is_asleep()) {
      claim(tile->position, tile);
    } else {
      tiles_.schedule(*tile);
    }
  }
  cost_ = 0;
}

std::uint64_t ShipsAndTiles::bytes() const {
  // With the list of ships that a view of the cells needs.
  return fleet_.bytes() + fleet_.flying_count() * sizeof(Speck) +
         claims_.bucket_count() * (sizeof(Cell) + 8) + reviews_.capacity() * sizeof(Review);
}

void ShipsAndTiles::prepare() {
  if (now() == next_check_) check();
  tiles_.prepare();
}

void ShipsAndTiles::advance(std::int64_t most) {
  constexpr std::int64_t visits_between_polls = 8192;
  const std::int64_t start = now();
  const std::int64_t end = now() + most;
  for (std::int64_t visits = 0; now() < end && visits < visits_between_polls;) {
    if (now() == next_check_) {
      if (!pays_ && now() > start) return;
      check();
      const std::int64_t calm = std::min(fleet_.next_event().time, end) - now();
      if (calm >= check_interval && tiles_.is_settled()) {
        saving_ += static_cast<double>(calm) * static_cast<double>(fleet_.flying_count());
        lead_ += calm / 4 * 4;
        next_check_ = now();
        visits += 16;
        continue;
      }
    }
    const std::uint64_t before = tiles_.steps();
    tiles_.advance((std::min(next_check_, end) - now()) / 2);
    visits += static_cast<std::int64_t>((tiles_.steps() - before) * (4 + tiles_.scheduled_count()));
  }
}

void ShipsAndTiles::check() {
  if (now() >= next_weighing_) {
    tiles_.set_memory_aside(bytes());
    judge();
    next_weighing_ = now() + weighing_interval;
  }
  if (now() >= next_review_) review_claims();
  account_for_cells();
  attend_to_ships();
  next_check_ = now() + check_interval;
  cost_ += cost_of_check + cost_of_escort * static_cast<double>(escorted_.size());
  saving_ += cost_of_generation_aloft * check_interval * static_cast<double>(fleet_.flying_count());
}

void ShipsAndTiles::account_for_cells() {
  // Whether a tile was visited is a coin toss, so it is written first and counted afterwards.
  const std::span<Tile* const> awake = tiles_.awake();
  stirred_.resize(awake.size());
  std::size_t count = 0;
  for (Tile* tile : awake) {
    stirred_[count] = tile;
    count += static_cast<std::size_t>(tiles_.idle_steps(*tile) <= check_interval / 2) &
             static_cast<std::size_t>(tile->claim != Tile::Claim::under_review);
  }
  stirred_.resize(count);
  std::erase_if(stirred_, [&](Tile* tile) {
    if (tile->claim == Tile::Claim::open) return tile->phases[0].empty();
    reviews_.push_back({tile->position});
    tile->claim = Tile::Claim::under_review;
    return true;
  });
  cost_ += cost_of_stirred_tile * static_cast<double>(awake.size());
  const Lifter::Moment moment(lifter_);
  std::erase_if(escorted_, [&](ShipId id) {
    if (lifter_.lift(fleet_.ship(id), now())) return false;
    fleet_.discharge(id);
    return true;
  });
  for (Tile* tile : stirred_) examine(*tile);
  for (const Ship& ship : sighted_)
    escorted_.push_back(fleet_.enlist(ship, now() + (settings_.eager ? 0 : time_to_leave)));
  cost_ += cost_of_sighting * static_cast<double>(sighted_.size());
  sighted_.clear();
}

void ShipsAndTiles::examine(Tile& tile) {
  if (!tile.phases[0].empty()) {
    // A claim outlasts its tile, which is dropped when it stays empty.
    if (claims_.contains(tile.position)) {
      tile.claim = Tile::Claim::under_review;
      return;
    }
    if (!lifter_.lift_all_in(tile, now(), sighted_)) return claim(tile.position, &tile);
  }
  // What looks like a ship may be part of an oscillator, and so never wake its tile.
  tiles_.schedule(tile);
}

void ShipsAndTiles::claim(Cell position, Tile* tile) {
  if (!claims_.insert(position).second) return;
  cost_ += cost_of_claim;
  fleet_.add_obstacle(position, now());
  const bool rests = tile != nullptr && tile->is_asleep() && !tile->phases[0].empty();
  if (!rests) reviews_.push_back({position});
  if (tile != nullptr) tile->claim = rests ? Tile::Claim::resting : Tile::Claim::under_review;
}

// A claim goes only when it has been needless twice running, since circuitry soon wants it again.
void ShipsAndTiles::review_claims() {
  std::erase_if(reviews_, [&](Review& review) {
    Tile* tile = tiles_.tiles().find(review.position);
    if (tile != nullptr && tile->is_asleep() && !tile->phases[0].empty()) {
      tile->claim = Tile::Claim::resting;
      return true;
    }
    const bool is_needless = tile == nullptr || lifter_.holds_only_ships(*tile);
    if (!std::exchange(review.was_needless, is_needless) || !is_needless) return false;
    claims_.erase(review.position);
    fleet_.remove_obstacle(review.position);
    if (tile == nullptr) return true;
    tile->claim = Tile::Claim::open;
    if (!tile->phases[0].empty()) tiles_.schedule(*tile);
    return true;
  });
  next_review_ = now() + (settings_.eager ? check_interval : review_interval);
}

void ShipsAndTiles::judge() {
  // Enough to outweigh the cost of starting again.
  const double enough = 20'000 + cost_of_claim * static_cast<double>(claims_.size());
  if (cost_ < enough || settings_.eager) return;
  pays_ = saving_ >= cost_;
  cost_ = saving_ = 0;
}

void ShipsAndTiles::attend_to_ships() {
  const std::int64_t end = now() + check_interval;
  std::erase_if(escorted_, [&](ShipId id) {
    if (!fleet_.will_meet(id, now(), end)) return false;
    give_up(id);
    return true;
  });
  for (Tracker::Event event; (event = fleet_.next_event()).time < end;) {
    const bool meets = fleet_.will_meet(event.id, now(), end);
    if (!meets && !fleet_.must_land(event.id, end)) continue;
    make_room_for(fleet_.ship(event.id));
    write(fleet_.ship(event.id), true);
    fleet_.land(event.id, now(), now() + (settings_.eager ? 0 : time_to_arrive));
    if (meets) {
      give_up(event.id);
    } else {
      escorted_.push_back(event.id);
    }
  }
  const std::int64_t clear_until = settings_.eager ? end : now() + shortest_flight;
  std::erase_if(escorted_, [&](ShipId id) {
    if (!fleet_.take_off(id, now(), clear_until)) return false;
    write(fleet_.ship(id), false);
    cost_ += cost_of_flight;
    return true;
  });
}

void ShipsAndTiles::give_up(ShipId escorted) {
  const Ship ship = fleet_.ship(escorted);
  fleet_.discharge(escorted);
  for_each_piece<tile_side>(ship, now(), [&](const Piece& piece) {
    claim(piece.square, tiles_.tiles().find(piece.square));
  });
}

void ShipsAndTiles::make_room_for(const Ship& ship) {
  for_each_piece<tile_side>(ship, now(), [&](const Piece& piece) { tiles_.obtain(piece.square); });
}

void ShipsAndTiles::write(const Ship& ship, bool alive) {
  const ShipShape& shape = ship.shape_at(now());
  std::array<std::uint16_t, 8> rows{};
  for (int y = 0; y < shape.height; ++y) rows[y] = shape.row(y);
  tiles_.change_cells(ship.corner_at(now()), std::span(rows).first(shape.height), alive);
}

void ShipsAndTiles::expect_edit(Cell cell) {
  if (next_check_ != now() + check_interval) {
    next_check_ = now();
    check();
  }
  const Cell position = tile_holding(cell, 0);
  if (claims_.contains(position)) return;
  claim(position, tiles_.tiles().find(position));
  next_check_ = now();  // In case the ships that must land do not fit.
  attend_to_ships();
  next_check_ = now() + check_interval;
}

void ShipsAndTiles::land_all() {
  fleet_.for_each_flying([&](const Ship& ship) { make_room_for(ship); });
  fleet_.for_each_flying([&](const Ship& ship) { write(ship, true); });
  tiles_.set_memory_aside(0);
}

}  // namespace swarlife::inline flight
