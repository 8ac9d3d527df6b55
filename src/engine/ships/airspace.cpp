#include "engine/ships/airspace.hpp"

#include <algorithm>
#include <utility>

namespace swarlife::inline flight {
namespace {

// In generations. Rarer checks need wider margins, which ships cross in the tiles.
constexpr int check_interval = 16;
constexpr int review_interval = 512;
constexpr int shortest_flight = 128;
constexpr int time_to_arrive = 192;  // From landing until it is inside a claim, as most soon are.

// In visits to a tile.
constexpr double cost_of_check = 4;
constexpr double cost_of_stirred_tile = 0.25;
constexpr double cost_of_escort = 4;
constexpr double cost_of_sighting = 80;
constexpr double cost_of_flight = 80;
constexpr double cost_of_claim = 60;
constexpr double cost_of_generation_aloft = 0.9;  // Were the ship in the tiles.

}  // namespace

Airspace::Airspace(TileGrid& tiles, const KnownShips& known, const EngineSettings& settings,
                   std::span<const Ship> ships)
    : tiles_(tiles),
      settings_(settings),
      lifter_(tiles.tiles(), known),
      fleet_(check_interval - 1) {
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

std::uint64_t Airspace::bytes() const {
  return fleet_.bytes() + claims_.bucket_count() * (sizeof(Cell) + 8) +
         reviews_.capacity() * sizeof(Review);
}

void Airspace::prepare() {
  if (now_ == next_check_) check();
  tiles_.prepare();
}

void Airspace::advance(std::int64_t most) {
  constexpr std::int64_t visits_between_polls = 8192;
  const std::int64_t start = now_;
  const std::int64_t end = now_ + most;
  for (std::int64_t visits = 0; now_ < end && visits < visits_between_polls;) {
    if (now_ == next_check_) {
      if (!pays_ && now_ > start) return;
      check();
      const std::int64_t calm = std::min(fleet_.next_event().time, end) - now_;
      if (calm >= check_interval && tiles_.is_settled()) {
        saving_ += static_cast<double>(calm) * static_cast<double>(fleet_.flying_count());
        next_check_ = now_ += calm / 4 * 4;
        visits += 16;
        continue;
      }
    }
    const std::uint64_t before = tiles_.steps();
    tiles_.advance((std::min(next_check_, end) - now_) / 2);
    const auto steps = static_cast<std::int64_t>(tiles_.steps() - before);
    now_ += 2 * steps;
    visits += steps * static_cast<std::int64_t>(4 + tiles_.scheduled_count());
  }
}

void Airspace::check() {
  if (now_ >= next_review_) review_claims();
  account_for_cells();
  attend_to_ships();
  next_check_ = now_ + check_interval;
  cost_ += cost_of_check + cost_of_escort * static_cast<double>(escorted_.size());
  saving_ += cost_of_generation_aloft * check_interval * static_cast<double>(fleet_.flying_count());
}

void Airspace::account_for_cells() {
  stirred_.clear();
  const std::span<Tile* const> awake = tiles_.awake();
  for (Tile* tile : awake) {
    if (tile->claim == Tile::Claim::resting) {
      tile->claim = Tile::Claim::under_review;
      reviews_.push_back({tile->position});
    } else if (tile->claim == Tile::Claim::open && tiles_.idle_steps(*tile) <= check_interval / 2 &&
               !tile->phases[0].empty()) {
      stirred_.push_back(tile);
    }
  }
  cost_ += cost_of_stirred_tile * static_cast<double>(awake.size());
  const Lifter::Moment moment(lifter_);
  std::erase_if(escorted_, [&](ShipId id) {
    if (lifter_.lift(fleet_.ship(id), now_)) return false;
    fleet_.discharge(id);
    return true;
  });
  for (Tile* tile : stirred_) examine(*tile);
  for (const Ship& ship : sighted_) escorted_.push_back(fleet_.enlist(ship));
  cost_ += cost_of_sighting * static_cast<double>(sighted_.size());
  sighted_.clear();
}

void Airspace::examine(Tile& tile) {
  if (!tile.phases[0].empty()) {
    // A claim outlasts its tile, which is dropped when it stays empty.
    if (claims_.contains(tile.position)) {
      tile.claim = Tile::Claim::under_review;
      return;
    }
    if (!lifter_.lift_all_in(tile, now_, sighted_)) return claim(tile.position, &tile);
  }
  // What looks like a ship may be part of an oscillator, and so never wake its tile.
  tiles_.schedule(tile);
}

void Airspace::claim(Cell position, Tile* tile) {
  if (!claims_.insert(position).second) return;
  cost_ += cost_of_claim;
  fleet_.add_obstacle(position, now_);
  const bool rests = tile != nullptr && tile->is_asleep() && !tile->phases[0].empty();
  if (!rests) reviews_.push_back({position});
  if (tile != nullptr) tile->claim = rests ? Tile::Claim::resting : Tile::Claim::under_review;
}

// A claim goes only when it has been needless twice running, since circuitry soon wants it again.
void Airspace::review_claims() {
  tiles_.set_memory_aside(bytes());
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
  next_review_ = now_ + (settings_.eager ? check_interval : review_interval);
  judge();
}

void Airspace::judge() {
  // Enough to outweigh the cost of starting again.
  const double enough = 20'000 + cost_of_claim * static_cast<double>(claims_.size());
  if (cost_ < enough || settings_.eager) return;
  pays_ = saving_ >= cost_;
  cost_ = saving_ = 0;
}

void Airspace::attend_to_ships() {
  const std::int64_t end = now_ + check_interval;
  std::erase_if(escorted_, [&](ShipId id) {
    if (!fleet_.will_meet(id, now_, end)) return false;
    give_up(id);
    return true;
  });
  for (Fleet::Event event; (event = fleet_.next_event()).time < end;) {
    const bool meets = fleet_.will_meet(event.id, now_, end);
    if (!meets && !fleet_.must_land(event.id, end)) continue;
    make_room_for(fleet_.ship(event.id));
    write(fleet_.ship(event.id), true);
    fleet_.land(event.id, now_, now_ + (settings_.eager ? 0 : time_to_arrive));
    if (meets) {
      give_up(event.id);
    } else {
      escorted_.push_back(event.id);
    }
  }
  const std::int64_t clear_until = settings_.eager ? end : now_ + shortest_flight;
  std::erase_if(escorted_, [&](ShipId id) {
    if (!fleet_.take_off(id, now_, clear_until)) return false;
    write(fleet_.ship(id), false);
    cost_ += cost_of_flight;
    return true;
  });
}

void Airspace::give_up(ShipId escorted) {
  const Ship ship = fleet_.ship(escorted);
  fleet_.discharge(escorted);
  for_each_piece<tile_side>(ship, now_, [&](const Piece& piece) {
    claim(piece.square, tiles_.tiles().find(piece.square));
  });
}

void Airspace::make_room_for(const Ship& ship) {
  for_each_piece<tile_side>(ship, now_, [&](const Piece& piece) { tiles_.obtain(piece.square); });
}

void Airspace::write(const Ship& ship, bool alive) {
  const ShipShape& shape = ship.shape_at(now_);
  std::array<std::uint16_t, 8> rows{};
  for (int y = 0; y < shape.height; ++y) rows[y] = shape.row(y);
  tiles_.change_cells(ship.corner_at(now_), std::span(rows).first(shape.height), alive);
}

void Airspace::expect_edit(Cell cell) {
  if (next_check_ != now_ + check_interval) {
    next_check_ = now_;
    check();
  }
  const Cell position = tile_holding(cell, 0);
  if (claims_.contains(position)) return;
  claim(position, tiles_.tiles().find(position));
  next_check_ = now_;  // In case the ships that must land do not fit.
  attend_to_ships();
  next_check_ = now_ + check_interval;
}

void Airspace::land_all() {
  fleet_.for_each_flying([&](const Ship& ship) { make_room_for(ship); });
  fleet_.for_each_flying([&](const Ship& ship) { write(ship, true); });
  tiles_.set_memory_aside(0);
}

}  // namespace swarlife::inline flight
