#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "swarlife/bigint.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

/// An immutable set of live cells, of any extent. Copies are cheap and share their storage.
/// Operations visit a repeated part once, so they suit a gun at generation 2^100. They throw Error
/// if the result would span more than 2^4096 cells.
class Pattern {
 public:
  /// No live cells.
  Pattern();

  static Pattern from_cells(std::span<const Cell> cells);

  /// One byte a cell, row by row from (0, 0); 0 is dead. Throws Error unless the rows are whole.
  static Pattern from_bitmap(std::span<const std::uint8_t> cells, std::int64_t width);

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

  /// The cells of `box`, one byte each, row by row. Throws Error beyond 2^34 bytes.
  [[nodiscard]] std::vector<std::uint8_t> bitmap(const Box& box) const;

  [[nodiscard]] Pattern translated(const BigInt& dx, const BigInt& dy) const;

  /// The live cells that lie inside `box`.
  [[nodiscard]] Pattern cropped(const Box& box) const;

  /// Rotated or reflected about the cell (0, 0).
  [[nodiscard]] Pattern oriented(Orientation orientation) const;

  /// Union, intersection, difference, and the cells of just one.
  Pattern operator|(const Pattern& other) const;
  Pattern operator&(const Pattern& other) const;
  Pattern operator-(const Pattern& other) const;
  Pattern operator^(const Pattern& other) const;

  /// A cell (x, y) for each `part.translated(x, y)` that lies here with no other live cell within
  /// `margin` of its cells. Throws Error if `part` is empty, or with its margin over 1024 across.
  [[nodiscard]] Pattern find(const Pattern& part, int margin = 1) const;

  /// Wherever find() has `part`, it gives way to `replacement`, which is moved as far as it was.
  [[nodiscard]] Pattern replaced(const Pattern& part, const Pattern& replacement,
                                 int margin = 1) const;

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
