#pragma once

// The cells as tiles of one size, with no tree above them. It is QuickLife's idea with HashLife's
// results: each 2x2 of tiles is a node, its result is a tile of the next step, and only those are
// looked up that hold a tile which differs from two steps before.
//
// A result lies half a tile to the south-east of its node, so there are two sets of tiles. The
// second is made from tiles of the first and their neighbours to the east and south, and the first
// from the second and their neighbours to the west and north.

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/hash/placed_node.hpp"
#include "engine/hash/squares.hpp"
#include "pattern/position_hash.hpp"

namespace swarlife {

class FlatGrid {
 public:
  /// With its share of the index and of the lists, at the moment when they double.
  static constexpr std::uint64_t bytes_per_site = 320;

  /// Itself, and the places to which two steps can bring its cells.
  static constexpr std::size_t sites_for_a_lone_tile = 9;

  /// The root may be so many levels above the tiles.
  static constexpr int greatest_height = 40;

  /// Its nodes are of that level. It takes as many pairs of steps as fit in `ticks`, or at least
  /// 2^35. The store must have room for padding.
  FlatGrid(Store& store, const PlacedNode& root, const Anchor& anchor, int level, double ticks);

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] std::size_t sites() const { return sites_.size(); }

  /// At the latest. The number is even, and not below steps().
  void end_after(std::int64_t steps) { last_step_ = std::min(steps, last_step_); }

  /// The look-ups that the step under way still needs; 0 at the end.
  [[nodiscard]] std::size_t due() const { return steps_ < last_step_ ? due_end_ - due_next_ : 0; }

  /// Of the next ones that are due.
  void put_keys(std::span<Quad> keys) const {
    const Site* const sites = sites_.data();
    const Index* due = due_.data() + due_next_;
    const auto set = static_cast<std::size_t>(steps_ & 1);
    for (Quad& key : keys) {
      const Site& site = sites[*due++];
      const auto beside = [&](int way) { return sites[site.links[set][way]].tiles[set]; };
      store_quad(set == 0 ? QuadVector{site.tiles[0], beside(0), beside(1), beside(2)}
                          : QuadVector{beside(2), beside(1), beside(0), site.tiles[1]},
                 &key);
    }
  }

  /// Of those keys. The last of a step's results start the next step.
  void take_results(std::span<const NodeId> results) {
    Site* const sites = sites_.data();
    std::uint8_t* const is_listed = is_listed_.data();
    const Index* due = due_.data() + due_next_;
    Index* changed = changed_.data() + changes_;
    const auto set = static_cast<std::size_t>(~steps_ & 1);
    // The first step has nothing to compare with.
    const std::size_t is_first = steps_ == 0 ? 1 : 0;
    for (const NodeId result : results) {
      const Index site = *changed = *due++;
      is_listed[site] = 0;
      changed += (std::exchange(sites[site].tiles[set], result) != result ? 1 : 0) | is_first;
    }
    changes_ = static_cast<std::size_t>(changed - changed_.data());
    due_next_ += results.size();
    if (due_next_ == due_end_) start_step();
  }

  /// The cells after steps(), unless the store has no room for them.
  [[nodiscard]] std::optional<PlacedNode> joined(Store& store) const;

 private:
  /// Site 0 stays empty, and stands for those that do not exist.
  using Index = std::uint32_t;

  struct Site {
    std::array<NodeId, 2> tiles{};
    /// East, south and south-east; then west, north and north-west.
    std::array<std::array<Index, 3>, 2> links{};
  };

  Index add_site(Cell position);
  void add_neighbours(Index site, std::size_t side);
  void start_step();

  int tile_level_;
  Anchor origin_;  // Of position (0, 0), which is far to the north-west of any site.
  std::vector<Site> sites_{1};
  std::vector<Cell> positions_{1};
  std::vector<std::uint8_t> is_listed_{0};
  tsl::robin_map<Cell, Index, PositionHash> index_;
  std::vector<Index> due_;
  std::vector<Index> changed_;
  std::size_t due_next_ = 0;
  std::size_t due_end_ = 0;
  std::size_t changes_ = 0;
  std::int64_t steps_ = -1;
  std::int64_t last_step_;
};

/// How many tiles lie `height` levels below the root; or a number above `most`.
std::size_t count_tiles(const Store& store, NodeId root, int height, std::size_t most);

}  // namespace swarlife
