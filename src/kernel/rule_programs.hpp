#pragma once

// A good circuit takes milliseconds to find, which is longer than most runs last. So a rule starts
// on a draft, and gets a fair circuit and later the best, each once it would have paid for itself.

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kernel/kernel.hpp"
#include "kernel/program.hpp"
#include "rule/circuit_synthesis.hpp"

namespace swarlife {

/// What the layouts of one rule share, so that they get their good circuits at the same time.
struct SharedCircuits {
  struct Found {
    Table table;
    CircuitQuality quality;
    Circuit circuit;
  };

  explicit SharedCircuits(std::shared_ptr<Tuning> for_notes) : tuning(std::move(for_notes)) {}

  std::atomic<std::int64_t> strips{0};  // Until the best circuits run.
  std::shared_ptr<Tuning> tuning;
  std::mutex mutex;
  std::vector<Found> circuits;  // Under the mutex.
};

/// The programs of one rule in one layout. Any number of threads may run them.
class RulePrograms {
 public:
  /// The tables are those for even and for odd generations.
  RulePrograms(const std::array<Table, 2>& tables, std::vector<CodeTarget> targets,
               std::shared_ptr<SharedCircuits> shared, bool tuned_at_once);

  /// The programs with which to run so many strips.
  Programs programs_for(std::int64_t strips) noexcept;

 private:
  using Owned = std::array<std::shared_ptr<const Program>, 2>;

  static constexpr std::size_t draft_stage = 0;

  template <class MakeCircuit>
  [[nodiscard]] Owned compiled(std::span<const CodeTarget> targets, MakeCircuit make_circuit) const;
  void tune(std::size_t stage);

  std::array<Table, 2> tables_;
  std::vector<CodeTarget> targets_;
  std::shared_ptr<SharedCircuits> shared_;
  // Threads may still be running the earlier ones.
  std::array<Owned, TuningStages::last + 1> programs_;
  TuningStages stages_;
};

}  // namespace swarlife
