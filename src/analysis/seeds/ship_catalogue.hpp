#pragma once

// The ships that a thread knows by sight: the standard ones, and any that its seeds have shown it.
// Knowing a ship changes how soon it becomes a record, and never what becomes of the seed.

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "analysis/seeds/plots.hpp"
#include "analysis/separator.hpp"
#include "ships/contact.hpp"

namespace swarlife::inline analysis {

/// A ship in one heading, or several that fly together. Places are from the corner of phase 0.
struct ShipForm {
  struct Row {
    std::uint64_t cells = 0;
    std::uint64_t near = 0;  // Those and all within contact_reach.
  };

  struct Phase {
    CellBox box;  // Of `near`.
    std::vector<Row> rows;
    CellRows cells;
    mutable std::vector<PlacedShape> objects{};  // Separated when first needed.
  };

  std::vector<Phase> phases;
  Path path;
  std::optional<ShipKind> standard;
};

/// A form that is in phase 0 at `place` in generation `time`.
struct Flight {
  const ShipForm* form = nullptr;
  Cell place;
  std::int64_t time = 0;
};

class ShipCatalogue {
 public:
  explicit ShipCatalogue(const RowStepper& stepper);

  /// Adds the flights that start in these bands and have no other cell within reach. Unless
  /// `thorough`, only where so few bands are active that a ship may be all there is.
  void spot(const Plot& plot, const Bands& part, std::int64_t generation, bool thorough,
            std::vector<Flight>& flights) const;

  /// The flight of objects of one velocity, unless they are too large or slow to be worth a record.
  /// It lasts until tidy().
  std::optional<Flight> learn(std::span<const PlacedShape> objects, std::int64_t generation);

  /// Forgets the forms for which there was no room. None of them may be in flight.
  void tidy() { guests_.clear(); }

  /// Forgets all but the standard ships. Likewise.
  void forget();

 private:
  /// A phase by its first cell, and the next with the same key.
  struct Sighting {
    const ShipForm* form;
    int phase;
    int first_column;
    std::uint16_t next;
  };

  [[nodiscard]] std::optional<ShipForm> form_of(CellRows cells, std::int64_t period,
                                                Cell move) const;
  void add_sightings(const ShipForm& form);
  void spot_at(const Plot& plot, int x, int y, std::int64_t generation,
               std::vector<Flight>& flights) const;

  const RowStepper& stepper_;
  std::size_t standard_forms_ = 0;
  std::deque<ShipForm> forms_;
  std::deque<ShipForm> guests_;
  std::vector<Sighting> sightings_;  // From 1.
  std::array<std::uint16_t, 1 << 12> first_sighting_{};
};

}  // namespace swarlife::inline analysis
