#pragma once

// What only a program may change, because it holds for the whole process.

#include <functional>

namespace swarlife::cli {

/// Calls `work`, on a thread of its own if `ulimit -s` leaves too little stack for deep trees.
int call_with_deep_stack(const std::function<int()>& work);

}  // namespace swarlife::cli
