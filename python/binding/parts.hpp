#pragma once

#include "interpreter.hpp"

namespace swarlife::python {

void bind_cells(py::module_& module);
void bind_rules(py::module_& module);
void bind_documents(py::module_& module);
void bind_pictures(py::module_& module);
void bind_universes(py::module_& module);
void bind_identify(py::module_& module);
void bind_search(py::module_& module);
void bind_arrays(py::module_& module);
void bind_pieces(py::module_& module);
void bind_experiments(py::module_& module);

/// What `_identify.identity_from` takes: the fields, the report, the objects, the ash and its
/// ships.
py::tuple answer_of(const Identity& identity);

}  // namespace swarlife::python
