#include <utility>

#include "parts.hpp"

namespace swarlife::python {
namespace {

py::tuple ships_and_rest(const Document& document) {
  const SplitShips split = unlocked([&](Unlocked&) { return split_ships(document); });
  py::list ships;
  for (const auto& [cells, apgcode, motion, direction, lane, phase] : split.ships) {
    ships.append(py::make_tuple(cells, apgcode, direction, lane, phase, motion.period, motion.dx,
                                motion.dy));
  }
  return py::make_tuple(ships, split.rest);
}

py::list matches_of(const Pattern& pattern, const Document& part, int margin, const Pattern& dead,
                    bool orientations, bool phases, std::size_t limit) {
  py::list matches;
  for (const auto& [cells, orientation, phase, x, y] : unlocked([&](Unlocked&) {
         return find_all(pattern, part, {margin, dead, orientations, phases, limit});
       })) {
    matches.append(py::make_tuple(cells, name_of(orientation), phase, x, y));
  }
  return matches;
}

}  // namespace

void bind_pieces(py::module_& module) {
  module.def("components", freely(components));
  module.def("dilated", freely(dilated));

  module.def("metafied", freely(metafied));
  module.def("find_masked", freely(find_masked));
  module.def("find_all", matches_of);
  module.def("split_ships", ships_and_rest);
  module.def("rewound", [](const Document& document, const BigInt& generations) {
    Document before = unlocked([&](Unlocked&) { return rewound(document, generations); });
    return std::pair(std::move(before.pattern), std::move(before.generation));
  });
}

}  // namespace swarlife::python
