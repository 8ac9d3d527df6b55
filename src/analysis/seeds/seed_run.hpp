#pragma once

// One small pattern, from its first generation to its end, in a plot. Outside this class,
// positions are the pattern's own.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/forecast.hpp"
#include "analysis/lifespan.hpp"
#include "analysis/seeds/ash_sorter.hpp"
#include "analysis/seeds/lifted_ships.hpp"

namespace swarlife::inline analysis {

/// What the runs in one set of plots share.
struct SeedTools {
  SeedTools(const PreparedRule& rule, Separator& its_separator, Plots::Size size)
      : separator(its_separator),
        plots(rule, size),
        ships(separator.stepper()),
        sorter(separator) {}

  Separator& separator;
  Plots plots;
  ShipCatalogue ships;
  AshSorter sorter;
};

/// Counts, never times, so that a seed's fate is the same on every machine.
struct SeedLimits {
  std::int64_t generations;  // Of stepping. Time in which only ships move is free.
  std::int64_t bands;        // That are active at once.
  std::int64_t total_bands;  // Summed over the inspections.
  std::size_t ships;
  std::int64_t cells;  // In the plot. They are counted only now and then.
  bool keeps_growth;   // Whether a seed that grows goes on once something has reached the fence.
};

class SeedRun {
 public:
  enum class State : std::uint8_t {
    vacant,
    running,
    settled,   // For good: objects() has what is left.
    astray,    // Over the fence, or too old, or with too many ships or cells.
    exploded,  // Too much of it is active.
  };

  /// No seed is wider or higher. That leaves it as much room again on every side.
  static constexpr std::int64_t longest_side = 400;

  SeedRun(SeedTools& tools, Plot& plot, const SeedLimits& limits);

  /// The cells are of an even generation, and the plots' clock is at an inspection.
  void start(const CellRows& cells, std::int64_t clock);

  /// When, by the plots' clock, mind_ships() is next needed.
  [[nodiscard]] std::int64_t due() const { return due_; }
  void mind_ships(std::int64_t clock);

  /// Every inspection_interval generations, after Plots::list_active().
  void inspect(std::int64_t clock);

  /// Keeps the present generation for lifespan().
  void take_snapshot(std::int64_t clock);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] std::int64_t generation() const { return generation_; }
  [[nodiscard]] std::int64_t active_bands() const { return active_bands_; }
  [[nodiscard]] std::int64_t total_bands() const { return total_bands_; }

  /// The cells in the plot when they were last counted.
  [[nodiscard]] std::int64_t counted_cells() const { return counted_cells_; }

  /// As they lie in generation().
  [[nodiscard]] std::vector<PlacedShape>& objects() { return objects_; }

  /// With the ships.
  [[nodiscard]] CellRows cells() const;

  /// Of a run that has settled into the objects of `forecast`. None if the snapshots that are left
  /// are all too late to tell.
  [[nodiscard]] std::optional<Lifespan> lifespan(const Forecast& forecast) const;

  void vacate();

 private:
  struct Snapshot {
    std::int64_t generation = 0;
    PlotCopy plot;
    std::vector<Flight> flights;
  };

  State inspect_sleeping();
  State inspect_active();
  std::int64_t count_cells();
  bool has_too_many_cells();
  bool lift_strangers(const Bands& part);
  bool has_cycled(std::uint32_t signature);
  void go_on(State state, std::int64_t clock);
  [[nodiscard]] CellRows with_ships(CellRows cells, std::span<const Flight> flights,
                                    std::int64_t generation) const;

  SeedTools& tools_;
  Plot& plot_;
  SeedLimits limits_;
  LiftedShips ships_;
  State state_ = State::vacant;
  Cell origin_;  // Where the pattern's (0, 0) lies in the plot.
  std::int64_t generation_ = 0;
  std::int64_t clock_ = 0;  // What the plots' clock showed at that generation.
  std::int64_t due_ = no_contact;
  std::int64_t inspections_ = 0;
  std::int64_t active_bands_ = 0;
  std::int64_t total_bands_ = 0;
  std::int64_t counted_cells_ = 0;
  std::int64_t bands_when_counted_ = 0;
  std::int64_t next_sorting_ = 0;               // In inspections; put off after each failure.
  std::array<std::uint32_t, 32> signatures_{};  // Of the latest inspections.
  std::vector<Flight> flights_;
  std::vector<Bands> touched_;
  PlotCopy counted_;
  std::vector<PlacedShape> objects_;
  std::vector<Snapshot> snapshots_;  // A ring, which keeps its storage from one seed to the next.
  std::size_t snapshots_taken_ = 0;
};

}  // namespace swarlife::inline analysis
