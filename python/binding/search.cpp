#include "swarlife/search.hpp"

#include <optional>

#include "parts.hpp"
#include "support/stop.hpp"
#include "support/stopwatch.hpp"

namespace swarlife::python {
namespace {

std::vector<std::string> ids_of(const std::vector<SoupId>& soups) {
  std::vector<std::string> ids;
  ids.reserve(soups.size());
  for (const SoupId& soup : soups) ids.push_back(soup.text());
  return ids;
}

/// Takes patterns from `more`, a Python function that gives a list of some, and at last of none.
class OwnSoups {
 public:
  explicit OwnSoups(py::handle more) : more_(more) {}

  std::optional<Pattern> operator()() {
    if (next_ == patterns_.size()) {
      const py::gil_scoped_acquire lock;
      patterns_ = more_().cast<std::vector<Pattern>>();
      next_ = 0;
    }
    return patterns_.empty() ? std::nullopt : std::optional(patterns_[next_++]);
  }

 private:
  py::handle more_;
  std::vector<Pattern> patterns_;
  std::size_t next_ = 0;
};

Census search_with_checkpoint(const SearchCheckpoint& checkpoint, const SearchHook& hook) {
  constexpr double seconds_between_saves = 30;
  Stopwatch since_save;
  bool goes_on = true;
  const Census census = search(checkpoint.remaining(), [&](const SearchProgress& now) {
    goes_on = goes_on && hook(now);
    if (now.has_failed || since_save.seconds() > seconds_between_saves) {
      checkpoint.save(now.census());
      since_save.restart();
    }
    return goes_on;
  });
  checkpoint.save(census);
  return checkpoint.with_earlier(census);
}

Census run_search(const std::optional<std::string>& seed, std::optional<std::uint64_t> soups,
                  py::handle own_soups, std::uint64_t first, const std::string& symmetry,
                  const Rule& rule, std::optional<double> seconds,
                  const std::optional<std::string>& checkpoint, const UniverseOptions& machine,
                  py::handle progress) {
  SearchOptions options{.seed = seed ? *seed : random_seed(),
                        .soups = soups,
                        .first = first,
                        .symmetry = symmetry,
                        .rule = rule,
                        .threads = machine.threads,
                        .memory = machine.memory,
                        .seconds = seconds};
  if (!own_soups.is_none()) options.patterns = OwnSoups(own_soups);
  return unlocked([&](Unlocked& call) {
    // The hook alone stops a search, so that it still gets to save its checkpoint.
    const UnderStopScope none(nullptr);
    const SearchHook hook = [&](const SearchProgress& now) {
      if (progress.is_none()) return call.check_in();
      return call.check_in([&] { return progress(now.soups); });
    };
    return checkpoint ? search_with_checkpoint({*checkpoint, options, !seed}, hook)
                      : search(options, hook);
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
      .def_static("from_json", read_census_text)
      .def_static("read", [](const std::string& path) { return read_census_file(path); })
      .def("soups", &Census::soups)
      .def("rows", rows_of)
      .def("ranges", ranges_of)
      .def("longest_lived", lifespans_of)
      .def("unresolved", [](const Census& self) { return ids_of(self.unresolved.samples); })
      .def("rule", [](const Census& self) { return py::bytes(self.rule.portable_text()); })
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
  module.def("hashsoup", hashsoup);
}

}  // namespace swarlife::python
