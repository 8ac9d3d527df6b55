#include <fmt/core.h>

#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::int64_t longest_side = 2'000'000'000;

/// In the order of Grid::Kind.
constexpr std::string_view kind_letters = "-PTKCS";

/// A width or a height with its marks, as in `10*+1`.
struct GridSide {
  std::int64_t length = 0;
  std::int64_t shift = 0;
  bool twisted = false;

  bool operator==(const GridSide&) const = default;
};

/// As in Golly, a number that is left out is 0.
std::int64_t take_size(std::string_view& text) {
  const std::int64_t size = number_in(take_digits(text)).value_or(0);
  if (size > longest_side) throw Error("a grid's side is at most 2,000,000,000");
  return size;
}

GridSide take_side(std::string_view& text) {
  GridSide side;
  side.length = take_size(text);
  side.twisted = take_prefix(text, "*");
  if (take_prefix(text, "+")) {
    side.shift = take_size(text);
  } else if (take_prefix(text, "-")) {
    side.shift = -take_size(text);
  }
  return side;
}

void check_marks(Grid::Kind kind, const GridSide& across, const GridSide& down) {
  const bool shifted = across.shift != 0 || down.shift != 0;
  const bool klein = kind == Grid::Kind::klein_bottle;
  const bool may_be_infinite = (kind == Grid::Kind::plane || kind == Grid::Kind::torus) && !shifted;
  if ((across.length == 0 || down.length == 0) && !may_be_infinite) {
    throw Error("only a plane or a torus without a shift can have an infinite side");
  }
  if (shifted && !klein && kind != Grid::Kind::torus) {
    throw Error("only a torus or a Klein bottle can be shifted");
  }
  if (across.shift != 0 && down.shift != 0) throw Error("only one side can be shifted");
  if ((across.twisted || down.twisted) && !klein) throw Error("only a Klein bottle has a twist");
  if (across.twisted && down.twisted) throw Error("a Klein bottle has one twist; :C has two");
  if (klein && (across.twisted ? down : across).shift != 0) {
    throw Error("a Klein bottle's shift must be on its twisted side");
  }
}

std::int64_t reduced_shift(Grid::Kind kind, const GridSide& side) {
  if (side.shift == 0) return 0;
  const std::int64_t shift = side.shift % side.length;
  if (kind != Grid::Kind::klein_bottle) return shift;
  return shift != 0 && side.length % 2 == 0 ? 1 : 0;
}

std::string side_text(std::int64_t length, bool twisted, std::int64_t shift) {
  return fmt::format("{}{}{}", length, twisted ? "*" : "",
                     shift != 0 ? fmt::format("{:+}", shift) : "");
}

}  // namespace

Grid parse_grid(std::string_view text) {
  if (text.empty()) return {};
  const std::size_t letter = lowercase(kind_letters).find(text[0], 1);
  if (letter == std::string::npos) throw Error("a grid starts with P, T, K, C or S");
  const auto kind = static_cast<Grid::Kind>(letter);
  text.remove_prefix(1);
  const GridSide across = take_side(text);
  const bool has_height = take_prefix(text, ",") || take_prefix(text, "x");
  if (has_height && kind == Grid::Kind::sphere) throw Error("a sphere has one size, as in :S30");
  const GridSide down = has_height ? take_side(text) : GridSide{across.length};
  if (!text.empty()) throw Error(fmt::format("unexpected {} after the grid", excerpt(text)));
  if (across == GridSide{} && down == GridSide{}) return {};
  check_marks(kind, across, down);
  return {.kind = kind,
          .width = across.length,
          .height = down.length,
          .shift_x = reduced_shift(kind, across),
          .shift_y = reduced_shift(kind, down),
          .twisted_sides = kind == Grid::Kind::klein_bottle && !across.twisted};
}

std::string grid_text(const Grid& grid) {
  if (grid.kind == Grid::Kind::unbounded) return "";
  if (grid.kind == Grid::Kind::sphere) return fmt::format(":S{}", grid.width);
  const bool klein = grid.kind == Grid::Kind::klein_bottle;
  return fmt::format(":{}{},{}", kind_letters[static_cast<std::size_t>(grid.kind)],
                     side_text(grid.width, klein && !grid.twisted_sides, grid.shift_x),
                     side_text(grid.height, grid.twisted_sides, grid.shift_y));
}

}  // namespace swarlife
