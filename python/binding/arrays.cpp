#include <cstdint>
#include <span>
#include <vector>

#include "parts.hpp"

namespace swarlife::python {
namespace {

template <class Value>
std::span<Value> values_of(const py::buffer_info& array) {
  if (array.itemsize != sizeof(Value) || PyBuffer_IsContiguous(array.view(), 'C') == 0) {
    throw py::type_error("an array must be contiguous and of the right type");
  }
  return {static_cast<Value*>(array.ptr), static_cast<std::size_t>(array.size)};
}

template <class Result>
auto filling(void (*fill)(const Boards&, std::int64_t, const PreparedRule&, std::span<Result>)) {
  return [fill](const py::buffer& stack, std::int64_t generations, const PreparedRule& rule,
                bool wrap, const py::buffer& result) {
    const py::buffer_info given = stack.request();
    const py::buffer_info wanted = result.request(true);
    if (given.ndim != 3) throw py::type_error("a stack has three dimensions");
    const Boards boards{values_of<const std::uint8_t>(given), given.shape[2], given.shape[1], wrap};
    const std::span<Result> values = values_of<Result>(wanted);
    unlocked([&](Unlocked&) { fill(boards, generations, rule, values); });
  };
}

/// Lends its values to numpy without a copy.
template <class Value>
struct Series {
  std::vector<Value> values;
};

template <class Value>
void bind_series(py::module_& module, const char* name) {
  py::class_<Series<Value>>(module, name, py::buffer_protocol())
      .def_buffer([](Series<Value>& self) {
        return py::buffer_info(self.values.data(), std::ssize(self.values));
      });
}

}  // namespace

void bind_arrays(py::module_& module) {
  bind_series<std::int64_t>(module, "Populations");
  bind_series<std::uint8_t>(module, "States");
  py::class_<PreparedRule>(module, "PreparedRule")
      .def(py::init<const Rule&, const UniverseOptions&>())
      .def("memory", [](const PreparedRule& self) { return self.options().memory; });
  module.def("from_bitmap", [](const py::buffer& buffer) {
    const py::buffer_info rows = buffer.request();
    if (rows.ndim != 2) throw py::type_error("a bitmap has two dimensions");
    return freely(Pattern::from_bitmap)(values_of<const std::uint8_t>(rows), rows.shape[1]);
  });
  module.def("bitmap", [](const Pattern& cells, const Box& box) {
    return Series<std::uint8_t>{unlocked([&](Unlocked&) { return cells.bitmap(box); })};
  });
  module.def("step_boards", filling(step_boards));
  module.def("board_populations", filling(board_populations));
  module.def("populations", [](const Document& document, std::int64_t generations,
                               const UniverseOptions& options) {
    return Series<std::int64_t>{
        unlocked([&](Unlocked&) { return populations(document, generations, options); })};
  });
  module.def("frames", [](const Document& document, std::int64_t generations, const Box& box,
                          const UniverseOptions& options) {
    return Series<std::uint8_t>{
        unlocked([&](Unlocked&) { return frames(document, generations, box, options); })};
  });
}

}  // namespace swarlife::python
