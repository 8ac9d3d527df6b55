#include "os/machine.hpp"

#include <algorithm>

namespace swarlife {

std::optional<std::string> environment_variable(const char* /*name*/) { return std::nullopt; }

int process_id() { return 1; }

/// Threads share memory only on pages that are served with special headers.
unsigned usable_cores() { return 1; }

/// Half of what 32 bits can address, since a table that grows is copied.
std::uint64_t memory_budget(std::uint64_t requested) {
  constexpr std::uint64_t most = (std::uint64_t{2} << 30) - 1;
  return requested == 0 ? most : std::min(requested, most);
}

bool has_nvidia_device() { return false; }

void* library_function(const char* /*library*/, const char* /*name*/) { return nullptr; }

void give_back_freed_memory() {}

}  // namespace swarlife
