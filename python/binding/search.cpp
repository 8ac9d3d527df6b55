#include "swarlife/search.hpp"

#include <optional>

#include "parts.hpp"
#include "rules.hpp"

namespace swarlife::python {
namespace {

std::vector<std::string> ids_of(const std::vector<SoupId>& soups) {
  std::vector<std::string> ids;
  ids.reserve(soups.size());
  for (const SoupId& soup : soups) ids.push_back(soup.text());
  return ids;
}

Census run_search(const std::string& seed, std::optional<std::uint64_t> soups, std::uint64_t first,
                  const std::string& symmetry, const SharedRule& rule,
                  const UniverseOptions& machine, py::handle progress) {
  const SearchOptions options{.seed = seed,
                              .soups = soups,
                              .first = first,
                              .symmetry = symmetry,
                              .rule = rule.rule(),
                              .threads = machine.threads,
                              .memory = machine.memory};
  return unlocked([&](Unlocked& call) {
    return search(options, [&](const SearchProgress& now) {
      if (progress.is_none()) return call.check_in();
      return call.check_in([&] { return progress(now.soups); });
    });
  });
}

py::list rows_of(const Census& census) {
  py::list rows;
  for (const std::string& code : census.codes_by_count()) {
    const Census::Entry& entry = census.objects.at(code);
    rows.append(py::make_tuple(code, entry.count, ids_of(entry.samples)));
  }
  return rows;
}

py::dict lifespans_of(const Census& census) {
  py::dict lifespans;
  for (const auto& [soup, lifespan] : census.longest_lived)
    lifespans[to_text(soup.text())] = lifespan;
  return lifespans;
}

py::list ranges_of(const Census& census) {
  py::list ranges;
  for (const auto& [seed, first, count] : census.ranges)
    ranges.append(py::make_tuple(seed, first, count));
  return ranges;
}

}  // namespace

void bind_search(py::module_& module) {
  py::class_<Census>(module, "Census")
      .def_static("from_json", [](const std::string& text) { return read_census_text(text); })
      .def_static("read", [](const std::string& path) { return read_census_file(path); })
      .def("soups", &Census::soups)
      .def("rows", rows_of)
      .def("ranges", ranges_of)
      .def("longest_lived", lifespans_of)
      .def("unresolved", [](const Census& self) { return ids_of(self.unresolved.samples); })
      .def("rule", [](const Census& self) { return self.rule.text(); })
      .def("symmetry", [](const Census& self) { return self.symmetry; })
      .def("json", [](const Census& self) { return write_census_text(self); })
      .def("html", [](const Census& self) { return write_census_text(self, CensusFormat::html); })
      .def("save",
           [](const Census& self, const std::string& path) { write_census_file(path, self); })
      .def("merged", [](Census self, const Census& other) {
        self.merge(other);
        return self;
      });
  module.def("search", run_search);
  module.def("random_seed", random_seed);
  module.def("hashsoup", [](const std::string& id, const std::string& symmetry) {
    return hashsoup(id, symmetry);
  });
}

}  // namespace swarlife::python
