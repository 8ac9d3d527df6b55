#pragma once

#include <cstdint>
#include <optional>

#include "support/stopwatch.hpp"
#include "swarlife/stop.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// Keeps the time limit of one pattern, and tells the user's hook how far it has come. While it
/// lives, either may end the work of this thread with Stopped.
class Watch {
 public:
  /// `first_generation` is that of the document, and `limit` the generations allowed from there.
  Watch(const ProgressHook& hook, const BigInt& first_generation, std::int64_t limit,
        std::optional<double> seconds);

  /// Throws Stopped if it is time to.
  void check(const Universe* universe = nullptr);

  /// Throws Stopped, before or during the advance.
  void advance(Universe& universe, std::int64_t generations);

  /// The search has come this far, whatever is run again or on the side.
  void note_time(std::int64_t time) { time_ = time; }

  /// Once the answer is proven, only the hook may keep it from being worked out.
  void lift_time_limit() { seconds_.reset(); }

 private:
  bool keep_going(std::string_view engine, std::uint64_t memory);

  const ProgressHook& hook_;
  const BigInt& first_generation_;
  std::int64_t limit_;
  std::optional<double> seconds_;
  std::int64_t time_ = 0;
  Stopwatch running_;
  double next_call_ = 0;  // By that stopwatch.
  StopScope scope_{[this] { return keep_going({}, 0); }};
};

}  // namespace swarlife::inline analysis
