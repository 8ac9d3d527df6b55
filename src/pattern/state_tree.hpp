#pragma once

// A pattern with a byte for each cell: how engines, formats and pictures get states into and out
// of a Pattern, which itself keeps a two-state tree for each bit. All of it works on two-state
// patterns too. What comes out of here has no marks; Pattern::under() gives them their meaning.

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// 16x16 cells. The cell (x, y) is at 16 * y + x.
using StateBlock = std::array<std::uint8_t, std::size_t{block_side} * block_side>;

/// One bit of each state.
Block bit_of(const StateBlock& block, int bit);

/// As Tree, and placed: its top-left cell is (x, y). Subtrees may be shared.
struct StateTree {
  std::vector<StateBlock> leaves{StateBlock{}};
  std::vector<Quad> nodes{Quad{}};
  NodeId root = 0;
  int level = block_level;
  BigInt x{};
  BigInt y{};

  /// As in Tree, an empty square is not added and gets 0.
  NodeId add_leaf(const StateBlock& block);
  NodeId add_node(const Quad& children);

  [[nodiscard]] std::uint64_t bytes() const {
    return leaves.size() * sizeof(StateBlock) + nodes.size() * sizeof(Quad);
  }
};

/// All cells that are not 0, in a square that keeps the pattern's subtrees shared.
StateTree state_tree_of(const Pattern& pattern);

/// The square of side 2^level whose top-left cell is (x, y).
StateTree state_tree_of(const Pattern& pattern, const BigInt& x, const BigInt& y, int level);

Pattern pattern_of(const StateTree& tree);

/// Visits the non-empty blocks in Z order, with their offsets from (x, y), which are multiples of
/// 16. The offsets of all cells must fit in 61 bits.
void for_each_state_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                          const std::function<void(Cell, const StateBlock&)>& visit);

/// Overwrites `height` rows of `width` bytes, `pitch` apart, with the window at (x, y).
void read_states(const Pattern& pattern, const BigInt& x, const BigInt& y, std::int64_t width,
                 std::int64_t height, std::uint8_t* rows, std::ptrdiff_t pitch);

/// Builds a pattern from cells that arrive in any order, each once at most. Coordinates must fit
/// in 62 bits.
class StateCanvas {
 public:
  StateCanvas();
  StateCanvas(const StateCanvas&) = delete;
  StateCanvas& operator=(const StateCanvas&) = delete;
  ~StateCanvas();

  /// Sets `length` cells from `first` eastwards.
  void set_run(Cell first, std::int64_t length, std::uint8_t state);

  /// Sets a rectangle from `height` rows of `width` bytes, `pitch` apart.
  void set_rows(Cell corner, std::int64_t width, std::int64_t height, const std::uint8_t* rows,
                std::ptrdiff_t pitch);

  /// The memory in use, with what finish() will add.
  [[nodiscard]] std::uint64_t bytes() const;

  /// Cell (0, 0) lands on (x, y).
  [[nodiscard]] Pattern finish(const BigInt& x = 0, const BigInt& y = 0) const;

 private:
  struct Sheets;
  std::unique_ptr<Sheets> sheets_;
};

}  // namespace swarlife
