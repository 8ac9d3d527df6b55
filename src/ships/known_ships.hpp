#pragma once

#include <cstdint>
#include <optional>

#include "ships/ship.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// The kinds of ship that fly in a rule just as they do in Life. The rule's grid is ignored.
class KnownShips {
 public:
  /// Takes microseconds.
  explicit KnownShips(const Rule& rule);

  [[nodiscard]] bool any() const { return kinds_ != 0; }
  [[nodiscard]] bool has(ShipKind kind) const { return (kinds_ >> kind & 1) != 0; }

  /// The ship, if 8x8 cells hold one and nothing else. Bit 8y + x of `cells` is the cell (x, y)
  /// from `corner`, at `generation`. What lies beyond them is for the caller to check.
  [[nodiscard]] std::optional<Ship> recognise(std::uint64_t cells, Cell corner,
                                              std::int64_t generation) const;

 private:
  std::uint16_t kinds_ = 0;
};

}  // namespace swarlife
