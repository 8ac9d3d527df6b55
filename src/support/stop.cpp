#include "support/stop.hpp"

#include <utility>

namespace swarlife {
namespace {

// A scope reaches work of any depth, such as marks that a const Pattern works out when asked.
thread_local StopScope* innermost_scope = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

StopScope::StopScope(std::function<bool()> keep_going)
    : keep_going_(std::move(keep_going)), outer_(std::exchange(innermost_scope, this)) {}

StopScope::~StopScope() { innermost_scope = outer_; }

bool StopScope::is_stopped() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds interval{20};
  if (!is_stopped_ && std::this_thread::get_id() == owner_ && Clock::now() >= next_question_) {
    // The first look only starts the clock, so that a short call asks nothing.
    const UnderStopScope none(nullptr);
    try {
      if (next_question_ != Clock::time_point{}) is_stopped_ = !keep_going_();
    } catch (...) {
      is_stopped_ = true;  // The other threads end too, and nobody asks again.
      throw;
    }
    next_question_ = Clock::now() + interval;
  }
  return is_stopped_ || (outer_ != nullptr && outer_->is_stopped());
}

StopScope* current_stop_scope() { return innermost_scope; }

void stop_point() {
  if (innermost_scope != nullptr && innermost_scope->is_stopped()) throw Stopped();
}

UnderStopScope::UnderStopScope(StopScope* scope) : before_(std::exchange(innermost_scope, scope)) {}

UnderStopScope::~UnderStopScope() { innermost_scope = before_; }

}  // namespace swarlife
