#pragma once

#include <cstddef>
#include <span>

#include "engine/estimate.hpp"

namespace swarlife {

/// During a trial the engine that gave up the cells keeps what it has learned.
enum class Stay : bool { for_good, on_trial };

/// All that the chooser can see and do. Engines are known by number.
class Track {
 public:
  Track() = default;
  Track(const Track&) = delete;
  Track& operator=(const Track&) = delete;
  virtual ~Track() = default;

  /// In seconds, from any start.
  virtual double now() = 0;

  /// Of the engine that holds the cells.
  virtual double population() = 0;
  virtual double bytes() = 0;

  /// Looks at the cells, and fills in each engine's estimate for calls of `step` generations.
  /// Returns the population. Without the memory for a look, the estimates stay as they are.
  virtual double survey(double step, std::span<Estimate> estimates) = 0;

  /// Returns false if the engine refuses the cells. They then stay where they were.
  virtual bool hand_over(std::size_t engine, Stay stay) = 0;

  /// The engine that gave the cells to another on trial will not get them back.
  virtual void retire(std::size_t engine) = 0;
};

}  // namespace swarlife
