#include "mpi/cluster.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "modules/module.hpp"

namespace swarlife::mpi {
namespace {

constexpr char usage_tag = 'U';
constexpr char error_tag = 'E';

/// A tag and the cause, or nothing.
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return "";
  } catch (const cli::UsageError& error) {
    return usage_tag + cli::cause_of(error);
  } catch (const std::exception& error) {
    return error_tag + cli::cause_of(error);
  }
}

}  // namespace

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
  const std::vector<std::string> failures = world_->all_gather(failure_of(work));
  for (std::size_t rank = 0; rank < failures.size(); ++rank) {
    if (failures[rank].empty()) continue;
    const std::string where = rank == 0 ? "" : fmt::format("rank {}: ", rank);
    throw SharedFailure(where + failures[rank].substr(1), failures[rank][0] == usage_tag);
  }
}

void Cluster::or_abort(const std::function<void()>& work) const {
  try {
    work();
  } catch (const SharedFailure&) {
    throw;
  } catch (const std::exception& error) {
    cli::print_error(fmt::format("rank {}: {}", rank(), cli::cause_of(error)));
    world_->abort(cli::exit_failed);
  }
}

}  // namespace swarlife::mpi
