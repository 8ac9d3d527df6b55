#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/watch_screen.hpp"
#include "os/machine.hpp"
#include "os/program/terminal.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "viewer/player.hpp"

namespace swarlife::cli {
namespace {

using viewer::Session;

/// None leaves the choice to the pattern's size.
std::optional<Glyphs> glyphs_of(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("--glyphs")) {
    if (name == "ascii") return Glyphs::ascii;
    return name == "blocks" ? Glyphs::blocks : Glyphs::braille;
  }
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = environment_variable(variable).value_or("");
    if (locale.empty()) continue;
    return name_key(locale).find("utf8") == std::string::npos ? std::optional(Glyphs::ascii)
                                                              : std::nullopt;
  }
  return std::nullopt;
}

/// The speed that comes nearest to this many generations a second.
int parse_speed(std::string_view text) {
  const auto rate = static_cast<double>(CountBetween{1, 1'000'000'000}(text));
  return static_cast<int>(std::lround(std::log2(rate / 60)));
}

void obey(char key, viewer::Player& player, WatchScreen& screen) {
  switch (key) {
    case ' ':
    case 'p':
      return player.call(&Session::play_or_pause);
    case '.':
    case 'n':
      return player.call(&Session::step);
    case ',':
      return player.call(&Session::step_back);
    case 'r':
      return player.call(&Session::reset);
    case '[':
    case ']':
      return player.call([&](Session& session) { session.change_speed(key == ']' ? 1 : -1); });
    case '+':
    case '=':
      return screen.zoom(1);
    case '-':
    case '_':
      return screen.zoom(-1);
    case 'f':
      return screen.fit();
    case 'l':
      return screen.toggle_following();
    case 'b':
      return screen.toggle_braille();
    case 'a':
    case 'd':
      return screen.pan(key == 'd' ? 1 : -1, 0);
    case 'w':
    case 's':
      return screen.pan(0, key == 's' ? 1 : -1);
    default:
      return;
  }
}

int run_watch(const Arguments& arguments) {
  const int speed = arguments.get("--speed", parse_speed).value_or(-2);
  UniverseOptions options = universe_options(arguments);
  options.follow_marks = true;
  Terminal::require();
  viewer::Player player(viewer::Moment::of(load_pattern(arguments), pattern_name(arguments)),
                        options);
  Terminal terminal;
  WatchScreen screen(player.update(), terminal.size(), glyphs_of(arguments));
  if (arguments.has("--follow")) screen.toggle_following();
  player.call([&](Session& session) {
    session.set_speed(speed);
    if (!arguments.has("--paused")) session.play();
  });
  for (;;) {
    terminal.show(screen.lines(player.update(), terminal.size()));
    for (const char key : terminal.read_keys(std::chrono::milliseconds(30))) {
      if (key == 'q') return exit_done;
      obey(key, player, screen);
    }
  }
}

}  // namespace

Command watch_command() {
  const Options own{
      {"--speed", "N", "About this many generations a second (default: 15)"},
      {"--paused", "", "Wait for the space bar"},
      {"--follow", "", "Keep the whole pattern in view"},
      {.names = "--glyphs",
       .value = "KIND",
       .help = "The characters to draw with (default: blocks if the pattern fits)",
       .choices = {"blocks", "braille", "ascii"}},
  };
  return {.name = "watch",
          .summary = "Animate a pattern in the terminal",
          .options = joined({pattern_options(), own, engine_options()}),
          .examples =
              {
                  "swarlife watch gosper-gun",
                  "swarlife watch acorn --follow --speed 120 --glyphs braille",
                  "swarlife watch --soup 36x36 --rule B3/S23:T36,36 --engine pdp7",
              },
          .run = run_watch,
          .notes =
              "Keys: space pauses, . and , step on and back, [ and ] change speed, arrows pan,\n"
              "+ and - zoom, f fits, l follows, b switches braille, r resets, q quits."};
}

}  // namespace swarlife::cli
