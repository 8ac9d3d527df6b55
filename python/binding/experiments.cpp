#include <memory>
#include <optional>
#include <utility>

#include "parts.hpp"

namespace swarlife::python {
namespace {

py::tuple fields_of(const FindProgress& progress) {
  return py::make_tuple(progress.tried, progress.found, progress.fraction);
}

/// The search's hook is fixed, but each call of next() lets go of Python's lock anew.
class RunningSearch {
 public:
  template <class Start>
  RunningSearch(FindOptions options, Start start)
      : finds_(unlocked([&](Unlocked&) {
          options.hook = [this](const FindProgress& now) { return hook_(now); };
          return start(options);
        })) {}

  std::optional<Find> next(py::handle report) {
    return unlocked([&](Unlocked& call) {
      hook_ = [&](const FindProgress& now) {
        return report.is_none() || call.check_in([&] { return report(*fields_of(now)); });
      };
      return finds_.next();
    });
  }

  [[nodiscard]] py::tuple progress() const { return fields_of(finds_.progress()); }

 private:
  std::function<bool(const FindProgress&)> hook_;
  Finds finds_;
};

auto start_collisions(const Rule& rule, const Pattern& target, int count,
                      const std::vector<Pattern>& ships, bool turn, int delay,
                      const std::optional<std::string>& want, bool allow_extra,
                      const FindOptions& limits) {
  return std::make_unique<RunningSearch>(limits, [&](const FindOptions& options) {
    CollideOptions asked{rule, target, count, ships, turn, delay, {}, allow_extra};
    if (want) asked.want = parse_objects(*want, rule);
    return collide(asked, options);
  });
}

auto start_catalysts(const Document& active, const std::vector<Pattern>& catalysts,
                     const std::optional<Box>& area, int count, int generations, int absence,
                     int rest, const FindOptions& limits) {
  return std::make_unique<RunningSearch>(limits, [&](const FindOptions& options) {
    return catalyse({active, catalysts, area, count, generations, absence, rest}, options);
  });
}

py::list catalysts_of(const Find& find) {
  py::list catalysts;
  for (const auto& [cells, touched, recovered] : find.catalysts) {
    catalysts.append(py::make_tuple(cells, touched, recovered));
  }
  return catalysts;
}

}  // namespace

void bind_experiments(py::module_& module) {
  py::class_<FindOptions>(module, "FindOptions")
      .def(py::init<std::optional<std::uint64_t>, std::optional<double>, UniverseOptions>());
  py::class_<Find>(module, "Find")
      .def("cells", [](const Find& self) { return self.pattern; })
      .def("catalysts", catalysts_of)
      .def("identity",
           [](const Find& self) -> py::object {
             return self.identity ? py::object(answer_of(*self.identity)) : py::none();
           })
      .def("json", [](const Find& self, const Document& start) { return to_json(self, start); });
  py::class_<FindsFile>(module, "FindsFile")
      .def(py::init<std::string, const Document&, std::uint64_t>())
      .def("add", &FindsFile::add)
      .def("save", [](const FindsFile& self) {
        unlocked([&](Unlocked& call) { self.save(call.warnings()); });
      });
  py::class_<RunningSearch>(module, "Finds")
      .def("next", &RunningSearch::next)
      .def("progress", &RunningSearch::progress);
  module.attr("usual_collision_delay") = usual_collision_delay;
  module.def("collide", start_collisions);
  module.def("catalyse", start_catalysts);
  module.def("laid_out", [](const std::vector<Pattern>& patterns, const Rule& rule, int gap) {
    return unlocked([&](Unlocked&) { return laid_out(patterns, rule, gap); });
  });
}

}  // namespace swarlife::python
