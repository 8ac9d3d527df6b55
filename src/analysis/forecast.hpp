#pragma once

// A pattern that has sent out ships never repeats as a whole, but its objects do. If they also
// never meet, then every generation follows from them without being run.

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/separator.hpp"
#include "ships/tracker.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

/// Where the object goes, if it lies as placed at time 0.
Path path_of(const PlacedShape& object);

ObjectCounts counts_of(const std::vector<PlacedShape>& objects);

/// Objects that each run alone. They lie as placed at time 0, and a negative time continues their
/// cycles backwards.
class Forecast {
 public:
  Forecast(const RowStepper& stepper, std::vector<PlacedShape> objects);

  [[nodiscard]] const RowStepper& stepper() const { return *stepper_; }
  [[nodiscard]] const std::vector<PlacedShape>& objects() const { return objects_; }

  [[nodiscard]] std::int64_t population_at(std::int64_t time) const;
  [[nodiscard]] CellRows cells_at(std::int64_t time) const;

  /// The objects as records. Those of one velocity are taken to keep apart.
  [[nodiscard]] Tracker tracker() const;
  [[nodiscard]] Spell meetings(Spell within) const { return tracker().meetings(within); }

  /// After this many generations all the objects have their shapes again; or the fixed ones do.
  [[nodiscard]] BigInt common_period() const;
  [[nodiscard]] std::optional<BigInt> fixed_period() const;

  /// If all objects have one velocity: how the whole repeats, with its least period.
  [[nodiscard]] std::optional<Motion> common_motion() const;

 private:
  /// All the objects that have one cycle.
  struct Cohort {
    Cycle cycle;
    std::vector<std::int64_t> populations;
  };

  const RowStepper* stepper_;
  std::vector<PlacedShape> objects_;
  std::vector<Cohort> cohorts_;
};

/// The cells as objects that run alone, except where Forecast::meetings() says. None if they do
/// not all return within `patience` generations. Neighbours are watched for `window` at first.
std::optional<Forecast> forecast_of(Separator& separator, const CellRows& cells, int parity,
                                    std::int64_t window, std::int64_t patience);

}  // namespace swarlife::inline analysis
