#pragma once

// This folder is what only a program may do, because it holds for the whole process. It is no part
// of the library.

#include <functional>
#include <string>
#include <vector>

namespace swarlife {

/// Calls `work`, on a thread of its own if `ulimit -s` leaves too little stack for deep trees.
int call_with_deep_stack(const std::function<int()>& work);

/// Runs another program, apart from our streams and our Ctrl-C. Returns whether it succeeded.
bool run_silently(std::vector<std::string> command);

/// As its maker calls it.
std::string cpu_name();

bool is_executable(const std::string& path);

}  // namespace swarlife
