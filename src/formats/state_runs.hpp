#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "formats/reading.hpp"
#include "formats/runs.hpp"

namespace swarlife {

/// A RunBuilder for each bit of the states that a file's rule allows.
class StateRunBuilder {
 public:
  explicit StateRunBuilder(Reading& reading);

  /// Takes the cells in state 1.
  RunBuilder& lowest() { return layers_.front(); }

  void keep_rows(std::int64_t first, std::int64_t end);

  /// Throws Error on a state that the rule lacks.
  void add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state);

  /// Cell (0, 0) lands on (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  const Reading& reading_;
  std::deque<RunBuilder> layers_;
};

/// Visits each longest run of cells in one state above 0, in reading order. Offsets count from the
/// corner of `box`, which holds them all and is under 2^58 across.
void for_each_state_run(
    const Pattern& pattern, const Box& box,
    const std::function<void(Cell first, std::int64_t length, int state)>& visit);

}  // namespace swarlife
