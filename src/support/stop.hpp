#pragma once

// The library's side of a StopScope.

#include <cstdint>

#include "swarlife/stop.hpp"

namespace swarlife {

/// The innermost scope of this thread, or null.
StopScope* current_stop_scope();

/// Throws Stopped if a scope says so. Every loop that can last calls it. It may read the clock.
void stop_point();

/// stop_point() for a loop whose rounds are too short to read the clock in each.
class StopCounter {
 public:
  void tick() {
    if (++ticks_ % 1024 == 0) stop_point();
  }

 private:
  std::uint32_t ticks_ = 0;
};

/// Puts this thread under another thread's scope for a while, or with null under none.
class UnderStopScope {
 public:
  explicit UnderStopScope(StopScope* scope);
  UnderStopScope(const UnderStopScope&) = delete;
  UnderStopScope& operator=(const UnderStopScope&) = delete;
  ~UnderStopScope();

 private:
  StopScope* before_;
};

}  // namespace swarlife
