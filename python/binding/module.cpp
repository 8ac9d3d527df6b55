// swarlife._core: the library's public API with no comforts. The package beside it adds those.

#include "parts.hpp"

// NOLINTNEXTLINE: the macro defines a global.
PYBIND11_MODULE(_core, module) {
  using namespace swarlife::python;
  module.attr("version") = SWARLIFE_VERSION;
  translate_errors();
  bind_cells(module);
  bind_rules(module);
  bind_documents(module);
  bind_pictures(module);
  bind_universes(module);
  bind_identify(module);
  bind_search(module);
  bind_arrays(module);
  bind_pieces(module);
  bind_experiments(module);
}
