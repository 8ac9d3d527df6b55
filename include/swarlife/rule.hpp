#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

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

/// A two-state rule on the 3x3 neighbourhood, and the grid it runs on.
class Rule {
 public:
  /// B3/S23 on the unbounded plane.
  Rule();

  /// Reads any spelling, such as `B36/S23`, `HighLife` or `23/3:T64,64`. Throws Error.
  static Rule parse(std::string_view text);

  /// Golly's canonical spelling, with the grid.
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// Whether the centre cell lives next. The bits of `neighbourhood`, highest first, are
  /// NW N NE W C E SW S SE.
  [[nodiscard]] bool next(unsigned neighbourhood) const { return table_[neighbourhood % 512]; }

  /// Whether every rotation and reflection of a neighbourhood has the same outcome.
  [[nodiscard]] bool is_isotropic() const;

  /// Whether the background flashes, under B0 without S8, so that even and odd generations differ.
  [[nodiscard]] bool alternates() const { return next(0) && !next(511); }

  /// The same rule on the unbounded plane.
  [[nodiscard]] Rule without_grid() const;

  /// Rules are equal when they act alike, however they are spelled.
  bool operator==(const Rule& other) const {
    return table_ == other.table_ && grid_ == other.grid_;
  }

 private:
  std::bitset<512> table_;
  Grid grid_;
  std::string text_;
};

}  // namespace swarlife
