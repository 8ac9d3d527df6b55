#pragma once

// The population, box and hash of any number of ships, in constant time. Ships of one kind that
// are in step move as one body, so each such group keeps totals of where its ships began. The box
// and the hash are kept only once somebody wants them.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ships/lanes.hpp"

namespace swarlife::inline flight {

class ShipTotals {
 public:
  void add(const Ship& ship, ShipId id);
  void remove(const Ship& ship, ShipId id);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::int64_t population(std::int64_t generation) const;

  /// Each side of each group's box is the first entry of a lane. These are the ship's four.
  static std::array<LaneIndex::Entry, 4> places_of(const Ship& ship, ShipId id);

  /// Takes the places of the ships so far.
  void keep_box(std::vector<LaneIndex::Entry> places) { places_.emplace(std::move(places)); }
  [[nodiscard]] bool keeps_box() const { return places_.has_value(); }
  [[nodiscard]] CellBox bounding_box(std::int64_t generation) const;

  /// The ships so far are then given to add_to_hash().
  void keep_hash() { keeps_hash_ = true; }
  [[nodiscard]] bool keeps_hash() const { return keeps_hash_; }
  void add_to_hash(const Ship& ship);
  [[nodiscard]] std::uint64_t hash(std::int64_t generation) const;

  [[nodiscard]] std::uint64_t bytes() const {
    return places_ ? count_ * 4 * sizeof(LaneIndex::Entry) * 3 / 2 : 0;
  }

 private:
  static constexpr int groups = ship_kinds * ship_period;

  std::size_t count_ = 0;
  std::array<std::int64_t, groups> counts_{};
  std::optional<LaneIndex> places_;
  bool keeps_hash_ = false;
  std::array<std::uint64_t, groups> hashes_{};  // Of one cell at each ship's place.
};

}  // namespace swarlife::inline flight
