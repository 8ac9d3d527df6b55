#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/engine.hpp"
#include "engine/hash/stored_square.hpp"
#include "pattern/access.hpp"

namespace swarlife {

/// How much of the cells is needed. Splitting states into layers is most of the time of a copy.
enum class Detail : std::uint8_t { live_cells, states };

/// All that the hash engine knows of a rule: what the 256 bits of a leaf mean. It takes a leaf for
/// 16x16 points, across which a signal moves one point a tick. With two states a point is a cell.
/// With more, a cell is 2^scale points wide, and so a generation is 2^scale ticks.
class LeafRule {
 public:
  LeafRule() = default;
  LeafRule(const LeafRule&) = delete;
  LeafRule& operator=(const LeafRule&) = delete;
  virtual ~LeafRule() = default;

  [[nodiscard]] virtual int scale() const = 0;

  /// Whether odd generations follow another rule than even ones.
  [[nodiscard]] virtual bool alternates() const = 0;

  /// For whole generations, of 0 to 8 ticks in all. Threads call this at once.
  virtual void step_centres(std::span<CentreJob> jobs, int ticks, int parity) const = 0;

  /// Positions of packed trees are in points.
  [[nodiscard]] virtual PlacedTree packed(const Pattern& pattern) const = 0;
  [[nodiscard]] virtual Pattern unpacked(Tree tree, const BigInt& x, const BigInt& y,
                                         Detail detail) const = 0;

  /// Stores each block of a pattern, in reading order. Corners count cells from (x, y).
  using PackedVisit = std::function<void(Cell corner, NodeId square)>;
  virtual void pack_blocks(const Pattern& pattern, const BigInt& x, const BigInt& y, Store& store,
                           const PackedVisit& visit) const = 0;

  /// As unpacked(), with no copy.
  [[nodiscard]] virtual Pattern view_of(const StoredSquare& square, const BigInt& x,
                                        const BigInt& y) const = 0;
};

std::unique_ptr<Engine> make_hash_engine_with(const EngineSettings& settings,
                                              std::unique_ptr<const LeafRule> leaves);

}  // namespace swarlife
