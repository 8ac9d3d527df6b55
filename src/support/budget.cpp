#include "support/budget.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// To the next size that format_bytes() shows exactly: 1.51 GiB becomes 1.6 GiB.
double rounded_up_bytes(double bytes) {
  double unit = 1;
  while (bytes / unit >= 1024 && unit < 0x1p60) unit *= 1024;
  const double step = bytes / unit < 10 && unit > 1 ? unit / 10 : unit;
  return std::ceil(bytes / step) * step;
}

}  // namespace

void require_memory(std::string_view what, double bytes, std::uint64_t budget) {
  if (bytes <= static_cast<double>(budget)) return;
  // A little more, so that the two sizes differ even when the budget is rounded up too.
  const double shown =
      rounded_up_bytes(std::max(bytes, rounded_up_bytes(static_cast<double>(budget)) + 1));
  throw MemoryError(fmt::format("{} needs {} of memory, but the budget is {}", what,
                                format_bytes(shown), format_bytes(static_cast<double>(budget))));
}

void require_room(std::uint64_t bytes, std::uint64_t budget) {
  if (bytes <= budget) return;
  throw MemoryError(fmt::format("the pattern has outgrown the memory budget of {}",
                                format_bytes(static_cast<double>(budget))));
}

void rethrow_behind(std::string_view front, const Error& error) {
  const std::string message = std::string(front) + error.what();
  if (dynamic_cast<const MemoryError*>(&error) != nullptr) throw MemoryError(message);
  throw Error(message);
}

}  // namespace swarlife
