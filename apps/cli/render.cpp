#include <fmt/core.h>

#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "os/atomic_file.hpp"
#include "support/text.hpp"
#include "swarlife/picture.hpp"

namespace swarlife::cli {
namespace {

/// Read before any work, so that a mistake shows at once.
PictureOptions picture_options(const Arguments& arguments, const std::string& output) {
  const std::optional<PictureFormat> format = picture_format_for(output);
  if (!format) throw UsageError("--output must end in .png, .gif or .svg");
  arguments.forbid_together("--follow", "--no-follow");
  PictureOptions options{.format = *format,
                         .filming = {.universe = universe_options(arguments)},
                         .title = pattern_name(arguments)};
  const auto set = [&](const std::string& key, const std::string& name, const char* meaning) {
    static_cast<void>(arguments.get(key, [&](std::string_view value) {
      options.set(name, meaning != nullptr ? meaning : value);
      return true;
    }));
  };
  for (const std::string name :
       {"generations", "size", "zoom", "region", "theme", "frames", "every", "fps"}) {
    set("--" + name, name, nullptr);
  }
  set("--follow", "follow", "true");
  set("--no-follow", "follow", "false");
  return options;
}

std::string summary_of(const Film& film, const PictureOptions& options, const BigInt& start) {
  if (options.format == PictureFormat::png) {
    return "generation " + with_commas(start + options.generations.value_or(0));
  }
  const std::string span = "over " + with_commas(film.generations) + " generations";
  if (options.format == PictureFormat::svg) return "the population " + span;
  return fmt::format("{} frames {}{}", film.frames, span,
                     film.loops_cleanly ? ", a seamless loop" : "");
}

int run_render(const Arguments& arguments) {
  const std::string output = arguments.text("--output").value_or("");
  PictureOptions options = picture_options(arguments, output);
  check_writable(output);
  std::string summary;
  replace_file(output, [&](const ByteSink& sink) {
    std::optional<ProgressBar> bar;
    options.stage = [&](const BigInt& generations) { return bar.emplace(generations).hook(); };
    Document document = load_pattern(arguments);
    const BigInt start = document.generation;
    summary = summary_of(draw(sink, std::move(document), options), options, start);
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
