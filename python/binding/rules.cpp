#include "rules.hpp"

#include <utility>

#include "os/machine.hpp"
#include "parts.hpp"

namespace swarlife::python {
namespace {

bool drops_cells_of(const SharedRule& self, const Pattern& cells) {
  const Grid& grid = self.grid();
  if (!is_bounded(grid)) return false;
  const Box used = unlocked([&](Unlocked&) { return cells.bounding_box(); }).value_or(Box{});
  return !is_empty(used) && !contains(fitted_to_grid(used, grid), used);
}

}  // namespace

SharedRule::Kept& SharedRule::kept() {
  // After a fork, a thread that no longer exists may hold one of the prepared rule's locks.
  if (kept_ && kept_->process != process_id()) static_cast<void>(kept_.release());
  if (!kept_) kept_ = std::make_unique<Kept>(Kept{PreparedRule(*this), process_id()});
  return *kept_;
}

Pattern SharedRule::advance(const Pattern& cells, const BigInt& generation,
                            const BigInt& generations) {
  Kept& shared = kept();
  std::unique_ptr<Universe> universe = std::move(shared.universe);
  Pattern result = unlocked([&](Unlocked&) {
    if (universe) {
      universe->load(cells, generation);
    } else {
      universe = std::make_unique<Universe>(cells, shared.prepared, generation);
    }
    bool ran_long = false;
    universe->advance(generations, [&](const Progress&) {
      ran_long = true;
      return true;
    });
    Pattern end = universe->pattern();
    // A long run may hold much memory, and gains nothing by a quick start.
    if (ran_long) universe.reset();
    return end;
  });
  shared.universe = std::move(universe);
  return result;
}

void bind_rules(py::module_& module) {
  // The base lets any function take a plain Rule.
  const py::class_<Rule> base(module, "PlainRule");
  py::class_<SharedRule, Rule>(module, "Rule")
      .def(py::init([](const std::string& text, const std::vector<std::string>& folders) {
        return SharedRule(unlocked([&](Unlocked&) { return Rule::find(text, folders); }));
      }))
      .def("text", [](const SharedRule& self) { return to_text(self.text()); })
      .def("portable_text", [](const SharedRule& self) { return py::bytes(self.portable_text()); })
      .def("is_on_torus",
           [](const SharedRule& self) { return self.grid().kind == Grid::Kind::torus; })
      .def("states", &Rule::states)
      .def("alternates", &Rule::alternates)
      .def("grid_size",
           [](const SharedRule& self) { return std::pair(self.grid().width, self.grid().height); })
      .def("without_grid", [](const SharedRule& self) { return SharedRule(self.without_grid()); })
      .def("equals", &Rule::operator==)
      .def("drops_cells_of", drops_cells_of)
      .def("advance", &SharedRule::advance);
}

}  // namespace swarlife::python
