#include <optional>
#include <utility>

#include "parts.hpp"
#include "support/values.hpp"
#include "swarlife/picture.hpp"

namespace swarlife::python {
namespace {

using PictureSettings = std::vector<std::pair<std::string, std::string>>;

void apply_setting(PictureOptions& options, const std::string& name, const std::string& value) {
  UniverseOptions& machine = options.filming.universe;
  if (name == "engine") {
    machine.engine = value;
  } else if (name == "instruction_set") {
    machine.instruction_set = value;
  } else if (name == "threads") {
    machine.threads = static_cast<unsigned>(CountBetween{1, 4096}(value));
  } else if (name == "memory") {
    machine.memory = parse_size(value);
  } else {
    options.set(name, value);
  }
}

PictureOptions options_for_picture(const std::string& file, const PictureSettings& settings) {
  const std::optional<PictureFormat> format = picture_format_for(file);
  if (!format) throw Error("a picture's name must end in .png, .gif or .svg");
  PictureOptions options{.format = *format};
  for (const auto& [name, value] : settings) {
    try {
      apply_setting(options, name, value);
    } catch (const BadValue& error) {
      throw Error(name + ": " + error.what());
    }
  }
  return options;
}

}  // namespace

void bind_pictures(py::module_& module) {
  module.def("draw", [](const Document& document, const std::string& suffix,
                        const PictureSettings& settings) {
    const PictureOptions options = options_for_picture("picture" + suffix, settings);
    std::string file;
    unlocked([&](Unlocked&) {
      return draw([&](std::string_view bytes) { file += bytes; }, document, options);
    });
    return py::bytes(file);
  });
  module.def("save_picture", [](const Document& document, const std::string& path,
                                const PictureSettings& settings) {
    const PictureOptions options = options_for_picture(path, settings);
    unlocked([&](Unlocked&) {
      replace_file(path, [&](const ByteSink& sink) { draw(sink, document, options); });
    });
  });
}

}  // namespace swarlife::python
