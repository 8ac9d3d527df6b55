#pragma once

// A pattern that is nothing but oscillators and ships, in any rule on the unbounded plane. To
// HashLife a square with two periods in it has their product of states; here each part has its own.
//
// The proof has three steps. The pattern is watched for a while, and the cells that it occupies
// fall into groups too far apart to affect each other. Each group is run alone until it repeats.
// Their courses then say when two could first meet.

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "engine/parts/course.hpp"

namespace swarlife {

class Parts {
 public:
  /// Asked now and then, with the share of the cells whose part is known. False gives up.
  using Patience = std::function<bool(double share_known)>;

  /// Watches the cells for an even number of generations. A part with a longer period is found only
  /// if it stays in one piece. Throws Error and Stopped as the engines do.
  static std::optional<Parts> prove(const Pattern& cells, const BigInt& generation,
                                    const EngineSettings& settings, std::int64_t watched,
                                    const Patience& patience);

  /// The last generation that is sure; none if the parts never meet.
  [[nodiscard]] const std::optional<BigInt>& horizon() const { return horizon_; }

  /// For any generation from that of the proof to the horizon.
  [[nodiscard]] Pattern at(const BigInt& generation);

 private:
  struct Part {
    Pattern cells;
    Course course;
  };

  Parts(const EngineSettings& settings, BigInt generation, Box box);

  std::vector<CellState> watch(const Pattern& cells, std::int64_t generations,
                               const Patience& patience);
  std::optional<Course> course_of(const Pattern& cells, const CellBox& watched_box,
                                  const std::function<bool()>& goes_on);
  void advance_probe(std::int64_t generations);

  std::unique_ptr<Engine> probe_;
  BigInt generation_;
  Box box_;  // Parts are placed from its corner.
  std::vector<Part> parts_;
  std::optional<BigInt> horizon_;
};

}  // namespace swarlife
