#include <array>
#include <utility>

#include "parts.hpp"
#include "rules.hpp"

namespace swarlife::python {
namespace {

using Lines = std::vector<std::string>;

py::tuple read_document(const std::string& source, bool is_path, const std::optional<Rule>& rule,
                        const Lines& folders) {
  const Document document = unlocked([&](Unlocked& call) {
    const ReadOptions options{.rule = rule, .warn = call.warnings(), .rule_folders = folders};
    return is_path ? read_file(source, options) : read_text(source, options);
  });
  py::list comments;
  for (const std::string& line : document.comments) comments.append(to_text(line));
  return py::make_tuple(document.pattern, SharedRule(document.rule), document.generation, comments);
}

Format format_named(std::string_view name) {
  if (name == "rle") return Format::rle;
  if (name == "mc") return Format::macrocell;
  if (name == "cells") return Format::plaintext;
  if (name == "lif") return Format::life_106;
  throw Error("unknown format '" + std::string(name) + "'; the formats are rle, mc, cells and lif");
}

}  // namespace

void bind_documents(py::module_& module) {
  module.def("read", read_document);
  py::class_<Document>(module, "Document")
      .def(py::init<const Pattern&, const Rule&, const BigInt&, const Lines&>())
      .def("text",
           [](const Document& self, const std::string& format) {
             return to_text(unlocked([&](Unlocked& call) {
               return write_text(self, format_named(format), call.warnings());
             }));
           })
      // For the package's own use, where warnings about other programs would only puzzle.
      .def("macrocell",
           [](const Document& self) {
             return to_text(
                 unlocked([&](Unlocked&) { return write_text(self, Format::macrocell); }));
           })
      .def("save", [](const Document& self, const std::string& path) {
        unlocked([&](Unlocked& call) { write_file(path, self, call.warnings()); });
      });
}

}  // namespace swarlife::python
