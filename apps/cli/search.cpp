#include "swarlife/search.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "cli/census_report.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/ranks.hpp"
#include "cli/search_ledger.hpp"
#include "os/program/signals.hpp"
#include "support/values.hpp"
#include "swarlife/sources.hpp"

namespace swarlife::cli {
namespace {

SearchOptions search_options(const Arguments& arguments) {
  const UniverseOptions machine = universe_options(arguments);
  return {.seed = arguments.text("--seed").value_or(""),
          .soups = arguments.get("--soups", parse_uint64),
          .first = arguments.get("--first", parse_uint64).value_or(0),
          .symmetry = arguments.text("--symmetry").value_or("C1"),
          .rule = read_options(arguments).rule.value_or(Rule()),
          .threads = machine.threads,
          .memory = machine.memory,
          .instruction_set = machine.instruction_set,
          .seconds = arguments.get("--time-limit", parse_duration)};
}

/// The patterns of standard input. Unless --rule replaces theirs, the first one's is the search's.
class OwnSoups {
 public:
  explicit OwnSoups(const Arguments& arguments)
      : reading_(read_options(arguments)),
        stream_(PatternStream::of_standard_input(reading_.memory)) {
    rule_ = reading_.rule;
    first_ = read();
  }

  [[nodiscard]] Rule rule() const { return rule_.value_or(Rule()); }

  std::optional<Pattern> next() { return first_ ? std::exchange(first_, {}) : read(); }

 private:
  std::optional<Pattern> read() {
    const std::optional<PatternStream::Entry> entry = stream_.next();
    if (!entry) return std::nullopt;
    try {
      const Document document = entry->read(reading_);
      if (!rule_) rule_ = document.rule;
      if (document.rule == *rule_) return document.pattern;
      throw Error(fmt::format("its rule is {}, not {}; --rule sets one for all",
                              document.rule.text(), rule_->text()));
    } catch (const Error& error) {
      throw Error(
          fmt::format("the pattern from line {} of standard input: {}", entry->line, error.what()));
    }
  }

  ReadOptions reading_;
  PatternStream stream_;
  std::optional<Rule> rule_;
  std::optional<Pattern> first_;
};

int search_soups(const Arguments& arguments) {
  for (const char* other : {"--mpi", "--checkpoint", "--symmetry"})
    arguments.forbid_together("--stdin", other);
  SearchOptions options = search_options(arguments);
  if (arguments.has("--mpi")) return search_on_cluster(arguments, options);
  if (arguments.has("--stdin")) {
    const auto soups = std::make_shared<OwnSoups>(arguments);
    options.rule = soups->rule();
    options.patterns = [soups] { return soups->next(); };
  }
  SearchLedger ledger(arguments, std::move(options));
  defer_stop_signals();
  const Census census = search(
      ledger.remaining(), [&](const SearchProgress& progress) { return ledger.note(progress); });
  return ledger.finish(census, stop_signal());
}

}  // namespace

Command search_command() {
  const Options soups{
      {"--soups", "N", "How many: 1000, 1e6 (default: until Ctrl-C)"},
      {"--seed", "TEXT", "A soup's id is this and its index (default: a new random one)"},
      {"--first", "I", "The index of the first soup (default: 0)"},
      symmetry_option(),
      {"--stdin", "", "Run the patterns of standard input instead, as identify --batch reads them"},
      {"--rule", "RULE",
       "On the plane or a finite grid: B36/S23, 23/3/3, B2/S34H (default: B3/S23)"},
      rule_path_option(),
  };
  const Options long_runs{
      {"--time-limit", "TIME", "Stop after this long: 90s, 10m, 2h"},
      {"--checkpoint", "FILE", "Save here as the search goes; the same command again resumes"},
      {"--checkpoint-every", "TIME", "How often: 10s, 5m (default: 30s)"},
      {"--mpi", "", "Spread the soups over the ranks of mpirun"},
  };
  return {.name = "search",
          .summary = "Run random soups and count what they leave, as apgsearch does",
          .options = joined({soups, census_options(), machine_options(), long_runs}),
          .examples =
              {
                  "swarlife search --soups 1e6",
                  "swarlife search --soups 1e5 --symmetry D8_1 -o census.html",
                  "swarlife search --rule B36/S23 --seed k_abc --checkpoint highlife.json",
                  "swarlife search --seed k_abc --first 3e8 --soups 1e8 -o part-3.json",
                  "swarlife search --stdin < soups.rle",
                  "mpirun -n 8 swarlife search --mpi --soups 1e9 -o census.json",
              },
          .run = search_soups,
          .notes =
              "Ctrl-C reports and saves the soups that are done. Every command opens a soup\n"
              "with --hashsoup ID. Nothing is sent over the network."};
}

}  // namespace swarlife::cli
