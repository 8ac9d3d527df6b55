#pragma once

// Between patterns and the runs of live cells, in reading order, that most formats consist of.

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "formats/spool.hpp"
#include "pattern/builder.hpp"

namespace swarlife {

class Input;

/// Builds a pattern from cells that arrive row by row, left to right, from (0, 0) on.
/// It holds 16 rows as words, so its time does not depend on the empty space between cells.
class RunBuilder {
 public:
  /// Growth is checked against the budget of `input`, which `sharers` builders split evenly.
  explicit RunBuilder(const Input& input, std::uint64_t sharers = 1);

  /// Sets the cells (64 * column + i, y) for each bit i.
  void add_word(std::int64_t column, std::int64_t y, std::uint64_t bits);

  void add_run(std::int64_t x, std::int64_t y, std::int64_t length);

  /// Cell (0, 0) lands on (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  struct Word {
    std::int64_t column;
    std::uint64_t bits;
  };

  void add_block(std::int64_t column, const Block& block);
  void finish_band();
  void check_size(std::uint64_t bytes_to_come = 0) const;

  const Input& input_;
  std::uint64_t sharers_;
  RowBuilder blocks_;
  std::optional<Spool<Block>> spool_;  ///< Takes its place if the input spools.
  std::array<std::vector<Word>, block_side> rows_;
  std::int64_t band_ = 0;
  std::uint64_t words_ = 0;
  /// What the tree will take for the blocks so far, once the nodes above them exist.
  std::uint64_t tree_bytes_ = 0;
  std::uint64_t widest_band_ = 0;
};

/// A block whose left edge is at x.
struct BandBlock {
  std::int64_t x;
  const Block* cells;
};

/// Visits the non-empty bands of 16 rows from the top down, each with its blocks from left to
/// right. Offsets count from the corner of `box`, which holds the live cells and is under 2^58
/// wide.
void for_each_band(const Pattern& pattern, const Box& box,
                   const std::function<void(std::int64_t top, std::span<const BandBlock>)>& visit);

/// Calls visit(x, y, length) for each longest run of live cells, with offsets as in for_each_band.
template <class Visit>
void for_each_run(const Pattern& pattern, const Box& box, Visit visit) {
  for_each_band(pattern, box, [&](std::int64_t top, std::span<const BandBlock> blocks) {
    for (int row = 0; row < block_side; ++row) {
      std::int64_t start = 0;
      std::int64_t end = 0;
      for (const BandBlock& block : blocks) {
        for (unsigned bits = (*block.cells)[row]; bits != 0;) {
          const int first = std::countr_zero(bits);
          // Adding its lowest bit to a run carries to the cell after it.
          const unsigned carried = bits + (1U << first);
          if (block.x + first != end) {
            if (end != start) visit(start, top + row, end - start);
            start = block.x + first;
          }
          end = block.x + std::countr_zero(carried);
          bits &= carried;
        }
      }
      if (end != start) visit(start, top + row, end - start);
    }
  });
}

}  // namespace swarlife
