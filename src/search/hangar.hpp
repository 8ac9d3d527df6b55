#pragma once

// The ships that a thread knows by sight: the standard ones, and any that its soups have shown it.
// Knowing a ship changes how soon it becomes a record, and never what becomes of the soup.

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "analysis/separator.hpp"
#include "search/tally.hpp"
#include "search/tank.hpp"
#include "ships/contact.hpp"

namespace swarlife {

/// A ship in one heading, or several that fly together. Places are from the corner of phase 0.
struct Craft {
  struct Row {
    std::uint64_t cells = 0;
    std::uint64_t near = 0;  // Those and all within contact_reach.
  };

  struct Phase {
    CellBox box;  // Of `near`.
    std::vector<Row> rows;
  };

  std::vector<Phase> phases;
  Path path;
  std::vector<KindId> objects;
  std::optional<ShipKind> standard;
};

/// A craft that is in phase 0 at `place` in generation `time`.
struct Flight {
  const Craft* craft = nullptr;
  Cell place;
  std::int64_t time = 0;
};

class Hangar {
 public:
  Hangar(const Rule& rule, Separator& separator, SoupTally& tally);

  /// Adds the flights that start in the stir and have no other cell within reach. Unless
  /// `thorough`, only where so few bands stir that a ship may be all there is.
  void spot(const Plot& plot, const Stir& stir, std::int64_t generation, bool thorough,
            std::vector<Flight>& flights) const;

  /// The flight of objects of one velocity, unless they are too large or slow to be worth a record.
  /// It lasts until tidy().
  std::optional<Flight> learn(std::span<const PlacedShape> objects, std::int64_t generation);

  /// Forgets the crafts for which there was no room. None of them may be in flight.
  void tidy() { guests_.clear(); }

 private:
  /// A phase by its first cell, and the next with the same key.
  struct Sighting {
    const Craft* craft;
    int phase;
    int first_column;
    std::uint16_t next;
  };

  [[nodiscard]] std::optional<Craft> craft_of(CellRows cells, std::int64_t period, Cell move) const;
  void remember(Craft craft);
  void spot_at(const Plot& plot, int x, int y, std::int64_t generation,
               std::vector<Flight>& flights) const;

  const RowStepper& stepper_;
  SoupTally& tally_;
  std::deque<Craft> crafts_;
  std::deque<Craft> guests_;
  std::vector<Sighting> sightings_;  // From 1.
  std::array<std::uint16_t, 1 << 12> first_sighting_{};
};

}  // namespace swarlife
