#pragma once

// The cells of a pattern row by row and left to right. `Cells` is Block for the live cells, or
// StateBlock for all states. Positions count from (x, y), which is left of the cells and above
// them: within 2^62 of live cells, and 2^60 of states.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "pattern/bytes.hpp"
#include "pattern/regridder.hpp"
#include "pattern/state_source.hpp"

namespace swarlife {

/// Visits the non-empty blocks as they lie, all at one offset from the multiples of 16.
void read_by_rows(const Pattern& pattern, const BigInt& x, const BigInt& y,
                  const BlockVisit& visit);
void read_by_rows(const Pattern& pattern, const BigInt& x, const BigInt& y,
                  const StateVisit& visit);

/// The same, but cut anew where that is needed for corners that are multiples of 16.
template <class Cells>
void for_each_aligned_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                            const typename Regridder<Cells>::Visit& visit) {
  Regridder<Cells> regridder(visit);
  read_by_rows(pattern, x, y, [&](Cell corner, const Cells& block) {
    (corner.x | corner.y) % block_side == 0 ? visit(corner, block) : regridder.add(corner, block);
  });
  regridder.finish();
}

/// Calls visit(column, length, state) for stretches that make up the cells in a row of the block.
void for_each_stretch(const Block& block, int row, const auto& visit) {
  for (unsigned bits = block[row]; bits != 0;) {
    const int first = std::countr_zero(bits);
    // Adding its lowest bit to a run carries to the cell after it.
    const unsigned carried = bits + (1U << first);
    visit(first, std::countr_zero(carried) - first, 1);
    bits &= carried;
  }
}

void for_each_stretch(const StateBlock& block, int row, const auto& visit) {
  const std::uint8_t* const states = &block[std::size_t{block_side} * row];
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), states, sizeof halves);
  for (auto bits = bits_of_bytes(halves[0]) | bits_of_bytes(halves[1]) << 8; bits != 0;
       bits &= bits - 1) {
    visit(std::countr_zero(bits), 1, states[std::countr_zero(bits)]);
  }
}

/// Calls visit(first, length, state) for each longest run of cells in one state above 0.
template <class Cells, class Visit>
void for_each_run(const Pattern& pattern, const BigInt& x, const BigInt& y, const Visit& visit) {
  std::int64_t top = 0;
  std::vector<std::pair<std::int64_t, Cells>> band;  // The blocks with that top, by their x.
  const auto finish_band = [&] {
    for (int row = 0; row < block_side; ++row) {
      std::int64_t start = 0;
      std::int64_t end = 0;
      int state = 1;
      for (const auto& block : band) {
        for_each_stretch(block.second, row, [&](int column, int length, int next_state) {
          if (block.first + column != end || next_state != state) {
            if (end != start) visit(Cell{start, top + row}, end - start, state);
            start = block.first + column;
            state = next_state;
          }
          end = block.first + column + length;
        });
      }
      if (end != start) visit(Cell{start, top + row}, end - start, state);
    }
    band.clear();
  };
  read_by_rows(pattern, x, y, [&](Cell corner, const Cells& block) {
    if (corner.y != top) finish_band();
    top = corner.y;
    band.emplace_back(corner.x, block);
  });
  finish_band();
}

}  // namespace swarlife
