#pragma once

// A good circuit takes 3 to 50 ms to find, which is longer than most runs last. So a rule starts on
// a draft, and gets its good circuit once the draft has run for about that long.

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "kernel/kernel.hpp"
#include "kernel/program.hpp"

namespace swarlife {

/// What the layouts of one rule share, so that they get their good circuits at the same time.
struct Tuning {
  std::atomic<std::int64_t> strips_on_drafts{0};
  std::atomic<double> seconds{0};
  std::mutex mutex;
  std::vector<std::pair<Table, Circuit>> circuits;  // Under the mutex.
};

/// The programs of one rule in one layout. Any number of threads may run them.
class RulePrograms {
 public:
  /// The tables are those for even and for odd generations.
  RulePrograms(const std::array<Table, 2>& tables, std::vector<CodeTarget> targets,
               std::shared_ptr<Tuning> tuning, bool tuned_at_once);

  /// The programs with which to run so many strips. The caller that passes the mark makes the good
  /// ones, and the others go on with the drafts meanwhile.
  Programs programs_for(std::int64_t strips) noexcept;

 private:
  using Owned = std::array<std::shared_ptr<const Program>, 2>;

  template <class MakeCircuit>
  [[nodiscard]] Owned compiled(std::span<const CodeTarget> targets, MakeCircuit make_circuit) const;
  void tune();

  std::array<Table, 2> tables_;
  std::vector<CodeTarget> targets_;
  std::shared_ptr<Tuning> tuning_;
  Owned drafts_;
  Owned tuned_;
  std::int64_t strips_that_repay_ = 0;
  std::atomic<bool> is_claimed_{false};
  std::atomic<bool> is_tuned_{false};
};

}  // namespace swarlife
