#include "mpi/cluster.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "os/program/module.hpp"

namespace swarlife::mpi {

Cluster::Cluster() {
  void* const start = module_entry("swarlife-mpi.so", "swarlife_start_mpi");
  if (start == nullptr) {
    throw Error(
        "--mpi needs the module swarlife-mpi.so: install the swarlife-mpi package, or install "
        "libopenmpi-dev and openmpi-bin and build swarlife again");
  }
  world_.reset(reinterpret_cast<decltype(&swarlife_start_mpi)>(start)());
}

void Cluster::together(const std::function<void()>& work) const {
  std::string mine;  // The status as one character and the cause, or nothing.
  try {
    work();
  } catch (const std::exception& error) {
    mine = static_cast<char>(cli::exit_status_of(error)) + cli::cause_of(error);
  }
  const std::vector<std::string> failures = world_->all_gather(mine);
  for (std::size_t rank = 0; rank < failures.size(); ++rank) {
    if (failures[rank].empty()) continue;
    const std::string where = rank == 0 ? "" : fmt::format("rank {}: ", rank);
    throw SharedFailure(where + failures[rank].substr(1),
                        static_cast<unsigned char>(failures[rank][0]));
  }
}

void Cluster::or_abort(const std::function<void()>& work) const {
  try {
    work();
  } catch (const SharedFailure&) {
    throw;
  } catch (const std::exception& error) {
    cli::print_error(fmt::format("rank {}: {}", rank(), cli::cause_of(error)));
    world_->abort(cli::exit_status_of(error));
  }
}

}  // namespace swarlife::mpi
