#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pattern/position_hash.hpp"
#include "pattern/row_joiner.hpp"
#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// Builds a pattern from blocks that arrive row by row, left to right, with no second copy. A
/// square that was met lately is shared, so later work on a machine's wires and tapes is done only
/// once.
class RowBuilder {
 public:
  void reserve(std::size_t blocks);

  /// `column` and `row` count blocks and are not negative.
  void add(std::int64_t column, std::int64_t row, const Block& block);

  /// As if nothing were shared.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Block (0, 0) gets its top-left cell at (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  struct Recent {
    NodeId id = 0;
    std::uint32_t height = 0;
  };

  /// Its place among the tree's leaves or nodes, whichever are `known`.
  template <class Square>
  NodeId id_for(const Square& square, std::size_t height, const std::vector<Square>& known);
  NodeId node_for(std::size_t height, const Quad& children);

  [[nodiscard]] auto join() {
    return [this](std::size_t height, const Quad& children) { return node_for(height, children); };
  }

  Tree tree_;
  std::uint64_t bytes_ = 0;
  std::vector<Recent> recent_;  // By hash. A newcomer takes the place of whatever is there.
  RowJoiner<NodeId> joiner_;
};

/// Builds a pattern from cells that arrive in any order. Coordinates must fit in 62 bits.
class Canvas {
 public:
  /// Sets the cells (x + i, y) for each bit i of `bits`.
  void set_bits(std::int64_t x, std::int64_t y, std::uint64_t bits);
  void set(Cell cell) { set_bits(cell.x, cell.y, 1); }

  /// 16x16 or 32x32 cells, with their top-left cell anywhere.
  void add(Cell corner, const Block& block);
  void add(Cell corner, const std::array<std::uint32_t, 32>& rows);

  void reserve(std::size_t blocks);

  /// With what finish() will add.
  static constexpr double bytes_per_block = 192;
  [[nodiscard]] std::size_t blocks() const { return leaves_.size(); }

  /// Cell (0, 0) lands on (x, y). It is the last call.
  Pattern finish(const BigInt& x = 0, const BigInt& y = 0);

 private:
  /// The position counts blocks.
  struct PlacedLeaf {
    Cell position;
    NodeId id = 0;
  };

  Block& block_at(Cell position);
  void add_aligned(Cell position, const Block& block);
  NodeId join(std::span<PlacedLeaf> leaves, int height);

  Tree tree_;
  std::vector<PlacedLeaf> leaves_;
  tsl::robin_map<Cell, NodeId, PositionHash> ids_;
  PlacedLeaf last_;
};

}  // namespace swarlife
