// Stands in for NVIDIA's libcuda.so.1, as a very small and slow GPU.

#include <cstring>
#include <iterator>
#include <mutex>
#include <stdexcept>

#include "ptx_machine.hpp"

namespace {

using emulator::PtxMachine;

constexpr std::size_t all_memory = 64 << 20;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a driver's state is global.
std::mutex mutex;
std::map<std::uint64_t, std::vector<std::byte>> allocations;
std::uint64_t next_address = std::uint64_t{1} << 40;
thread_local int contexts = 0;
thread_local std::string last_failure;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

std::byte* bytes_at(std::uint64_t address, std::size_t bytes) {
  const auto after = allocations.upper_bound(address);
  if (after != allocations.begin()) {
    auto& [start, memory] = *std::prev(after);
    if (address + bytes <= start + memory.size()) return &memory[address - start];
  }
  throw std::out_of_range("an address outside all allocations");
}

int status_of(const auto& work) {
  try {
    const std::scoped_lock lock(mutex);
    if (contexts == 0) throw std::logic_error("no context is current");
    work();
    return 0;
  } catch (const std::exception& failure) {
    last_failure = failure.what();
    return 1;
  }
}

int answer(auto* place, auto value) {
  *place = value;
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's.
extern "C" {

int cuInit(unsigned /*flags*/) { return 0; }
int cuDeviceGet(int* device, int ordinal) { return answer(device, ordinal); }
int cuDeviceGetAttribute(int* value, int /*attribute*/, int /*device*/) { return answer(value, 3); }
int cuDevicePrimaryCtxRetain(void** context, int /*device*/) { return answer(context, &mutex); }
int cuCtxPushCurrent_v2(void* /*context*/) { return answer(&contexts, contexts + 1); }
int cuCtxPopCurrent_v2(void** /*context*/) { return answer(&contexts, contexts - 1); }
int cuGetErrorString(int /*status*/, const char** text) {
  return answer(text, last_failure.c_str());
}
int cuStreamSynchronize(void* /*stream*/) {
  return status_of([] {});
}

int cuMemGetInfo_v2(std::size_t* spare, std::size_t* all) {
  return status_of([&] { *spare = *all = all_memory; });
}

int cuMemAlloc_v2(std::uint64_t* address, std::size_t bytes) {
  return status_of([&] {
    if (bytes > all_memory) throw std::length_error("out of memory");
    allocations[*address = next_address += 2 * all_memory].assign(bytes, std::byte{0xa7});
  });
}

int cuMemFree_v2(std::uint64_t address) {
  return status_of([&] { allocations.erase(address); });
}

int cuMemcpyHtoD_v2(std::uint64_t to, const void* from, std::size_t bytes) {
  return status_of([&] { std::memcpy(bytes_at(to, bytes), from, bytes); });
}

int cuMemcpyDtoH_v2(void* to, std::uint64_t from, std::size_t bytes) {
  return status_of([&] { std::memcpy(to, bytes_at(from, bytes), bytes); });
}

int cuModuleLoadData(void** module, const void* ptx) {
  return status_of([&] { *module = new PtxMachine(static_cast<const char*>(ptx)); });
}

int cuModuleUnload(void* module) {
  return status_of([&] { delete static_cast<PtxMachine*>(module); });
}

int cuModuleGetFunction(void** entry, void* module, const char* /*name*/) {
  return answer(entry, module);
}

int cuLaunchKernel(void* entry, unsigned blocks, unsigned /*grid_y*/, unsigned /*grid_z*/,
                   unsigned /*lanes*/, unsigned warps, unsigned /*block_z*/, unsigned /*shared*/,
                   void* /*stream*/, const void* const* arguments, void** /*extra*/) {
  return status_of(
      [&] { static_cast<PtxMachine*>(entry)->launch(blocks, warps, arguments, bytes_at); });
}
}
// NOLINTEND(readability-identifier-naming)
