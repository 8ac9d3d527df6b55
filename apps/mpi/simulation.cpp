#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/ranks.hpp"
#include "mpi/job.hpp"
#include "mpi/packed_checkpoint.hpp"
#include "os/program/signals.hpp"
#include "pattern/access.hpp"
#include "rule/definition.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "support/warnings.hpp"
#include "swarlife/output.hpp"

namespace swarlife::cli {
namespace {

/// The whole board, as the leader sees it.
class ClusterSimulation final : public Simulation {
 public:
  ClusterSimulation(mpi::Job& job, std::optional<Universe> marked)
      : job_(job), marked_(std::move(marked)), batch_(job.slab().depth()) {
    if (marked_) marked_->advance(job.heading().generation - marked_->generation());
  }

  [[nodiscard]] const BigInt& first_generation() const override { return job_.first_generation(); }
  [[nodiscard]] const BigInt& generation() const override { return job_.heading().generation; }

  void advance(const BigInt& generations, const ProgressHook& hook) override {
    const BigInt target = generation() + generations;
    while (generation() < target) {
      advance_one_batch(at_most(target - generation(), batch_));
      const double fraction = 1 - ratio(target - generation(), generations);
      if (!hook({generation(), fraction, engine_name, job_.slab().bytes()})) return;
    }
  }

  Report report(bool with_hash) override {
    const Cell corner = corner_of(job_.heading().rule.grid());
    const Footprint footprint = footprint_of(job_.count(), corner.x, corner.y);
    return {.generation = generation(),
            .population = footprint.population,
            .bounding_box = footprint.bounding_box,
            .rule = job_.heading().rule.text(),
            .engine = engine_name,
            .engines = {engine_name},
            .hash = with_hash ? std::optional(job_.hash()) : std::nullopt};
  }

  void save(const std::string& output) override {
    if (!marked_) return replace(output, job_.heading());
    write_output(output, [&](const ByteSink& sink, Format format) {
      write_universe(sink, *marked_, job_.heading().comments, format, warn_);
    });
  }

  void save_checkpoint() override {
    const CheckpointMark& checkpoint = job_.checkpoint();
    const std::uint64_t seal = seal_of(generation(), job_.hash());
    Document heading = job_.heading();
    if (checkpoint_format(checkpoint.path())) {
      heading.comments = checkpoint.marked(std::move(heading.comments), seal);
      replace(checkpoint.path(), heading);
    } else {
      mpi::write_packed(checkpoint, heading, seal,
                        [&](std::int64_t offset) { job_.pack_rows(offset); });
    }
  }

 private:
  static constexpr std::string_view engine_name = "dense";

  /// All ranks meet after a batch. Batches are kept long enough for that to cost nothing, and short
  /// enough for a signal to be heeded.
  void advance_one_batch(std::int64_t generations) {
    constexpr double short_batch_seconds = 0.04;
    const Stopwatch clock;
    if (marked_) marked_->advance(generations);
    const int signal = job_.advance(generations);
    if (signal != 0 && stop_signal() == 0) std::raise(signal);
    if (generations == batch_ && clock.seconds() < short_batch_seconds) batch_ *= 2;
  }

  void replace(const std::string& output, Document state) {
    constexpr std::uint64_t room = 4 << 20;
    const Grid& grid = state.rule.grid();
    const Cell corner = corner_of(grid);
    state.pattern = view_of_rows({corner.x, corner.y, grid.width, grid.height}, job_.count(),
                                 [this](std::int64_t y, auto row) { job_.read_row(y, row); });
    write_output(output, [&](const ByteSink& sink, Format format) {
      write_document(sink, state, format, warn_, room);
    });
  }

  mpi::Job& job_;
  std::optional<Universe> marked_;
  WarningHandler warn_ = each_once(print_warning);
  std::int64_t batch_;
};

void check_cluster_arguments(const Arguments& arguments) {
  if (arguments.text("PATTERN") == "-") {
    throw UsageError("--mpi cannot read standard input, since each rank reads its own rows");
  }
  arguments.forbid_together("--mpi", "--states");
  const std::string engine = arguments.text("--engine").value_or("auto");
  if (engine != "auto" && engine != "dense") {
    throw Error("the " + engine + " engine does not run with --mpi; the dense engine does");
  }
  const std::string output = arguments.text("--output").value_or("-");
  if (output != "-" && format_for(output) != Format::rle &&
      format_for(output) != Format::macrocell) {
    throw Error("--mpi writes only .rle and .mc files; `swarlife convert` can then make " + output);
  }
}

/// Marks change nothing unless there are walls, so the ranks can do without them.
Document with_two_states(Document document) {
  const Rule::Family family = document.rule.family();
  if (family == Rule::Family::two_state) return document;
  if (!document.rule.has_marks()) {
    throw Error(
        fmt::format("--mpi runs only two-state rules of 3x3 cells, and {} is of the {} family",
                    document.rule.text(), name_of(family)));
  }
  if (!document.pattern.in_state(wall_state).empty()) {
    throw Error(fmt::format("--mpi cannot run the walls of a {} rule", name_of(family)));
  }
  document.pattern = document.pattern.live();
  document.rule = document.rule.base();
  return document;
}

/// If the output has marks, the leader gets a universe in `marked` that keeps them.
mpi::Assignment assignment_for(const Arguments& arguments, const mpi::Cluster& cluster,
                               std::optional<Universe>& marked) {
  UniverseOptions options = share_of_machine(arguments, cluster);
  ReadOptions reading = read_options(arguments);
  reading.memory = options.memory;
  if (!cluster.is_leader()) reading.warn = {};
  const Document rows = load_pattern(arguments, reading, mpi::own_rows(cluster));
  Document live_rows = with_two_states(rows);
  if (rows.rule.has_marks() && arguments.has("--output") && cluster.is_leader()) {
    print_note("rank 0 works out the marks alone; --rule " + live_rows.rule.text() +
               " saves the live cells at the speed of all ranks");
    options.memory /= 2;
    reading.warn = {};
    const Document whole = load_pattern(arguments, reading, {});
    marked.emplace(whole.pattern, whole.rule, whole.generation,
                   UniverseOptions{.threads = options.threads,
                                   .memory = options.memory,
                                   .instruction_set = options.instruction_set,
                                   .follow_marks = true});
  }
  return {std::move(live_rows), options, arguments.text("--checkpoint")};
}

}  // namespace

int run_on_cluster(const Arguments& arguments, const Plan& plan) {
  return run_on_ranks([&](const mpi::Cluster& cluster) {
    mpi::Assignment assignment{};
    std::optional<Universe> marked;
    cluster.together([&] {
      check_cluster_arguments(arguments);
      if (cluster.is_leader()) check_destinations(plan);
      assignment = assignment_for(arguments, cluster, marked);
    });
    mpi::Job job(cluster, std::move(assignment));
    if (cluster.is_leader()) {
      ClusterSimulation simulation(job, std::move(marked));
      return drive(simulation, plan);
    }
    defer_stop_signals();
    job.serve();
    return exit_done;
  });
}

}  // namespace swarlife::cli
