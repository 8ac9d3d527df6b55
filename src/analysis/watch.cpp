#include "analysis/watch.hpp"

#include <algorithm>

#include "engine/universe_access.hpp"

namespace swarlife::inline analysis {

Watch::Watch(const ProgressHook& hook, const BigInt& first_generation, std::int64_t limit,
             std::optional<double> seconds)
    : hook_(hook), first_generation_(first_generation), limit_(limit), seconds_(seconds) {}

void Watch::check(const Universe* universe) {
  if (running_.seconds() < next_call_) return;
  const bool goes_on =
      universe == nullptr
          ? keep_going({}, 0)
          : keep_going(universe->engine(), UniverseAccess::engine(*universe).memory_in_use());
  if (!goes_on) throw Stopped{};
}

void Watch::advance(Universe& universe, std::int64_t generations) {
  check(&universe);
  const auto hook = [this](const Progress& now) { return keep_going(now.engine, now.memory); };
  if (!universe.advance(generations, hook)) throw Stopped{};
}

bool Watch::keep_going(std::string_view engine, std::uint64_t memory) {
  constexpr double seconds_between_calls = 0.02;
  const double now = running_.seconds();
  next_call_ = now + seconds_between_calls;
  const double time_used = seconds_ ? now / *seconds_ : 0;
  if (seconds_ && now >= *seconds_) return false;
  const double share = static_cast<double>(time_) / static_cast<double>(limit_);
  return !hook_ || hook_({first_generation_ + time_, std::max(share, time_used), engine, memory});
}

}  // namespace swarlife::inline analysis
