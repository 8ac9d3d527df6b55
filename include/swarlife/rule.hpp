#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/geometry.hpp"

namespace swarlife {

/// The surface that cells live on. Its top-left cell is (-(width/2), -(height/2)).
struct Grid {
  enum class Kind { unbounded, plane, torus, klein_bottle, cross_surface, sphere };

  Kind kind = Kind::unbounded;
  std::int64_t width = 0;      ///< 0 is infinite.
  std::int64_t height = 0;     ///< 0 is infinite.
  std::int64_t shift_x = 0;    ///< The s of `:Tw+s,h` and `:Kw*+s,h`.
  std::int64_t shift_y = 0;    ///< The s of `:Tw,h+s` and `:Kw,h*+s`.
  bool twisted_sides = false;  ///< A Klein bottle is `:Kw,h*` rather than `:Kw*,h`.

  bool operator==(const Grid&) const = default;
};

inline bool is_bounded(const Grid& grid) { return grid.width > 0 || grid.height > 0; }

/// Both sides are bounded.
inline bool is_finite(const Grid& grid) { return grid.width > 0 && grid.height > 0; }

/// A plane, or a torus without a shift: each side is dead or joins straight to its opposite.
inline bool has_straight_edges(const Grid& grid) {
  return grid.kind == Grid::Kind::plane ||
         (grid.kind == Grid::Kind::torus && grid.shift_x == 0 && grid.shift_y == 0);
}

/// The top-left cell; 0 along an infinite side.
inline Cell corner_of(const Grid& grid) { return {-(grid.width / 2), -(grid.height / 2)}; }

/// Whether the grid has the cell, which is counted from corner_of().
inline bool grid_contains(const Grid& grid, Cell cell) {
  return (grid.width == 0 || (cell.x >= 0 && cell.x < grid.width)) &&
         (grid.height == 0 || (cell.y >= 0 && cell.y < grid.height));
}

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

/// How cells are drawn. Hexagons lie in rows that are sheared, so that NE and SW are no neighbours.
/// A triangle points down where x + y is even, and up elsewhere.
enum class CellShape { square, hexagon, triangle };

/// Under History and Super: never comes alive, and kills the live cells beside it.
constexpr int wall_state = 6;

class RuleDefinition;

/// How cells change, and the grid that they do so on. Copies are cheap.
class Rule {
 public:
  /// `two_state` is any rule of 3x3 cells that are alive or dead. The next three build on one.
  /// `table` is any other rule of 3x3 cells. `other` holds the rest, such as Margolus rules.
  enum class Family { two_state, history, super, generations, table, larger_than_life, other };

  /// B3/S23 on the unbounded plane.
  Rule();

  /// Reads any spelling, such as `B36/S23`, `HighLife`, `23/3:T64,64`, `LifeHistory` or `345/2/4`.
  /// The rule's file may follow from a line `@RULE` on. The result depends on the text alone.
  /// Throws Error.
  static Rule parse(std::string_view text);

  /// As parse(), but a name may also be that of a rule file in `folders` or in the usual places.
  /// `memory` is the budget for compiling it; 0 is half of what the process may use.
  static Rule find(std::string_view text, const std::vector<std::string>& folders = {},
                   std::uint64_t memory = 0);

  /// Golly's canonical spelling, with the grid.
  [[nodiscard]] const std::string& text() const { return text_; }

  /// text() and, if the rule came from a file, that file. parse() makes the same rule of it on any
  /// machine.
  [[nodiscard]] std::string portable_text() const;

  [[nodiscard]] const Grid& grid() const { return grid_; }

  [[nodiscard]] Family family() const;

  /// 2 to 256.
  [[nodiscard]] int states() const;

  /// How far a cell looks along x or y.
  [[nodiscard]] int range() const;

  /// History or Super: the odd states are alive, and the rest of a state is a mark.
  [[nodiscard]] bool has_marks() const;

  /// One for each state; none for the two-state family, which has no colours of its own.
  [[nodiscard]] std::vector<Colour> colours() const;

  /// The two-state rule underneath, on the same grid. Throws Error if there is none.
  [[nodiscard]] Rule base() const;

  /// Whether the centre cell lives next under base(). The bits of `neighbourhood`, highest first,
  /// are NW N NE W C E SW S SE. Of two alternating rules, this is the first.
  [[nodiscard]] bool next(unsigned neighbourhood) const { return table_[neighbourhood % 512]; }

  /// Whether every rotation and reflection of a neighbourhood has the same outcome.
  [[nodiscard]] bool is_isotropic() const;

  /// Whether the cells are hexagons, and their twelve rotations and reflections have one outcome.
  [[nodiscard]] bool is_hex_isotropic() const;

  [[nodiscard]] CellShape cell_shape() const { return cell_shape_; }

  /// Whether even and odd generations differ: under B0 without S8, where the background flashes,
  /// and under alternating and Margolus rules.
  [[nodiscard]] bool alternates() const;

  /// Whether it matters that a cell's x or y is odd: under Margolus and triangular rules.
  [[nodiscard]] bool has_parity() const;

  /// Whether a pattern runs the same after this move in space and time. It matters only which of
  /// the numbers are odd.
  [[nodiscard]] bool keeps_parity(std::int64_t dx, std::int64_t dy,
                                  std::int64_t generations = 0) const;

  /// The further move, of at most one cell each way, that gives a pattern its parity back after it
  /// was oriented and then moved by (dx, dy). Throws Error for a quarter turn of triangles.
  [[nodiscard]] Cell parity_correction(std::int64_t dx, std::int64_t dy,
                                       Orientation orientation = Orientation::identity) const;

  /// The same rule on the unbounded plane.
  [[nodiscard]] Rule without_grid() const;

  /// Rules are equal when they act alike, however they are spelled.
  bool operator==(const Rule& other) const;

 private:
  friend struct RuleAccess;

  std::bitset<512> table_;
  std::shared_ptr<const std::bitset<512>> second_table_;  // Of two alternating rules.
  CellShape cell_shape_ = CellShape::square;
  bool is_known_to_golly_ = true;
  Grid grid_;
  std::string text_;
  std::shared_ptr<const RuleDefinition> definition_;
};

/// "Generations", "rule table" and so on.
std::string_view name_of(Rule::Family family);

}  // namespace swarlife
