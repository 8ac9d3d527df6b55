#include "swarlife/search.hpp"

#include "cli/census_report.hpp"
#include "cli/cluster_search.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/search_ledger.hpp"
#include "cli/signals.hpp"
#include "cli/values.hpp"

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
          .instruction_set = machine.instruction_set};
}

int search_soups(const Arguments& arguments) {
  if (arguments.has("--mpi")) return search_on_cluster(arguments, search_options(arguments));
  SearchLedger ledger(arguments, search_options(arguments));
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
      {"--rule", "RULE", "Any isotropic rule of two states (default: B3/S23)"},
  };
  const Options long_runs{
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
                  "mpirun -n 8 swarlife search --mpi --soups 1e9 -o census.json",
              },
          .run = search_soups,
          .notes =
              "Ctrl-C reports and saves the soups that are done. Every command opens a soup\n"
              "with --hashsoup ID. Nothing is sent over the network."};
}

}  // namespace swarlife::cli
