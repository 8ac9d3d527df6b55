#include "cli/ranks.hpp"

#include <algorithm>
#include <thread>

#include "cli/options.hpp"
#include "os/machine.hpp"

namespace swarlife::cli {

int run_on_ranks(const std::function<int(const mpi::Cluster&)>& work) {
  const mpi::Cluster cluster;
  try {
    return work(cluster);
  } catch (const mpi::SharedFailure& failure) {
    if (!cluster.is_leader()) return exit_done;
    if (failure.status() == exit_bad_usage) throw UsageError(failure.what());
    throw;
  }
}

UniverseOptions share_of_machine(const Arguments& arguments, const mpi::Cluster& cluster) {
  const unsigned ranks = cluster.world().ranks_on_this_machine();
  UniverseOptions options = universe_options(arguments);
  if (options.threads == 0) {
    options.threads = std::clamp(std::thread::hardware_concurrency() / ranks, 1U, usable_cores());
  }
  if (options.memory == 0) options.memory = memory_budget(0) / ranks;
  return options;
}

void let_rank_zero_speak_first(std::span<const char* const> command_line) {
  if (std::ranges::count(command_line, std::string_view("--mpi")) == 0) return;
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (environment_variable(variable).value_or("0") != "0") {
      return std::this_thread::sleep_for(std::chrono::seconds(10));
    }
  }
}

}  // namespace swarlife::cli
