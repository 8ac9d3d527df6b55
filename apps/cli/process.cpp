#include "cli/process.hpp"

#include <gmp.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <future>
#include <new>
#include <utility>

#include "support/thread.hpp"

namespace swarlife::cli {
namespace {

/// mpz_mul frees a number's old digits before it allocates the new ones. If that throws, the
/// number's destructor frees them again. So each block is held back until the next is freed, and is
/// left alone if an allocation fails in between.
struct HeldBlock {
  void* block = nullptr;

  HeldBlock() = default;
  HeldBlock(const HeldBlock&) = delete;
  HeldBlock& operator=(const HeldBlock&) = delete;
  ~HeldBlock() { std::free(std::exchange(block, nullptr)); }
};

// GMP passes its allocator no context.
thread_local HeldBlock held_digits;  // NOLINT(*-avoid-non-const-global-variables)

/// Given up at the first failure. Small numbers then still find room, and the exception comes from
/// one of our own allocations, where the engines are ready for it.
std::atomic<void*> spare_block{nullptr};  // NOLINT(*-avoid-non-const-global-variables)

void* resized_digits(void* block, std::size_t bytes) {
  if (void* resized = std::realloc(block, bytes)) return resized;
  std::free(spare_block.exchange(nullptr));
  if (void* resized = std::realloc(block, bytes)) return resized;
  held_digits.block = nullptr;
  throw std::bad_alloc();
}

void* allocate_digits(std::size_t bytes) {
  void* const block = std::malloc(bytes);
  return block != nullptr ? block : resized_digits(nullptr, bytes);
}

void* reallocate_digits(void* block, std::size_t /*old_bytes*/, std::size_t bytes) {
  return resized_digits(block, bytes);
}

void free_digits(void* block, std::size_t /*bytes*/) {
  std::free(std::exchange(held_digits.block, block));
}

}  // namespace

void set_up_allocators() {
  spare_block = std::malloc(64 << 10);
  mp_set_memory_functions(allocate_digits, reallocate_digits, free_digits);
}

int call_with_deep_stack(const std::function<int()>& work) {
  constexpr rlim_t usual_stack = rlim_t{8} << 20;
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= usual_stack) return work();
  // The new thread takes this one's place, so it takes the signals too.
  sigset_t all;
  sigset_t inherited;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &inherited);
  std::packaged_task<int()> task([&] {
    pthread_sigmask(SIG_SETMASK, &inherited, nullptr);
    return work();
  });
  std::future<int> status = task.get_future();
  const Thread thread([&] { task(); });
  return status.get();
}

}  // namespace swarlife::cli
