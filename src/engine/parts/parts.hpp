#pragma once

// A pattern that is nothing but oscillators and ships, in any rule on the unbounded plane. To
// HashLife a square with two periods in it has their product of states; here each part has its own.
//
// The proof has three steps. The pattern is watched for a while, and the cells that it occupies
// fall into groups too far apart to affect each other. Each group is run alone until it repeats.
// Their paths then say when two could first meet.

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "engine/parts/envelope.hpp"
#include "ships/contact.hpp"

namespace swarlife {

class Parts {
 public:
  /// Asked now and then, with the share of the cells whose part is known. False gives up.
  using Patience = std::function<bool(double share_known)>;

  /// Asked at each even generation of the watch. False ends it; at 0, all cells are one part.
  using Watchfulness = std::function<bool(std::int64_t watched)>;

  /// A part whose period is longer than the watch is found only if it stays in one piece. Throws
  /// Error and Stopped as the engines do.
  static std::optional<Parts> prove(const Pattern& cells, const BigInt& generation,
                                    const EngineSettings& settings, const Watchfulness& watches_on,
                                    const Patience& patience);

  /// The last generation that is sure; none if the parts never meet.
  [[nodiscard]] const std::optional<BigInt>& horizon() const { return horizon_; }

  /// For any generation from that of the proof to the horizon.
  [[nodiscard]] Pattern at(const BigInt& generation);

 private:
  struct Part {
    Pattern cells;
    Path path;
  };

  Parts(const EngineSettings& settings, BigInt generation, Box box);

  bool find_whole(const Pattern& cells, const Patience& patience);
  bool find_groups(const Pattern& cells, const Watchfulness& watches_on, const Patience& patience);
  std::int64_t watch(const Pattern& cells, const Watchfulness& watches_on, Envelope& envelope);
  bool stay_apart(std::size_t groups, std::int64_t watched, Envelope& envelope);
  std::optional<Path> path_of(const Pattern& cells, const CellBox& watched_box, int stride,
                              const std::function<bool()>& goes_on);
  void advance_probe(std::int64_t generations);

  std::unique_ptr<Engine> probe_;
  std::int64_t distance_;  // Cells further apart cannot affect each other.
  BigInt generation_;
  Box box_;  // Parts are placed from its corner.
  std::vector<Part> parts_;
  std::optional<BigInt> horizon_;
};

}  // namespace swarlife
