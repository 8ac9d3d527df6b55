#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "os/team.hpp"
#include "swarlife/experiments.hpp"

namespace swarlife {

/// A search as a fixed sequence of tasks. Finds takes them a round at a time, runs them side by
/// side, and hands their results on in order.
class Finds::Source {
 public:
  struct Outcome {
    std::uint64_t tried = 0;
    std::vector<Find> finds{};
  };

  /// Each thread gets a share of the memory, and as much again is left for the source.
  Source(const Rule& rule, const UniverseOptions& options);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Replaces the round by about so many more tasks, and returns their number: 0 at the end.
  virtual std::size_t plan_round(std::size_t tasks) = 0;

  /// Runs a task of the round. No two calls at a time have the same worker.
  virtual Outcome run(unsigned worker, std::size_t task) = 0;

  /// The share of all tasks that have been planned.
  [[nodiscard]] virtual double fraction() const = 0;

  [[nodiscard]] unsigned workers() const { return workers_; }
  [[nodiscard]] std::uint64_t own_memory() const { return own_memory_; }

 protected:
  /// For one worker.
  [[nodiscard]] const PreparedRule& prepared() const { return prepared_; }

  /// Throws Error if so many seconds of one thread come to more than a year. `remedy` says what
  /// to lower.
  void require_less_than_a_year(double seconds, std::string_view remedy) const;

 private:
  PreparedRule prepared_;
  unsigned workers_ = 1;
  std::uint64_t own_memory_ = 0;
};

}  // namespace swarlife
