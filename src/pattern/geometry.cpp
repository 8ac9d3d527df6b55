#include "swarlife/geometry.hpp"

#include <fmt/core.h>

#include <array>
#include <string>

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

Box to_box(const CellBox& box) { return {box.x, box.y, box.width, box.height}; }

std::optional<CellBox> to_cell_box(const Box& box) {
  if (!is_small(box.x) || !is_small(box.y) || !is_small(end_x(box)) || !is_small(end_y(box))) {
    return std::nullopt;
  }
  return CellBox{box.x.get_si(), box.y.get_si(), box.width.get_si(), box.height.get_si()};
}

std::string_view name_of(Orientation orientation) {
  constexpr std::array names{"identity", "flip_x", "flip_y", "rot180",
                             "swap_xy",  "rot270", "rot90",  "swap_xy_flip"};
  return names.at(static_cast<std::size_t>(orientation));
}

Orientation parse_orientation(std::string_view name) {
  if (name == "flip") return Orientation::rot180;
  if (name == "transpose") return Orientation::swap_xy;
  if (name == "rcw") return Orientation::rot270;
  if (name == "rccw") return Orientation::rot90;
  std::string names;
  for (const Orientation orientation : all_orientations) {
    if (name == name_of(orientation)) return orientation;
    names.append(names.empty() ? "" : ", ").append(name_of(orientation));
  }
  throw Error(fmt::format("unknown orientation {}; the eight are {}", excerpt(name), names));
}

}  // namespace swarlife
