#pragma once

// The live cells of a pattern in reading order.

#include <bit>
#include <cstdint>
#include <functional>
#include <span>

#include "pattern/cell_source.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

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

/// As for_each_state_block(), for live cells. They lie east and south of (x, y), within 2^58.
void for_each_aligned_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                            const BlockVisit& visit);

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
