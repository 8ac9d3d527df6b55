#pragma once

// Vector code for cells of one byte each: rule tables and Larger than Life.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "swarlife/geometry.hpp"

namespace swarlife {

/// Rows are read and written in whole vectors, so every buffer needs this much room at its end.
constexpr int byte_slack = 64;
constexpr int widest_scan = 8192;

constexpr std::ptrdiff_t whole_vectors(std::ptrdiff_t cells) { return (cells + 31) / 32 * 32; }

/// A rectangle of cells with the rule's range readable all round it, and room for their next
/// states. What lands in `next` beyond the width is junk.
struct Patch {
  const std::uint8_t* cells;
  std::ptrdiff_t pitch;
  int width;
  int height;
  std::uint8_t* next;
  std::ptrdiff_t next_pitch;  ///< At least whole_vectors(width).
  /// If it is not empty, all cells in range that lie outside it are 0.
  CellBox occupied{};
};

/// A table of up to 256 bytes, in pieces of 16 that one shuffle each looks up. A piece is stored
/// XOR the one before it: an index of 37 finds something in pieces 0, 1 and 2, is negative for the
/// rest, and the XOR of the three is what piece 2 holds. That works for 128 entries, so each half
/// of a longer table is looked up by itself.
struct ShuffleTable {
  static constexpr std::size_t half = 128;
  static constexpr std::size_t most_entries = 2 * half;
  static constexpr int pieces_in_half = half / 16;

  alignas(16) std::array<std::uint8_t, most_entries> bytes{};
  int pieces = 0;
  alignas(64) std::array<std::uint8_t, most_entries> entries{};  ///< As they are, for permutes.
};

/// A level of a decision diagram. Narrow levels add the cell's class to a byte and look that up in
/// `next`. Wide ones append it as a digit to 16 bits, and look those up only where they have
/// `rows`.
struct VectorLevel {
  int dx = 0;
  int dy = 0;
  std::uint16_t classes = 1;
  ShuffleTable class_of;
  ShuffleTable next;
  std::vector<std::uint16_t> rows;
};

/// The narrow levels come first. The last of them gives the wide ones their first digit.
struct VectorDiagram {
  std::vector<VectorLevel> narrow{};
  std::vector<VectorLevel> wide{};
  std::size_t cost = 0;  ///< Roughly, in instructions for a vector.
  bool takes_permutes = false;

  [[nodiscard]] bool is_narrow() const { return wide.empty(); }
};

/// A term of a sum: a weight times the value at (dx, dy).
struct Tap {
  int dx;
  int dy;
  int weight;
};

/// A span of counts for dead cells and one for live cells. Either may have no length.
struct CountTest {
  std::array<std::int64_t, 2> least{};
  std::array<std::int64_t, 2> length{};
};

/// How to count a neighbourhood. A table starts as the cells' weights. Each of its values then has
/// the one before it added, first along rows and then along each of `sums_down`. The count is the
/// sum of `taps` of the table. All of that wraps round, which the tests allow for.
struct CountPlan {
  int range = 1;
  int states = 2;
  int bytes = 1;                            ///< Of a count: 1, 2 or 4.
  bool is_box = false;                      ///< The whole square. It needs no table and no taps.
  std::vector<std::uint8_t> state_weights;  ///< Empty where only state 1 counts, as 1.
  bool sums_along_rows = false;
  std::vector<Cell> sums_down;   ///< Steps, all of which go down.
  std::vector<Tap> taps;         ///< Weights of 1, then of -1; others last, and not in one byte.
  std::vector<CountTest> tests;  ///< One at least.

  /// The rows of zeros above the table, which sums and taps reach into.
  static constexpr int guard_rows = 8;

  [[nodiscard]] std::ptrdiff_t table_pitch(int width) const {
    return whole_vectors(width + 2 * range) + (is_box ? 64 : width + 2 * range <= 32 ? 32 : 0);
  }

  [[nodiscard]] std::size_t scratch_bytes(int width, int height) const {
    const int rows = is_box ? 3 : guard_rows + height + 2 * range + 1;
    return rows * table_pitch(width) * bytes + taps.size() * sizeof(std::int32_t) + byte_slack;
  }
};

struct ByteKernel {
  /// Null where the instruction set has no shuffles.
  void (*walk_diagram)(const VectorDiagram&, const Patch&);
  void (*count_neighbours)(const CountPlan&, const Patch&, std::byte* scratch);
  /// Writes the patch's next states over `cells`, which are its own, and returns the box of those
  /// that changed, or with `or_occupied` that are not 0 now or were not before.
  CellBox (*commit)(const Patch&, std::uint8_t* cells, bool or_occupied);
  /// The box of the cells that are not 0, in rows of up to `widest_scan`.
  CellBox (*occupied_box)(const std::uint8_t* cells, std::ptrdiff_t pitch, int width, int height);
  /// For a narrow diagram, with 128 entries in one instruction. Few processors have it.
  void (*walk_by_permutes)(const VectorDiagram&, const Patch&) = nullptr;
};

}  // namespace swarlife
