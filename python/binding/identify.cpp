#include "swarlife/identify.hpp"

#include <optional>

#include "parts.hpp"
#include "swarlife/apgcode.hpp"

namespace swarlife::python {
namespace {

using Limit = std::optional<std::int64_t>;
using Seconds = std::optional<double>;

py::tuple identify_one(const Document& document, Limit limit, Seconds seconds,
                       const UniverseOptions& options, py::handle progress) {
  return answer_of(unlocked([&](Unlocked& call) {
    return identify(
        document,
        {.limit = limit, .seconds = seconds, .universe = options, .hook = call.hook(progress)});
  }));
}

py::list identify_many(const std::vector<Document>& documents, Limit limit, Seconds seconds,
                       bool with_cells, const UniverseOptions& options, py::handle progress) {
  const std::vector<BatchResult> results = unlocked([&](Unlocked& call) {
    return identify_all(documents, {.limit = limit,
                                    .seconds = seconds,
                                    .with_cells = with_cells,
                                    .universe = options,
                                    .hook = call.hook(progress)});
  });
  py::list answers;
  for (const BatchResult& result : results) {
    answers.append(result.error ? py::object(to_text(*result.error)) : answer_of(result.identity));
  }
  return answers;
}

py::object displacement_after(const Document& document, const BigInt& period) {
  const PeriodCheck check = unlocked(
      [&](Unlocked& call) { return check_period(document, period, {}, call.hook(Py_None)); });
  if (check.verdict != PeriodCheck::Verdict::holds) return py::none();
  return py::make_tuple(check.motion.dx, check.motion.dy);
}

}  // namespace

py::tuple answer_of(const Identity& identity) {
  py::dict fields;
  for_each_field(identity, [&](std::string_view name, const FieldValue& value) {
    fields[py::cast(name)] = std::visit([](const auto& held) { return py::cast(held); }, value);
  });
  py::list objects;
  for (const auto& [apgcode, box, motion] : identity.placed_objects) {
    objects.append(py::make_tuple(apgcode, box, motion.period, motion.dx, motion.dy));
  }
  return py::make_tuple(fields, describe(identity), objects, identity.ash, identity.escaping_ships);
}

void bind_identify(py::module_& module) {
  module.def("apgcode", freely(apgcode_of));
  module.def("identify", identify_one);
  module.def("identify_all", identify_many);
  module.def("check_period", displacement_after);
  module.def("common_name", common_name);
}

}  // namespace swarlife::python
