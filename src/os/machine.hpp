#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace swarlife {

std::optional<std::string> environment_variable(const char* name);

/// Changes in the child of a fork.
int process_id();

/// A number that nobody can guess, from the system. Throws Error if it gives none.
std::uint64_t secret_number();

/// The cores that the affinity mask and the cgroup's quota allow.
unsigned usable_cores();

/// `requested`, or for 0 half of what the machine, the cgroup and the rlimits allow.
std::uint64_t memory_budget(std::uint64_t requested);

/// The heap may keep what was freed, and an engine that maps its own pages cannot reuse that.
void give_back_freed_memory();

/// Whether NVIDIA's driver seems to be running. It takes microseconds, and loads nothing.
bool has_nvidia_device();

/// A function of a shared library, which stays loaded. Null if either is missing.
void* library_function(const char* library, const char* name);

}  // namespace swarlife
