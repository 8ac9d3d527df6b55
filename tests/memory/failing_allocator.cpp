#include "memory/failing_allocator.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>

namespace {

// An allocator has no context.
// NOLINTBEGIN(*-avoid-non-const-global-variables)
std::atomic<bool> is_armed{false};
std::atomic<bool> fails_for_good{false};
std::atomic<std::int64_t> successes_left{0};
// NOLINTEND(*-avoid-non-const-global-variables)

bool must_fail() {
  if (!is_armed) return false;
  const std::int64_t left = successes_left--;
  return left == 0 || (left < 0 && fails_for_good);
}

void* allocate_or_null(std::size_t bytes, std::size_t alignment = alignof(std::max_align_t)) {
  void* block = nullptr;
  if (must_fail()) return nullptr;
  alignment = std::max(alignment, sizeof block);
  return posix_memalign(&block, alignment, std::max<std::size_t>(bytes, 1)) == 0 ? block : nullptr;
}

void* or_throw(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

}  // namespace

// The standard library's array forms call these. A sanitizer's do not, and stay a pair of their
// own.
void* operator new(std::size_t bytes) { return or_throw(allocate_or_null(bytes)); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return allocate_or_null(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return or_throw(allocate_or_null(bytes, static_cast<std::size_t>(alignment)));
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}

extern "C" void* __real_mmap(void* at, std::size_t bytes, int access, int flags, int file,
                             off_t from);

extern "C" void* __wrap_mmap(void* at, std::size_t bytes, int access, int flags, int file,
                             off_t from) {
  if (!must_fail()) return __real_mmap(at, bytes, access, flags, file, from);
  errno = ENOMEM;
  return MAP_FAILED;
}

namespace swarlife {

FailingAllocator::FailingAllocator(std::int64_t successes, bool keeps_failing) {
  successes_left = successes;
  fails_for_good = keeps_failing;
  is_armed = true;
}

FailingAllocator::~FailingAllocator() { is_armed = false; }

bool FailingAllocator::has_struck() { return successes_left < 0; }

}  // namespace swarlife
