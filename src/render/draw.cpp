// PictureOptions, and the way from them to each kind of file.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "render/plot.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/picture.hpp"
#include "swarlife/stop.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::inline render {
namespace {

constexpr std::array<std::string_view, 3> picture_suffixes{".png", ".gif", ".svg"};

Size parse_picture_size(std::string_view text) {
  const Dimensions size = parse_dimensions(text);
  if (std::max(size.width, size.height) > longest_picture_side) {
    throw BadValue(fmt::format("a side has at most {} pixels", longest_picture_side));
  }
  return {static_cast<int>(size.width), static_cast<int>(size.height)};
}

Scale parse_zoom(std::string_view text) {
  if (!take_prefix(text, "1/")) return {static_cast<int>(CountBetween{1, 1024}(text)), 0};
  const BigInt cells = parse_positive_count(text);
  const int shift = bit_length(cells) - 1;
  if (cells != power_of_two(shift) || shift > max_tree_level) {
    throw BadValue("the N of 1/N must be a power of two, at most 2^4096");
  }
  return {1, shift};
}

bool is_second_of(std::string_view first, std::string_view second, std::string_view text) {
  if (text == first || text == second) return text == second;
  throw BadValue(fmt::format("{} is not one of {}, {}", excerpt(text), first, second));
}

bool applies_to(PictureFormat format, std::string_view name) {
  if (name == "frames" || name == "fps" || name == "follow") return format == PictureFormat::gif;
  if (name == "zoom" || name == "region") return format != PictureFormat::svg;
  return name != "every" || format != PictureFormat::png;
}

ProgressHook hook_for_stage(const PictureOptions& options, const BigInt& generations) {
  return options.stage ? options.stage(generations) : ProgressHook();
}

/// Takes the document's cells, so that they are freed once the engine has them.
Universe advanced_for_picture(Document& document, const PictureOptions& options) {
  UniverseOptions machine = options.filming.universe;
  machine.follow_marks = true;
  Universe universe(std::exchange(document.pattern, {}), document.rule, document.generation,
                    machine);
  if (!universe.advance(*options.generations, hook_for_stage(options, *options.generations))) {
    throw Stopped();
  }
  document.generation = universe.generation();
  return universe;
}

/// A soup is drawn without being held, but one that no engine here could hold would take too long.
void require_drawable(const Pattern& pattern, std::uint64_t memory) {
  if (PatternAccess::soup(pattern) == nullptr) return;
  const double bytes = storage_bytes(pattern);
  if (bytes <= static_cast<double>(memory_budget(0))) return;
  require_memory("the soup", bytes, memory_budget(memory));
}

Film draw_still(const ByteSink& sink, Document document, const PictureOptions& options) {
  std::optional<Universe> universe;
  if (options.generations.value_or(0) > 0) {
    universe = advanced_for_picture(document, options);
    document.pattern = view_of(*universe);
  }
  require_drawable(document.pattern, options.filming.universe.memory);
  render_png(sink, document, options.framing);
  return {.frames = 1, .generations = 0};
}

Film draw_animation(const ByteSink& sink, Document document, const PictureOptions& options) {
  if (options.generations.value_or(0) > 0) {
    document.pattern = lasting_pattern(advanced_for_picture(document, options));
  }
  Filming filming = options.filming;
  require_drawable(document.pattern, filming.universe.memory);
  filming.hook = hook_for_stage(options, filming.frames.value_or(1) * filming.step.value_or(1));
  return render_gif(sink, document, options.framing, filming);
}

/// Until a little after the pattern settles, if that is soon found.
BigInt interesting_generations(const Document& document, const UniverseOptions& options) {
  const Identity identity =
      identify(document, {.limit = 20'000, .seconds = 5, .with_cells = false, .universe = options});
  if (!identity.lifespan) return 1000;
  const BigInt lifetime = identity.generation - document.generation;
  return lifetime +
         std::max<BigInt>({lifetime / 10, 10, 3 * at_most(identity.motion.period, 10'000)});
}

Film draw_plot(const ByteSink& sink, const Document& document, const PictureOptions& options) {
  constexpr int most_samples = 1'000'000;
  const UniverseOptions& machine = options.filming.universe;
  const Size size = options.framing.size.value_or(Size{900, 480});
  if (size.width < 240 || size.height < 160) throw BadValue("a plot's size is at least 240x160");
  const BigInt generations =
      options.generations ? *options.generations : interesting_generations(document, machine);
  // HashLife is fastest at steps that are powers of two.
  const BigInt step = options.filming.step.value_or(power_of_two(bit_length(generations / 4096)));
  if (generations > step * most_samples) throw BadValue("a plot has at most a million points");
  const std::vector<Sample> samples =
      sample_population(document, generations, step, machine, hook_for_stage(options, generations));
  sink(render_plot(samples, options.title + " · " + document.rule.text(), size,
                   options.framing.theme));
  return {.frames = 1, .generations = generations};
}

}  // namespace

std::optional<PictureFormat> picture_format_for(const std::filesystem::path& path) {
  const auto found = std::ranges::find(picture_suffixes, lowercase(path.extension().string()));
  if (found == picture_suffixes.end()) return std::nullopt;
  return static_cast<PictureFormat>(found - picture_suffixes.begin());
}

void PictureOptions::set(std::string_view name, std::string_view value) {
  if (!applies_to(format, name)) {
    throw BadValue(fmt::format("does not apply to {}", picture_suffixes[static_cast<int>(format)]));
  }
  if (name == "generations") {
    generations = parse_count(value);
  } else if (name == "size") {
    framing.size = parse_picture_size(value);
  } else if (name == "zoom") {
    framing.scale = parse_zoom(value);
  } else if (name == "region") {
    framing.region = parse_box(value);
  } else if (name == "theme") {
    framing.theme = is_second_of("light", "dark", value) ? dark_theme : light_theme;
    framing.is_theme_chosen = true;
  } else if (name == "frames") {
    filming.frames = CountBetween{1, 100'000}(value);
  } else if (name == "every") {
    filming.step = parse_positive_count(value);
  } else if (name == "fps") {
    filming.frames_per_second = CountBetween{1, 50}(value);
  } else if (name == "follow") {
    filming.follow = is_second_of("false", "true", value);
  } else {
    throw BadValue("is no setting of a picture");
  }
}

Film draw(const ByteSink& sink, Document document, const PictureOptions& options) {
  if (options.format == PictureFormat::svg) return draw_plot(sink, document, options);
  return (options.format == PictureFormat::png ? draw_still : draw_animation)(
      sink, std::move(document), options);
}

}  // namespace swarlife::inline render
