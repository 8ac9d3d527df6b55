#include <cstdint>
#include <tuple>
#include <utility>

#include "parts.hpp"

namespace swarlife::python {
namespace {

Pattern cells_from_list(const std::vector<std::tuple<std::int64_t, std::int64_t, int>>& list) {
  std::vector<CellState> cells;
  cells.reserve(list.size());
  for (const auto& [x, y, state] : list) cells.push_back({x, y, state});
  return unlocked([&](Unlocked&) { return Pattern::from_cell_states(cells); });
}

py::list list_of_cells(const Pattern& self) {
  py::list list;
  for (const Cell cell : unlocked([&](Unlocked&) { return self.cells(); })) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    list.append(py::make_tuple(cell.x, cell.y));
  }
  return list;
}

}  // namespace

void bind_cells(py::module_& module) {
  py::class_<Pattern>(module, "Cells")
      .def(py::init())
      .def_static("from_list", cells_from_list)
      .def_static("soup", &Pattern::soup)
      .def("empty", freely(&Pattern::empty))
      .def("population", freely(&Pattern::population))
      .def("bounding_box", freely(&Pattern::bounding_box))
      .def("hash", freely(&Pattern::hash))
      .def("state", freely(&Pattern::state))
      .def("alive", freely(&Pattern::alive))
      .def("state_counts", freely(&Pattern::state_counts))
      .def("in_state", freely(&Pattern::in_state))
      .def("occupied", freely(&Pattern::occupied))
      .def("painted", freely(&Pattern::painted))
      .def("to_list", list_of_cells)
      .def("translated", &Pattern::translated)
      .def("cropped", freely(&Pattern::cropped))
      .def("union", freely(&Pattern::operator|))
      .def("intersection", freely(&Pattern::operator&))
      .def("difference", freely(&Pattern::operator-))
      .def("xor", freely(&Pattern::operator^))

      .def("replaced", freely(&Pattern::replaced))
      .def("equals", freely(&Pattern::operator==))
      .def("oriented",
           [](const Pattern& self, const std::string& name, const Rule& rule) {
             const Orientation orientation = parse_orientation(name);
             const Cell step = rule.parity_correction(0, 0, orientation);
             return unlocked(
                 [&](Unlocked&) { return self.oriented(orientation).translated(step.x, step.y); });
           })
      .def("centred", [](const Pattern& self, const Box& box) { return centred(self, box); })
      .def("wrapped",
           [](const Pattern& self, const Rule& rule) {
             return unlocked([&](Unlocked&) { return wrapped_onto_grid(self, rule.grid()); });
           })
      .def("under", freely(&Pattern::under))
      .def("apgcode_body", freely(apgcode_body));
}

}  // namespace swarlife::python
