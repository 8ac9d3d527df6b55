#include "cli/commands.hpp"
#include "cli/driver.hpp"
#include "cli/options.hpp"
#include "cli/ranks.hpp"
#include "cli/simulation.hpp"
#include "support/values.hpp"

namespace swarlife::cli {
namespace {

constexpr double default_seconds_between_checkpoints = 600;

ReportStyle report_style(const Arguments& arguments) {
  arguments.forbid_together("--json", "--csv");
  if (arguments.has("--json")) return ReportStyle::json;
  if (arguments.has("--csv")) return ReportStyle::csv;
  return arguments.has("--every") ? ReportStyle::table : ReportStyle::summary;
}

std::optional<double> seconds_between_checkpoints(const Arguments& arguments) {
  arguments.require_with("--checkpoint-every", "--checkpoint");
  const std::optional<std::string> checkpoint = checkpoint_path(arguments);
  if (!checkpoint) return std::nullopt;
  for (const std::string key : {"PATTERN", "--output"}) {
    const std::optional<std::string> other = arguments.text(key);
    if (other && is_same_file(*other, *checkpoint)) {
      throw UsageError("--checkpoint and " + key + " must be different files");
    }
  }
  return arguments.get("--checkpoint-every", parse_duration)
      .value_or(default_seconds_between_checkpoints);
}

int run(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.text("--output");
  const std::optional<FrameNames> frames =
      output && arguments.has("--every") ? FrameNames::parse(*output) : std::nullopt;
  const Plan plan{.generations = arguments.get("--generations", parse_count).value_or(0),
                  .report_every = arguments.get("--every", parse_positive_count),
                  .style = report_style(arguments),
                  .with_hash = arguments.has("--hash"),
                  .output = frames ? std::nullopt : output,
                  .frames = frames,
                  .checkpoint = arguments.text("--checkpoint"),
                  .seconds_between_checkpoints = seconds_between_checkpoints(arguments)};
  if (arguments.has("--mpi")) return run_on_cluster(arguments, plan);
  check_destinations(plan);
  return drive(*open_local_simulation(arguments), plan);
}

}  // namespace

Command run_command() {
  const Options steps{
      {"-g,--generations", "N", "How far to advance: 5206, 1,000, 1e9, 10^30, 2^100 (default: 0)"},
      {"--every", "N", "Also report at the start and every N generations"},
      {"-o,--output", "FILE",
       "Save the result as .rle, .mc, .cells or .lif, each also with .gz; "
       "- is RLE on standard output. With --every, frame%04d.rle saves each report's cells"},
      {"--json", "", "Report as one JSON object a line"},
      {"--csv", "", "Report as CSV"},
      {"--hash", "", "Add a hash of the live cells and their positions"},
      {"--states", "", "Add the number of cells in each state"},
  };
  const Options long_runs{
      {"--checkpoint", "FILE", "Save here as the run goes; the same command again resumes"},
      {"--checkpoint-every", "TIME", "How often: 30s, 10m, 2h (default: 10m)"},
      {"--mpi", "", "Spread a plane or a torus over the ranks of mpirun"},
  };
  return {.name = "run",
          .summary = "Advance a pattern and report on it",
          .options = joined({pattern_options(), steps, engine_options(), long_runs}),
          .examples =
              {
                  "swarlife run acorn -g 5206",
                  "swarlife run breeder.rle -g 10^30 -o far.mc",
                  "swarlife run r-pentomino -g 1200 --every 1 --csv > population.csv",
                  "swarlife run gosper-gun -g 30 --every 1 -o 'frame%04d.rle'",
                  "swarlife run --soup 2048x2048 --rule B36/S23:T2048,2048 -g 1e5 --json",
                  "swarlife run gemini.mc.gz -g 2^30 --memory 8G --checkpoint gemini.save.mc",
                  "mpirun -n 8 swarlife run --mpi --soup 65536 --rule B3/S23:T65536 -g 1000",
              },
          .run = run,
          .notes = "Ctrl-C stops the run and saves the last complete generation to the output."};
}

}  // namespace swarlife::cli
