#include "os/machine.hpp"

#include <dlfcn.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

struct Cgroup {
  std::string folder;
  bool is_unified;  // Version 2, whose files have other names.
};

/// This process's cgroup and its ancestors, since a limit on any of them binds.
std::vector<Cgroup> cgroups_for(const std::string& controller) {
  std::vector<Cgroup> found;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string listed = "," + line.substr(first + 1, second - first - 1) + ",";
    const bool unified = listed == ",,";
    if (!unified && listed.find("," + controller + ",") == std::string::npos) continue;
    const std::string mount = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::string path = line.substr(second + 1); path.size() > 1 && path[0] == '/';
         path.erase(path.rfind('/'))) {
      found.push_back({mount + path, unified});
    }
    found.push_back({mount, unified});
  }
  return found;
}

std::uint64_t memory_limit_of_cgroup() {
  std::uint64_t least = UINT64_MAX;
  for (const auto& [folder, is_unified] : cgroups_for("memory")) {
    std::ifstream file(folder + (is_unified ? "/memory.max" : "/memory.limit_in_bytes"));
    if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
  }
  return least;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

int process_id() { return getpid(); }

unsigned usable_cores() {
  std::int64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const auto& [folder, is_unified] : cgroups_for("cpu")) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (is_unified) {
      std::ifstream(folder + "/cpu.max") >> quota >> period;
    } else if (std::ifstream(folder + "/cpu.cfs_quota_us") >> quota && quota > 0) {
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<unsigned>(std::max<std::int64_t>(cores, 1));
}

std::uint64_t memory_budget(std::uint64_t requested) {
  if (requested != 0) return requested;
  auto allowed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0)
      allowed = std::min<std::uint64_t>(allowed, limit.rlim_cur);
  }
  static const std::uint64_t of_cgroup = memory_limit_of_cgroup();
  return std::min(allowed, of_cgroup) / 2;
}

// The second is for Linux under Windows.
bool has_nvidia_device() {
  return access("/dev/nvidiactl", R_OK | W_OK) == 0 ||
         access("/usr/lib/wsl/lib/libcuda.so.1", R_OK) == 0;
}

std::uint64_t secret_number() {
  std::uint64_t number = 0;
  if (getentropy(&number, sizeof number) != 0) throw Error("the system gave no random numbers");
  return number;
}

void* library_function(const char* library, const char* name) {
  void* const loaded = dlopen(library, RTLD_NOW);
  return loaded == nullptr ? nullptr : dlsym(loaded, name);
}

void give_back_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace swarlife
