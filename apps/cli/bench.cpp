#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/bench_small.hpp"
#include "cli/bench_work.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "os/program/process.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "support/values.hpp"
#include "swarlife/error.hpp"

namespace swarlife::cli {
namespace {

void print_machine(const UniverseOptions& options) {
  fmt::print("cpu              {}\ninstruction set  {}\nthreads          {}\n\n", cpu_name(),
             options.instruction_set.empty() ? instruction_sets().front() : options.instruction_set,
             PreparedRule({}, options).options().threads);
  flush_output();
}

std::string cell_rate(const Work& work, double seconds) {
  const Grid grid = Rule::parse(work.rule).grid();
  const BigInt updates = parse_count(work.generations) * grid.width * grid.height;
  return updates == 0 ? "" : abbreviated(ratio(updates, 1) / seconds);
}

void bench_main_engines(const UniverseOptions& options) {
  constexpr const char* layout = "{:<7}{:<18}{:<24}{:>11}{:>9}{:>11}{:>9}\n";
  fmt::print(layout, "engine", "pattern", "rule", "generations", "time", "gen/s", "cells/s");
  std::uint64_t signature = 0;
  for (const Work& work : main_work) {
    Universe universe = prepare(work, options);
    const BigInt generations = parse_count(work.generations);
    const Stopwatch clock;
    universe.advance(generations);
    const double seconds = clock.seconds();
    signature = mix_bits(signature + universe.hash());
    fmt::print(layout, work.engine, work.pattern + std::string(is_soup(work) ? " soup" : ""),
               work.rule, work.generations, format_duration(seconds),
               abbreviated(ratio(generations, 1) / seconds), cell_rate(work, seconds));
    flush_output();
  }
  fmt::print("\nsignature        {:016x}\n", signature);
}

struct Rung {
  const char* engine;
  double article_seconds;  ///< As Eric Lippert timed his C# versions; 0 where he has none.
  double seconds = 0;
  Pattern result{};
};

constexpr Work acorn_work(const char* engine) {
  return {engine, "acorn", "B3/S23:P256,256", "5000"};
}

/// The best of as many runs as start within a quarter of a second.
void time_single_steps(Rung& rung, const UniverseOptions& options) {
  const Work work = acorn_work(rung.engine);
  const BigInt generations = parse_count(work.generations);
  const BigInt one = 1;
  for (const Stopwatch total; total.seconds() < 0.25;) {
    Universe universe = prepare(work, options);
    const Stopwatch clock;
    while (universe.generation() < generations) universe.advance(one);
    const double seconds = clock.seconds();
    rung.seconds = rung.seconds == 0 ? seconds : std::min(rung.seconds, seconds);
    rung.result = universe.pattern();
  }
}

void bench_classic_engines(const UniverseOptions& options) {
  std::vector<Rung> ladder{{"naive", 4.0},
                           {"pdp7", 0},
                           {"abrash", 0.55},
                           {"stafford", 0.18},
                           {"proto-quicklife-1", 0.77},
                           {"proto-quicklife-2", 0.16},
                           {"dense", 0},
                           {"quick", 0},
                           {"auto", 0}};
  const Rung& naive = ladder.front();
  fmt::print("The acorn for 5,000 single generations on 256 x 256 cells with dead edges.\n");
  flush_output();
  for (Rung& rung : ladder) {
    time_single_steps(rung, options);
    if (rung.result != naive.result) {
      throw Error(fmt::format("the {} engine disagrees with the naive one", rung.engine));
    }
  }
  fmt::print("All engines end on the same {} cells.\n\n", with_commas(naive.result.population()));
  constexpr const char* layout = "{:<18}{:>9}{:>10}{:>10}{:>13}\n";
  fmt::print(layout, "engine", "time", "cells/s", "speed-up", "Lippert's");
  for (const Rung& rung : ladder) {
    const auto speed_up = [](double slow, double fast) {
      return fast > 0 ? fmt::format("{:.1f}x", slow / fast) : "-";
    };
    fmt::print(layout, rung.engine, format_duration(rung.seconds),
               cell_rate(acorn_work(rung.engine), rung.seconds),
               speed_up(naive.seconds, rung.seconds),
               speed_up(naive.article_seconds, rung.article_seconds));
  }
}

int bench(const Arguments& arguments) {
  const UniverseOptions options = universe_options(arguments);
  print_machine(options);
  if (arguments.has("--classic")) {
    bench_classic_engines(options);
  } else if (arguments.has("--small")) {
    bench_small_runs(options);
  } else {
    bench_main_engines(options);
  }
  return exit_done;
}

}  // namespace

Command bench_command() {
  const Option classic{"--classic", "", "Race the classic algorithms and ours on the acorn"};
  const Option small{"--small", "", "Time the tiny runs that scripts make by the million"};
  return {.name = "bench",
          .summary = "Time the engines on built-in work",
          .options = joined({{classic, small}, machine_options()}),
          .examples = {"swarlife bench", "swarlife bench --threads 1", "swarlife bench --classic"},
          .run = bench,
          .notes = "The signature is a hash of all final states. It is the same on every machine."};
}

}  // namespace swarlife::cli
