#pragma once

// One soup, from its first generation to its end, in a plot of a tank.

#include <array>
#include <cstdint>
#include <vector>

#include "search/fleet.hpp"
#include "search/sieve.hpp"
#include "search/soup.hpp"

namespace swarlife {

/// What the soups of one thread share.
struct SoupTools {
  explicit SoupTools(const Rule& rule);

  Separator separator;
  SoupTally tally;
  Hangar hangar;
  Sieve sieve;
};

/// Counts, never times, so that a soup's fate is the same on every machine.
struct CultureLimits {
  std::int64_t generations;  // Of stepping. Time in which only ships move is free.
  std::int64_t bands;        // That stir at once.
  std::int64_t total_bands;  // Summed over the inspections.
  std::size_t ships;
};

class Culture {
 public:
  enum class State : std::uint8_t {
    vacant,
    running,
    settled,   // For good: objects() has what is left.
    astray,    // Over the fence, or too old, or with too many ships.
    exploded,  // Too much of it stirs.
  };

  Culture(SoupTools& tools, const Tank& tank, Plot& plot, const CultureLimits& limits);

  /// The tank's clock is at an inspection.
  void start(const SoupCells& soup, std::uint64_t index, std::int64_t clock);

  /// When, by the tank's clock, mind_ships() is next needed.
  [[nodiscard]] std::int64_t due() const { return due_; }
  void mind_ships(std::int64_t clock);

  /// Every inspection_interval generations, after Tank::list_stirs().
  void inspect(std::int64_t clock);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] std::uint64_t index() const { return index_; }
  [[nodiscard]] std::int64_t generation() const { return generation_; }
  [[nodiscard]] std::int64_t total_bands() const { return total_bands_; }
  [[nodiscard]] std::vector<KindId>& objects() { return objects_; }

  /// With the ships.
  [[nodiscard]] CellRows cells();

  void vacate();

 private:
  State inspect_sleeping();
  State inspect_stirring();
  bool lift_strangers(const Stir& stir);
  bool has_cycled(std::uint32_t signature);
  void go_on(State state, std::int64_t clock);

  SoupTools& tools_;
  const Tank& tank_;
  Plot& plot_;
  CultureLimits limits_;
  SoupFleet fleet_;
  State state_ = State::vacant;
  std::uint64_t index_ = 0;
  std::int64_t generation_ = 0;
  std::int64_t clock_ = 0;  // What the tank's clock showed at that generation.
  std::int64_t due_ = no_contact;
  std::int64_t inspections_ = 0;
  std::int64_t total_bands_ = 0;
  std::int64_t next_sifting_ = 0;               // In inspections; put off after each failure.
  std::array<std::uint32_t, 32> signatures_{};  // Of the latest inspections.
  std::vector<Flight> flights_;
  std::vector<Stir> touched_;
  std::vector<KindId> objects_;
};

}  // namespace swarlife
