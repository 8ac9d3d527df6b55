#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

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

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

class RuleDefinition;

/// How cells change, and the grid that they do so on. Copies are cheap.
class Rule {
 public:
  /// `two_state` is any rule of 3x3 cells that are alive or dead. The next three build on one.
  enum class Family : std::uint8_t {
    two_state,
    history,
    super,
    generations,
    table,
    larger_than_life
  };

  /// B3/S23 on the unbounded plane.
  Rule();

  /// Reads any spelling, such as `B36/S23`, `HighLife`, `23/3:T64,64`, `LifeHistory` or `345/2/4`.
  /// Throws Error.
  static Rule parse(std::string_view text);

  /// As parse(), but a rule file is first looked for in `folders`.
  static Rule find(std::string_view text, const std::vector<std::string>& folders);

  /// Golly's canonical spelling, with the grid.
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] const Grid& grid() const { return grid_; }

  [[nodiscard]] Family family() const;

  /// 2 to 256.
  [[nodiscard]] int states() const;

  /// How far a cell looks: 1, except under Larger than Life.
  [[nodiscard]] int range() const;

  /// History or Super: the odd states are alive, and the rest of a state is a mark.
  [[nodiscard]] bool has_marks() const;

  /// One for each state; none for the two-state family, which has no colours of its own.
  [[nodiscard]] std::vector<Colour> colours() const;

  /// The two-state rule underneath, on the same grid. Throws Error for a table or Larger than Life.
  [[nodiscard]] Rule base() const;

  /// Whether the centre cell lives next under base(). The bits of `neighbourhood`, highest first,
  /// are NW N NE W C E SW S SE.
  [[nodiscard]] bool next(unsigned neighbourhood) const { return table_[neighbourhood % 512]; }

  /// Whether every rotation and reflection of a neighbourhood has the same outcome.
  [[nodiscard]] bool is_isotropic() const;

  /// Whether the background flashes, under B0 without S8, so that even and odd generations differ.
  [[nodiscard]] bool alternates() const;

  /// The same rule on the unbounded plane.
  [[nodiscard]] Rule without_grid() const;

  /// Rules are equal when they act alike, however they are spelled.
  bool operator==(const Rule& other) const;

 private:
  friend struct RuleAccess;

  std::bitset<512> table_;
  Grid grid_;
  std::string text_;
  std::shared_ptr<const RuleDefinition> definition_;
};

/// "Generations", "rule table" and so on.
std::string_view name_of(Rule::Family family);

}  // namespace swarlife
