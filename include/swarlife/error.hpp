#pragma once

#include <stdexcept>

namespace swarlife {

/// Bad input or a failed run. what() names the cause, in words meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The work does not fit in the memory budget.
class MemoryError : public Error {
 public:
  using Error::Error;
};

}  // namespace swarlife
