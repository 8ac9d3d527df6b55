#include "analysis/identify.hpp"

#include <fmt/core.h>

#include "analysis/describe.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "cli/values.hpp"
#include "support/numbers.hpp"

namespace swarlife::cli {
namespace {

/// No value needs escaping: they are all digits and fixed words.
std::string identity_json(const Document& document, const Identity& identity) {
  using Kind = Identity::Kind;
  std::string json = fmt::format(R"({{"kind":"{}")", name_of(identity.kind));
  const auto add = [&](std::string_view key, const std::string& value) {
    json += fmt::format(R"(,"{}":"{}")", key, value);
  };
  const Motion& motion = identity.motion;
  if (identity.repeats() || identity.kind == Kind::settles) add("period", motion.period.get_str());
  if (identity.kind == Kind::spaceship) {
    add("dx", motion.dx.get_str());
    add("dy", motion.dy.get_str());
    add("speed", speed_text(motion));
  }
  if (const auto code = apgcode_of(document, identity)) add("apgcode", *code);
  if (identity.kind == Kind::dies || identity.kind == Kind::settles) {
    add("settles_at", identity.generation.get_str());
  }
  if (identity.kind == Kind::unresolved) add("generation", identity.generation.get_str());
  add("population", identity.population.get_str());
  return json + "}";
}

int run_identify(const Arguments& arguments) {
  const std::optional<BigInt> limit = arguments.get("--limit", parse_positive_count);
  IdentifyOptions options{.seconds = arguments.get("--time-limit", parse_duration),
                          .universe = universe_options(arguments)};
  // A limit that the user gives replaces all the usual ones.
  if (limit || options.seconds) {
    options.limit = at_most(limit.value_or(no_limit), no_limit);
    options.growth_limit = no_limit;
  } else {
    options.seconds = usual_identify_seconds;
  }
  const Document document = load_pattern(arguments);
  ProgressBar bar(options.limit);
  options.hook = bar.hook();
  const Identity identity = identify(document, options);
  bar.hide();

  if (arguments.has("--json")) {
    fmt::print("{}\n", identity_json(document, identity));
    return exit_done;
  }
  for (const std::string& line : describe(document, identity)) fmt::print("{}\n", line);
  if (identity.kind == Identity::Kind::unresolved) {
    flush_output();
    print_note("--limit N or --time-limit TIME lets it look further");
  }
  return exit_done;
}

}  // namespace

Command identify_command() {
  const Options own{
      {"-g,--limit", "N", "Give up after N generations (default: 100,000, or after 20 s)"},
      {"--time-limit", "TIME", "Give up after this long: 90s, 10m, 2h"},
      {"--json", "", "Report as one JSON object"},
  };
  return {.name = "identify",
          .summary = "Say what a pattern is, or what becomes of it",
          .options = joined({pattern_options(), own, engine_options()}),
          .examples =
              {
                  "swarlife identify pentadecathlon",
                  "swarlife identify acorn --json",
                  "swarlife identify --soup 16x16 --seed 7 --rule HighLife",
                  "swarlife identify slow-loop.rle --limit 1e7",
              },
          .run = run_identify,
          .notes = "Every answer but `unresolved` is proven on the cells themselves."};
}

}  // namespace swarlife::cli
