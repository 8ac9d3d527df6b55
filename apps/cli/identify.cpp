#include "swarlife/identify.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/identify_batch.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "support/values.hpp"
#include "swarlife/error.hpp"
#include "swarlife/output.hpp"

namespace swarlife::cli {
namespace {

IdentifyOptions identify_options(const Arguments& arguments) {
  IdentifyOptions options{.seconds = arguments.get("--time-limit", parse_duration),
                          .with_cells = arguments.has("--objects") || arguments.has("--output"),
                          .universe = universe_options(arguments)};
  if (const std::optional<BigInt> limit = arguments.get("--limit", parse_positive_count)) {
    options.limit = at_most(*limit, INT64_MAX);
  }
  return options;
}

void print_lines(std::FILE* stream, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) fmt::print(stream, "{}\n", line);
}

int check_claim(const Arguments& arguments, const BigInt& period) {
  const IdentifyOptions options = identify_options(arguments);
  const Document document = load_pattern(arguments);
  ProgressBar bar(period);
  const Stopwatch clock;
  const PeriodCheck check =
      check_period(document, period, options.universe, [&](const Progress& progress) {
        bar.update(progress);
        return !options.seconds || clock.seconds() < *options.seconds;
      });
  bar.hide();
  if (check.verdict == PeriodCheck::Verdict::stopped) {
    throw Error("the time limit came before the end of the period");
  }
  print_lines(stdout, {arguments.has("--json") ? to_json(check) : describe(check)});
  return check.verdict == PeriodCheck::Verdict::holds ? exit_done : exit_failed;
}

void save_ash(const Arguments& arguments, const Document& document, const Identity& identity) {
  if (!identity.lifespan) throw Error("there is no ash to save: the pattern has not settled");
  const Document ash{
      arguments.has("--without-ships") ? identity.ash - identity.escaping_ships : identity.ash,
      document.rule, *identity.lifespan};
  const std::uint64_t room = memory_budget(universe_options(arguments).memory) / 2;
  write_output(arguments.text("--output").value_or("-"), [&](const ByteSink& sink, Format format) {
    write_document(sink, ash, format, print_warning, room);
  });
}

int identify_one(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.text("--output");
  if (output) check_pattern_output(*output);
  IdentifyOptions options = identify_options(arguments);
  const Document document = load_pattern(arguments);
  ProgressBar bar(options.limit.value_or(usual_identify_limit));
  options.hook = bar.hook();
  Identity identity = identify(document, options);
  bar.hide();

  if (!arguments.has("--objects")) identity.placed_objects.clear();
  const bool as_json = arguments.has("--json");
  print_lines(output == "-" ? stderr : stdout,
              as_json ? std::vector{to_json(identity)} : describe(identity));
  flush_output();
  if (!as_json && !identity.proven)
    print_note("--limit N or --time-limit TIME lets it look further");
  if (output) save_ash(arguments, document, identity);
  return exit_done;
}

int run_identify(const Arguments& arguments) {
  arguments.require_with("--without-ships", "--output");
  for (const char* other : {"--output", "--period", "--soup", "--density", "--seed"}) {
    arguments.forbid_together("--batch", other);
  }
  for (const char* other : {"--output", "--objects", "--limit"}) {
    arguments.forbid_together("--period", other);
  }
  std::vector<std::string> sources = arguments.texts("PATTERN");
  if (arguments.has("--batch")) {
    if (sources.empty()) sources.emplace_back("-");
    return identify_batch(sources, read_options(arguments), identify_options(arguments),
                          arguments.has("--json"));
  }
  if (sources.size() > 1) throw UsageError("more than one PATTERN needs --batch");
  const std::optional<BigInt> period = arguments.get("--period", parse_positive_count);
  return period ? check_claim(arguments, *period) : identify_one(arguments);
}

}  // namespace

Command identify_command() {
  Options patterns = pattern_options();
  patterns.front().repeats = true;
  const Options own{
      {"-g,--limit", "N", "Give up after N generations (default: 100,000, or after 20 s)"},
      {"--time-limit", "TIME", "Give up after this long: 90s, 10m, 2h"},
      {"--json", "", "Report as one JSON object a pattern"},
      {"--objects", "", "List each object with its position and velocity"},
      {"-o,--output", "FILE", "Save the ash: .rle, .mc, .cells or .lif, or - for standard output"},
      {"--without-ships", "", "Leave the ships that escape out of the saved ash"},
      {"--period", "N", "Only check whether the pattern returns after N generations"},
      {"--batch", "", "Report on many: each PATTERN, or standard input, may hold any number"},
  };
  return {.name = "identify",
          .summary = "Say what a pattern is, what becomes of it and what it is made of",
          .options = joined({patterns, own, engine_options()}),
          .examples =
              {
                  "swarlife identify pentadecathlon",
                  "swarlife identify acorn --json",
                  "swarlife identify r-pentomino --objects -o ash.rle --without-ships",
                  "swarlife identify --soup 16x16 --seed 7 --rule HighLife",
                  "swarlife identify slow-loop.rle --limit 1e7",
                  "swarlife identify gemini.mc.gz --period 33699586",
                  "swarlife identify --batch --json < collisions.txt",
              },
          .run = run_identify,
          .notes =
              "An answer is proven on the cells themselves unless it says that it is only\n"
              "observed. The status is 1 if a claimed period fails, or any pattern of a batch."};
}

}  // namespace swarlife::cli
