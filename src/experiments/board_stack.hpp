#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "experiments/sliced_boards.hpp"
#include "swarlife/arrays.hpp"

namespace swarlife::inline experiments {

/// What is wanted of each board of an array. One of the two spans is empty.
struct StackJob {
  Boards boards;
  std::int64_t count = 0;
  std::int64_t generations = 0;
  std::span<std::uint8_t> cells{};
  std::span<std::int64_t> populations{};
};

/// How an array fills the lanes. Each board is cut into bands of rows, a lane for each, so that a
/// few boards fill them too and a batch stays in the cache.
struct StackPlan {
  int bands = 1;
  CellBox band{};  ///< The longest.
  std::int64_t boards_per_batch = 1;
  std::int64_t batches = 0;
  double bytes = 0;  ///< For each thread.
};

StackPlan plan_stack(const StackJob& job, const SlicedBoards& boards, unsigned threads);

/// One thread's batch of an array.
class BoardStack {
 public:
  BoardStack(const EngineSettings& settings, const StackJob& job, const StackPlan& plan);

  void run(std::int64_t batch);

 private:
  template <class Byte>
  [[nodiscard]] std::vector<std::span<Byte>> bands_of(std::span<Byte> cells, std::int64_t first,
                                                      std::int64_t count) const;
  void record_populations(std::int64_t first, std::int64_t count, std::int64_t generation);

  const Rule& rule_;
  const StackJob& job_;
  const StackPlan& plan_;
  SlicedBoards boards_;
  std::vector<std::uint8_t> scratch_;
  std::vector<std::int64_t> band_rows_;  // Where each band starts, and where the last ends.
  Lanes is_long_;
  Lanes is_first_;
  Lanes is_last_;
  Lanes is_used_;
};

}  // namespace swarlife::inline experiments
