#include "mpi/run_on_cluster.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "cli/signals.hpp"
#include "formats/bitmap_writer.hpp"
#include "formats/output.hpp"
#include "mpi/job.hpp"
#include "mpi/packed_checkpoint.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"

namespace swarlife::mpi {
namespace {

/// The whole board, as the leader sees it.
class ClusterSimulation final : public cli::Simulation {
 public:
  explicit ClusterSimulation(Job& job) : job_(job), batch_(job.slab().depth()) {}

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

  cli::Report report(bool with_hash) override {
    const Footprint footprint = job_.footprint();
    return {.generation = generation(),
            .population = footprint.population,
            .bounding_box = footprint.bounding_box,
            .rule = job_.heading().rule.text(),
            .engine = engine_name,
            .engines = {engine_name},
            .hash = with_hash ? std::optional(job_.hash()) : std::nullopt};
  }

  void save(const std::string& output) override {
    if (output == "-") return write(stream_sink(stdout), job_.heading(), Format::rle);
    replace(output, job_.heading());
  }

  void save_checkpoint() override {
    const cli::Checkpoint& checkpoint = job_.checkpoint();
    const std::uint64_t seal = cli::seal_of(generation(), job_.hash());
    Document heading = job_.heading();
    if (checkpoint.format()) {
      heading.comments = checkpoint.marked(std::move(heading.comments), seal);
      replace(checkpoint.path(), heading);
    } else {
      write_packed(checkpoint, heading, seal, [&](std::int64_t offset) { job_.pack_rows(offset); });
    }
  }

 private:
  static constexpr std::string_view engine_name = "dense";

  /// All ranks meet after a batch. Batches are kept long enough for that to cost nothing, and short
  /// enough for a signal to be heeded.
  void advance_one_batch(std::int64_t generations) {
    constexpr double short_batch_seconds = 0.04;
    const Stopwatch clock;
    const int signal = job_.advance(generations);
    if (signal != 0 && cli::stop_signal() == 0) std::raise(signal);
    if (generations == batch_ && clock.seconds() < short_batch_seconds) batch_ *= 2;
  }

  void replace(const std::string& path, const Document& heading) {
    replace_file(path, [&](const ByteSink& sink) { write(sink, heading, format_for(path)); });
  }

  void write(const ByteSink& sink, const Document& heading, Format format) {
    const Grid& grid = heading.rule.grid();
    const Bitmap board{corner_of(grid), grid.width,
                       [&](std::int64_t y, auto row) { job_.read_row(y, row); }};
    write_bitmap(sink, heading, board, job_.footprint().bounding_box, format);
  }

  Job& job_;
  std::int64_t batch_;
};

}  // namespace

int run_on_cluster(const cli::Arguments& arguments, const cli::Plan& plan) {
  const Cluster cluster;
  try {
    Job job(cluster, arguments);
    if (cluster.is_leader()) {
      ClusterSimulation simulation(job);
      return cli::drive(simulation, plan);
    }
    job.serve();
  } catch (const SharedFailure& failure) {
    if (cluster.is_leader() && failure.is_usage()) throw cli::UsageError(failure.what());
    if (cluster.is_leader()) throw;
  }
  return cli::exit_done;
}

void let_rank_zero_speak_first(std::span<const char* const> command_line) {
  if (std::ranges::count(command_line, std::string_view("--mpi")) == 0) return;
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    const char* rank = std::getenv(variable);
    if (rank != nullptr && std::string_view(rank) != "0") {
      return std::this_thread::sleep_for(std::chrono::seconds(10));
    }
  }
}

}  // namespace swarlife::mpi
