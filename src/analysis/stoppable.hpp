#pragma once

#include <exception>
#include <functional>

#include "swarlife/stop.hpp"

namespace swarlife::inline analysis {

/// Does `work` in a StopScope, and returns false if `keep_going` said to stop. What that throws is
/// passed on only once the work has ended, where no part of it can take that for its own failure.
inline bool run_stoppable(const std::function<bool()>& keep_going,
                          const std::function<void()>& work) {
  bool goes_on = true;
  std::exception_ptr failure;
  try {
    const StopScope scope([&] {
      try {
        goes_on = keep_going();
      } catch (...) {
        failure = std::current_exception();
        goes_on = false;
      }
      return goes_on;
    });
    work();
  } catch (const Stopped&) {
    if (goes_on) throw;
  }
  if (failure) std::rethrow_exception(failure);
  return goes_on;
}

}  // namespace swarlife::inline analysis
