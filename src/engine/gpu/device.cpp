#include "engine/gpu/device.hpp"

#include <fmt/core.h>

#include <atomic>
#include <vector>

#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife::gpu {
namespace {

/// A function of NVIDIA's driver API. Its declaration there gives the types of the arguments.
template <class... Arguments>
class DriverCall {
 public:
  explicit DriverCall(const char* name)
      : name_(name),
        function_(reinterpret_cast<int (*)(Arguments...)>(library_function("libcuda.so.1", name))) {
    if (function_ == nullptr) {
      throw Error("the gpu engine needs an NVIDIA GPU and its driver, libcuda.so.1");
    }
  }

  /// The status, which is 0 for success.
  int attempt(Arguments... arguments) const { return function_(arguments...); }
  void operator()(Arguments... arguments) const;

 private:
  const char* name_;
  int (*function_)(Arguments...);
};

template <class... Arguments>
void DriverCall<Arguments...>::operator()(Arguments... arguments) const {
  const int status = attempt(arguments...);
  if (status == 0) return;
  const char* reason = nullptr;
  DriverCall<int, const char**>("cuGetErrorString").attempt(status, &reason);
  throw Error(fmt::format("the GPU's driver failed in {}: {}", name_,
                          reason != nullptr ? reason : "no reason given"));
}

enum class Start : std::uint8_t { untried, failed, done };

std::atomic<Start>& start() {
  static std::atomic<Start> outcome{Start::untried};
  return outcome;
}

/// The first device's primary context, which other libraries in the process share. It is never
/// given up, since the next board would wait for it again.
struct Driver {
  Driver() {
    constexpr int multiprocessor_count = 16;
    int device = 0;
    DriverCall<unsigned>{"cuInit"}(0);
    DriverCall<int*, int>{"cuDeviceGet"}(&device, 0);
    DriverCall<int*, int, int>{"cuDeviceGetAttribute"}(&multiprocessors, multiprocessor_count,
                                                       device);
    DriverCall<void**, int>{"cuDevicePrimaryCtxRetain"}(&context, device);
  }

  DriverCall<void*> push_context{"cuCtxPushCurrent_v2"};
  DriverCall<void**> pop_context{"cuCtxPopCurrent_v2"};
  DriverCall<void*> finish_stream{"cuStreamSynchronize"};
  DriverCall<std::size_t*, std::size_t*> count_memory{"cuMemGetInfo_v2"};
  DriverCall<std::uint64_t*, std::size_t> allocate{"cuMemAlloc_v2"};
  DriverCall<std::uint64_t> free{"cuMemFree_v2"};
  DriverCall<std::uint64_t, const void*, std::size_t> upload{"cuMemcpyHtoD_v2"};
  DriverCall<void*, std::uint64_t, std::size_t> download{"cuMemcpyDtoH_v2"};
  DriverCall<void**, const void*> compile{"cuModuleLoadData"};
  DriverCall<void*> unload{"cuModuleUnload"};
  DriverCall<void**, void*, const char*> find_entry{"cuModuleGetFunction"};
  DriverCall<void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*,
             const void* const*, void**>
      launch{"cuLaunchKernel"};
  int multiprocessors = 0;
  void* context = nullptr;
};

const Driver& driver() {
  static const Driver started = [] {
    start() = Start::failed;
    const Driver made;
    start() = Start::done;
    return made;
  }();
  return started;
}

/// The driver with our context on this thread, and afterwards whichever the caller had. If that
/// fails, so does the call that follows.
class InContext {
 public:
  InContext() : is_pushed_(driver_.push_context.attempt(driver_.context) == 0) {}
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() {
    void* ours = nullptr;
    if (is_pushed_) driver_.pop_context.attempt(&ours);
  }

  const Driver* operator->() const { return &driver_; }

 private:
  const Driver& driver_ = driver();
  bool is_pushed_;
};

}  // namespace

bool may_have_device() { return start() == Start::untried ? has_nvidia_device() : has_started(); }
bool has_started() { return start() == Start::done; }
int multiprocessors() { return driver().multiprocessors; }
void wait() { InContext()->finish_stream(nullptr); }

Buffer::Buffer(std::size_t bytes, std::string_view purpose) {
  const InContext calls;
  if (calls->allocate.attempt(&address_, bytes) == 0) return;
  std::size_t spare = 0;
  std::size_t all = 0;
  calls->count_memory(&spare, &all);
  throw MemoryError(fmt::format("{} needs {} on the GPU, which has {} free", purpose,
                                format_bytes(static_cast<double>(bytes)),
                                format_bytes(static_cast<double>(spare))));
}

Buffer::~Buffer() { InContext()->free.attempt(address_); }

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
  InContext()->upload(address_ + offset, bytes.data(), bytes.size());
}

void Buffer::read(std::size_t offset, std::span<std::byte> bytes) const {
  InContext()->download(bytes.data(), address_ + offset, bytes.size());
}

Function::Function(const std::string& ptx) {
  const InContext calls;
  calls->compile(&module_, ptx.c_str());
  calls->find_entry(&entry_, module_, "run");
}

Function::~Function() { InContext()->unload.attempt(module_); }

void Function::launch(std::int64_t blocks, int warps,
                      std::initializer_list<std::int64_t> arguments) const {
  std::vector<const void*> places;
  for (const std::int64_t& argument : arguments) places.push_back(&argument);
  InContext()->launch(entry_, static_cast<unsigned>(blocks), 1, 1, warp_lanes, warps, 1, 0, nullptr,
                      places.data(), nullptr);
}

}  // namespace swarlife::gpu
