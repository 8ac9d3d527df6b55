#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "cli/values.hpp"
#include "engine/lasting_pattern.hpp"
#include "engine/universe_access.hpp"
#include "formats/output.hpp"
#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "render/plot.hpp"
#include "render/scene.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::cli {
namespace {

Size parse_picture_size(std::string_view text) {
  const Dimensions size = parse_dimensions(text);
  if (std::max(size.width, size.height) > longest_picture_side) {
    throw UsageError(fmt::format("a side has at most {} pixels", longest_picture_side));
  }
  return {static_cast<int>(size.width), static_cast<int>(size.height)};
}

Scale parse_zoom(std::string_view text) {
  if (!take_prefix(text, "1/")) return {static_cast<int>(CountBetween{1, 1024}(text)), 0};
  const BigInt cells = parse_positive_count(text);
  const int shift = bit_length(cells) - 1;
  if (cells != power_of_two(shift) || shift > max_tree_level) {
    throw UsageError("the N of 1/N must be a power of two, at most 2^4096");
  }
  return {1, shift};
}

/// What the options ask for, read before any work so that a mistake shows at once.
struct Order {
  std::optional<BigInt> generations;
  Framing framing;
  Filming filming;
  std::string title;
};

Order order_of(const Arguments& arguments) {
  arguments.forbid_together("--follow", "--no-follow");
  Order order{
      arguments.get("--generations", parse_count),
      {arguments.get("--region", parse_box), arguments.get("--zoom", parse_zoom),
       arguments.get("--size", parse_picture_size),
       arguments.text("--theme") == "dark" ? dark_theme : light_theme, arguments.has("--theme")},
      {.frames = arguments.get("--frames", CountBetween{1, 100'000}),
       .step = arguments.get("--every", parse_positive_count),
       .frames_per_second = arguments.get("--fps", CountBetween{1, 50}),
       .universe = universe_options(arguments)},
      pattern_name(arguments)};
  if (arguments.has("--follow") || arguments.has("--no-follow")) {
    order.filming.follow = arguments.has("--follow");
  }
  return order;
}

/// Takes the document by value, so that its cells are freed once the engine has them.
Universe advanced(Document document, const Order& order) {
  UniverseOptions options = order.filming.universe;
  options.follow_marks = true;
  Universe universe(std::exchange(document.pattern, {}), document.rule, document.generation,
                    options);
  ProgressBar bar(*order.generations);
  universe.advance(*order.generations, bar.hook());
  return universe;
}

/// A soup that is too large for any engine would take too long to look at.
void require_drawable(const Document& document) {
  if (PatternAccess::soup(document.pattern) == nullptr) return;
  require_memory("the soup", storage_bytes(document.pattern), memory_budget(0));
}

// Each of these sends a file's bytes to `sink`, and returns what to tell the user about it.

std::string draw_picture(const ByteSink& sink, Document document, const Order& order) {
  std::optional<Universe> universe;
  if (order.generations.value_or(0) > 0) {
    universe = advanced(std::move(document), order);
    document = {UniverseAccess::view(*universe), universe->rule(), universe->generation()};
  }
  require_drawable(document);
  render_png(sink, document, order.framing);
  return "generation " + with_commas(document.generation);
}

std::string draw_animation(const ByteSink& sink, Document document, const Order& order) {
  if (order.generations.value_or(0) > 0) {
    const Universe universe = advanced(std::move(document), order);
    document = {lasting_pattern(UniverseAccess::engine(universe)), universe.rule(),
                universe.generation()};
  }
  require_drawable(document);
  ProgressBar bar(order.filming.frames.value_or(1) * order.filming.step.value_or(1));
  Filming filming = order.filming;
  filming.hook = bar.hook();
  const Film film = render_gif(sink, document, order.framing, filming);
  return fmt::format("{} frames over {} generations{}", film.frames, with_commas(film.generations),
                     film.loops_cleanly ? ", a seamless loop" : "");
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

std::string draw_plot(const ByteSink& sink, const Document& document, const Order& order) {
  constexpr int most_samples = 1'000'000;
  const UniverseOptions& options = order.filming.universe;
  const Size size = order.framing.size.value_or(Size{900, 480});
  if (size.width < 240 || size.height < 160)
    throw UsageError("--size: a plot needs at least 240x160");
  const BigInt generations =
      order.generations ? *order.generations : interesting_generations(document, options);
  // HashLife is fastest at steps that are powers of two.
  const BigInt step = order.filming.step.value_or(power_of_two(bit_length(generations / 4096)));
  if (generations > step * most_samples) {
    throw UsageError("--every: a plot has at most a million points");
  }
  ProgressBar bar(generations);
  const std::vector<Sample> samples =
      sample_population(document, generations, step, options, bar.hook());
  sink(render_plot(samples, order.title + " · " + document.rule.text(), size, order.framing.theme));
  return fmt::format("the population over {} generations", with_commas(generations));
}

int run_render(const Arguments& arguments) {
  const std::string output = arguments.text("--output").value_or("");
  const std::string suffix = lowercase(std::filesystem::path(output).extension().string());
  if (suffix != ".png" && suffix != ".gif" && suffix != ".svg") {
    throw UsageError("--output must end in .png, .gif or .svg");
  }
  const auto forbid_if = [&](bool condition, std::initializer_list<const char*> keys) {
    for (const std::string key : keys) {
      if (condition && arguments.has(key)) throw UsageError(key + " does not apply to " + suffix);
    }
  };
  forbid_if(suffix != ".gif", {"--frames", "--fps", "--follow", "--no-follow"});
  forbid_if(suffix == ".png", {"--every"});
  forbid_if(suffix == ".svg", {"--zoom", "--region"});
  const Order order = order_of(arguments);
  check_writable(output);

  std::string summary;
  replace_file(output, [&](const ByteSink& sink) {
    if (suffix == ".png") summary = draw_picture(sink, load_pattern(arguments), order);
    if (suffix == ".gif") summary = draw_animation(sink, load_pattern(arguments), order);
    if (suffix == ".svg") summary = draw_plot(sink, load_pattern(arguments), order);
  });
  fmt::print("Wrote {}: {}.\n", printable(output), summary);
  return exit_done;
}

}  // namespace

Command render_command() {
  const Options own{
      {"-o,--output", "FILE", "A picture (.png), an animation (.gif) or a population plot (.svg)",
       true},
      {"-g,--generations", "N", "Advance this far first; for a plot, how far it goes"},
      {"--size", "WxH", "In pixels (default: to suit the pattern)"},
      {"--zoom", "Z", "Pixels a cell, such as 8 or 1/64 (default: fit)"},
      {"--region", "X,Y,W,H", "The cells to show (default: all)"},
      {.names = "--theme",
       .value = "THEME",
       .help = "The colours (default: light)",
       .choices = {"light", "dark"}},
      {"--frames", "N", "Frames of an animation (default: one period, or else 200)"},
      {"--every", "N", "Generations between frames, or between the points of a plot"},
      {"--fps", "N", "Frames a second, up to 50"},
      {"--follow", "", "Keep the pattern in the centre (default for a spaceship)"},
      {"--no-follow", "", "Keep the camera still"},
  };
  return {.name = "render",
          .summary = "Draw a pattern as a PNG, an animated GIF or an SVG population plot",
          .options = joined({pattern_options(), own, engine_options()}),
          .examples =
              {
                  "swarlife render acorn -g 5206 -o ash.png",
                  "swarlife render gosper-gun -o gun.gif --theme dark",
                  "swarlife render r-pentomino -o start.gif --frames 100 --every 2 --zoom 4",
                  "swarlife render rabbits -g 20000 -o population.svg",
              },
          .run = run_render};
}

}  // namespace swarlife::cli
