#include <stdexcept>
#include <utility>

#include "parts.hpp"

namespace swarlife::python {
namespace {

/// A universe that refuses a second thread, and its own progress callback, rather than race them.
class GuardedUniverse {
 public:
  GuardedUniverse(const Document& start, const UniverseOptions& options)
      : universe_(unlocked([&](Unlocked&) {
          return Universe(start.pattern, start.rule, start.generation, options);
        })) {}

  /// Calls `work(Universe&, Unlocked&)`.
  template <class Work>
  auto use(Work work) {
    if (std::exchange(busy_, true)) {
      throw std::runtime_error("the universe is in use by another thread or by advance()");
    }
    const std::unique_ptr<bool, void (*)(bool*)> release(&busy_, [](bool* busy) { *busy = false; });
    return unlocked([&](Unlocked& call) { return work(universe_, call); });
  }

 private:
  Universe universe_;
  bool busy_ = false;  // Guarded by Python's lock.
};

template <class Result>
auto asking(Result (Universe::*question)() const) {
  return [question](GuardedUniverse& self) {
    return self.use([&](const Universe& universe, Unlocked&) { return (universe.*question)(); });
  };
}

}  // namespace

void bind_universes(py::module_& module) {
  py::class_<UniverseOptions>(module, "Options")
      .def(py::init([](const std::string& engine, unsigned threads, std::uint64_t memory) {
        return UniverseOptions{.engine = engine, .threads = threads, .memory = memory};
      }));
  py::class_<GuardedUniverse>(module, "Universe")
      .def(py::init<const Document&, const UniverseOptions&>())
      .def("generation", asking(&Universe::generation))
      .def("population", asking(&Universe::population))
      .def("bounding_box", asking(&Universe::bounding_box))
      .def("cells", asking(&Universe::pattern))
      .def("engine", asking(&Universe::engine))
      .def("load",
           [](GuardedUniverse& self, const Pattern& cells, const BigInt& generation) {
             self.use([&](Universe& universe, Unlocked&) { universe.load(cells, generation); });
           })
      .def("advance", [](GuardedUniverse& self, const BigInt& generations, py::handle progress) {
        return self.use([&](Universe& universe, Unlocked& call) {
          return universe.advance(generations, call.hook(progress));
        });
      });
}

}  // namespace swarlife::python
