#pragma once

#include "interpreter.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::python {

/// What `_identify.identity_from` takes: the fields, the report, the objects, the ash and its
/// ships.
py::tuple answer_of(const Identity& identity);

}  // namespace swarlife::python
