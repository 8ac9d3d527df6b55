#pragma once

#include <cstdint>

namespace swarlife {

/// While it lives, on any thread, `operator new` and mmap succeed that many times, and then fail:
/// once, or from then on.
class FailingAllocator {
 public:
  FailingAllocator(std::int64_t successes, bool keeps_failing);
  FailingAllocator(const FailingAllocator&) = delete;
  FailingAllocator& operator=(const FailingAllocator&) = delete;
  ~FailingAllocator();

  [[nodiscard]] static bool has_struck();
};

}  // namespace swarlife
