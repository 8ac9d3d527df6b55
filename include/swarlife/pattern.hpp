#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "swarlife/bigint.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

class LayerStack;
class Rule;

struct CellState {
  std::int64_t x = 0;
  std::int64_t y = 0;
  int state = 0;

  bool operator==(const CellState&) const = default;
};

/// An immutable set of live cells, of any extent. Copies are cheap and share their storage.
/// Operations visit a repeated part once, so they suit a gun at generation 2^100. They throw Error
/// if the result would span more than 2^4096 cells.
///
/// Each cell has a state from 0 to 255, and is alive unless that is 0. Under History and Super
/// rules only the odd states are alive, and the rest of a state is a mark: it is moved, saved and
/// drawn with the pattern, but is no part of its population, box, hash or equality.
class Pattern {
 public:
  /// No live cells.
  Pattern();

  static Pattern from_cells(std::span<const Cell> cells);

  /// Of two entries for one cell the later counts. Throws Error on a state outside 0..255.
  static Pattern from_cell_states(std::span<const CellState> cells);

  /// The state of each cell, row by row from (0, 0). Throws Error unless the rows are whole.
  static Pattern from_bitmap(std::span<const std::uint8_t> cells, std::int64_t width);

  /// Random cells in a rectangle at (0, 0). They depend on the arguments alone, and take no memory
  /// until they are read. Throws Error on a size outside 1..2*10^9 or a density outside 0..1.
  static Pattern soup(std::int64_t width, std::int64_t height, double density = 0.5,
                      std::uint64_t seed = 0);

  [[nodiscard]] bool empty() const;
  [[nodiscard]] BigInt population() const;

  /// The smallest box around the live cells; none for an empty pattern.
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// A hash of the live cells, their states and their positions, the same on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] bool alive(const BigInt& x, const BigInt& y) const;

  /// The live cells, row by row. Throws Error beyond 2^28 cells or 62-bit coordinates.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// The states of the cells of `box`, row by row. Throws Error beyond 2^34 bytes.
  [[nodiscard]] std::vector<std::uint8_t> bitmap(const Box& box) const;

  [[nodiscard]] Pattern translated(const BigInt& dx, const BigInt& dy) const;

  /// The live cells that lie inside `box`.
  [[nodiscard]] Pattern cropped(const Box& box) const;

  /// Rotated or reflected about the cell (0, 0).
  [[nodiscard]] Pattern oriented(Orientation orientation) const;

  /// Union, intersection, difference, and the cells of just one. Cells keep their states. Where
  /// both are alive, a union has the state on the right and an intersection that on the left.
  Pattern operator|(const Pattern& other) const;
  Pattern operator&(const Pattern& other) const;
  Pattern operator-(const Pattern& other) const;
  Pattern operator^(const Pattern& other) const;

  /// A cell (x, y) for each `part.translated(x, y)` that lies here with no other live cell within
  /// `margin` of its cells. Throws Error if `part` is empty, or with its margin over 1024 across.
  /// States must match, but not marks.
  [[nodiscard]] Pattern find(const Pattern& part, int margin = 1) const;

  /// Wherever find() has `part`, it gives way to `replacement`, which is moved as far as it was.
  [[nodiscard]] Pattern replaced(const Pattern& part, const Pattern& replacement,
                                 int margin = 1) const;

  [[nodiscard]] int state(const BigInt& x, const BigInt& y) const;

  /// The cells that are not 0, row by row. Throws Error as cells() does.
  [[nodiscard]] std::vector<CellState> cell_states() const;

  /// The number of cells in each state up to highest_state(). State 0 counts as none.
  [[nodiscard]] std::vector<BigInt> state_counts() const;
  [[nodiscard]] int highest_state() const;

  /// As two-state patterns: the live cells, those that are not 0, and those in a state from 1 on.
  [[nodiscard]] Pattern live() const;
  [[nodiscard]] Pattern occupied() const;
  [[nodiscard]] Pattern in_state(int state) const;

  /// With each live cell of `cells` set to a state, which may be 0.
  [[nodiscard]] Pattern painted(const Pattern& cells, int state) const;

  /// The states as `rule` reads them: as marks or not. Marks that it has no use for are dropped.
  /// Throws Error on any other state that it lacks. A Universe and the writers do this themselves.
  [[nodiscard]] Pattern under(const Rule& rule) const;

  /// Compares the cells themselves, not a hash.
  bool operator==(const Pattern& other) const;

  /// Compares the marks too.
  [[nodiscard]] bool same_states(const Pattern& other) const;

 private:
  friend struct PatternAccess;
  friend struct LayerAccess;
  struct Storage;

  std::shared_ptr<const Storage> storage_;
  std::shared_ptr<const LayerStack> layers_;
  BigInt x_;
  BigInt y_;
};

}  // namespace swarlife

template <>
struct std::hash<swarlife::Pattern> {
  std::size_t operator()(const swarlife::Pattern& pattern) const { return pattern.hash(); }
};
