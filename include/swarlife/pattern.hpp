#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "swarlife/bigint.hpp"

namespace swarlife {

/// A position. x grows right and y grows down.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const Cell&) const = default;
};

/// A rectangle of cells whose top-left corner is (x, y).
struct Box {
  BigInt x;
  BigInt y;
  BigInt width;
  BigInt height;

  bool operator==(const Box&) const = default;
};

/// An immutable set of live cells, of any extent. Copies are cheap and share their storage.
class Pattern {
 public:
  /// No live cells.
  Pattern();

  static Pattern from_cells(std::span<const Cell> cells);

  /// Random cells in a rectangle at (0, 0). They depend on the arguments alone, and take no memory
  /// until they are read. Throws Error on a size outside 1..2*10^9 or a density outside 0..1.
  static Pattern soup(std::int64_t width, std::int64_t height, double density = 0.5,
                      std::uint64_t seed = 0);

  [[nodiscard]] bool empty() const;
  [[nodiscard]] BigInt population() const;

  /// The smallest box around the live cells; none for an empty pattern.
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// A hash of the live cells and their positions, the same on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] bool alive(const BigInt& x, const BigInt& y) const;

  /// The live cells, row by row. Throws Error beyond 2^28 cells or 62-bit coordinates.
  [[nodiscard]] std::vector<Cell> cells() const;

  [[nodiscard]] Pattern translated(const BigInt& dx, const BigInt& dy) const;

  /// The live cells that lie inside `box`.
  [[nodiscard]] Pattern cropped(const Box& box) const;

  /// Compares the cells themselves, not a hash.
  bool operator==(const Pattern& other) const;

 private:
  friend struct PatternAccess;
  struct Storage;

  std::shared_ptr<const Storage> storage_;
  BigInt x_;
  BigInt y_;
};

}  // namespace swarlife
