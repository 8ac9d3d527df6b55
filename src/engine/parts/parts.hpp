#pragma once

// The oscillators and ships of a pattern, in any rule on the unbounded plane. To HashLife a square
// with two periods in it has their product of states; here each part has its own.
//
// The proof has three steps. The pattern is watched for a while, and the cells that it occupies
// fall into groups too far apart to affect each other. Each group is run alone until it repeats.
// Those that do become the records of a Tracker, and the others are the *rest*.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/parts/part_runner.hpp"
#include "ships/tracker.hpp"

namespace swarlife {

class Parts {
 public:
  /// Asked now and then, with the share of the cells whose part is known. False gives up.
  using Patience = std::function<bool(double share_known)>;

  /// With a watch of 0, all cells are one part. A part whose period is longer than the watch is
  /// found only if it stays in one piece. The proof fails if more than `most_left` of the occupied
  /// cells are rest. Throws Error and Stopped as the engines do.
  static std::optional<Parts> prove(const Pattern& cells, const BigInt& generation,
                                    const EngineSettings& settings, const Watchfulness& watches_on,
                                    const Patience& patience, double most_left = 0);

  /// That of the proof. The tracker counts from it.
  [[nodiscard]] const BigInt& generation() const { return generation_; }
  [[nodiscard]] std::int64_t watched() const { return watched_; }

  /// The last generation that is sure; none if there is no rest, and the parts never meet.
  [[nodiscard]] const std::optional<BigInt>& horizon() const { return horizon_; }

  /// For any generation from that of the proof to the horizon.
  [[nodiscard]] Pattern at(const BigInt& generation);

  /// As it was at the proof.
  [[nodiscard]] Pattern rest() const { return rest_.translated(box_.x, box_.y); }

  /// Some parts at any generation before they meet each other.
  [[nodiscard]] Pattern cells_of(std::span<const Tracker::Id> ids, const BigInt& generation);

  /// It has a record for each part, with ids from 0, and placed() says where its boxes lie.
  [[nodiscard]] Tracker& tracker() { return tracker_; }
  [[nodiscard]] Box placed(const CellBox& box) const {
    return translated(to_box(box), box_.x, box_.y);
  }

 private:
  Parts(const EngineSettings& settings, BigInt generation, Box box);

  bool find_whole(const Pattern& cells, const Patience& patience);
  bool find_groups(const Pattern& cells, const Watchfulness& watches_on, const Patience& patience,
                   double most_left);
  bool stay_apart(std::size_t groups, Envelope& envelope);
  std::int64_t track(std::int64_t watched_in_place);
  Pattern moved_on(const Pattern& cells, const Cycle& cycle, const BigInt& generation);

  PartRunner runner_;
  std::int64_t range_;
  BigInt generation_;
  Box box_;  // Parts are placed from its corner.
  std::int64_t watched_ = 0;
  std::vector<Part> parts_;
  Pattern rest_;
  std::optional<Cycle> cycle_of_whole_;  // Where there was no watch. All cells are then the rest.
  Tracker tracker_;
  std::optional<BigInt> horizon_;
};

}  // namespace swarlife
