#include "os/team.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace swarlife {
namespace {

constexpr int spins_before_yielding = 512;

}  // namespace

void relax_cpu() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

void Team::Counter::advance() {
  value.fetch_add(1);
  wake_sleepers();
}

void Team::Counter::wake_sleepers() {
  if (sleepers.load() != 0) value.notify_all();
}

void Team::Counter::wait_past(std::uint32_t seen, StopScope* scope) {
  const auto passed = [&] { return value.load(std::memory_order_acquire) != seen; };
  for (int spin = 0; spin < spins_before_yielding; ++spin) {
    if (passed()) return;
    relax_cpu();
  }
  // Yielding lets the awaited thread run where there are more threads than cores.
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  while (std::chrono::steady_clock::now() < give_up) {
    if (passed()) return;
    std::this_thread::yield();
  }
  while (scope != nullptr && !passed() && !scope->is_stopped()) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  ++sleepers;
  value.wait(seen);
  --sleepers;
}

Team::~Team() {
  job_ = nullptr;
  for (const auto& helper : helpers_) helper->starts.advance();
  helpers_.clear();
}

void Team::gather_helpers(unsigned count) {
  if (!helpers_.empty() && helpers_[0]->thread->is_lost()) helpers_.clear();
  helpers_.reserve(count);
  while (helpers_.size() < count) {
    auto helper = std::make_unique<Helper>();
    const auto member = static_cast<unsigned>(helpers_.size() + 1);
    helper->thread.emplace([this, self = helper.get(), member] { serve(*self, member); });
    helpers_.push_back(std::move(helper));
  }
}

// Plain stores overlap their cache misses, which advance() would take one after the other.
void Team::start_helpers() {
  for (const auto& helper : helpers_at_work()) {
    helper->starts.value.store(helper->ends.seen + 1, std::memory_order_release);
  }
  std::atomic_thread_fence(std::memory_order_seq_cst);  // Or a helper could fall asleep unnoticed.
  for (const auto& helper : helpers_at_work()) helper->starts.wake_sleepers();
}

void Team::await_helpers(Signal Helper::*signal, StopScope* scope) {
  const auto is_silent = [&](const auto& helper) {
    const auto& [sent, seen] = (*helper).*signal;
    return sent.value.load(std::memory_order_relaxed) == seen;
  };
  // Looking at all of them in each round fetches their lines side by side.
  for (int spin = 0; spin < spins_before_yielding; ++spin) {
    if (std::ranges::count_if(helpers_at_work(), is_silent) == 0) break;
    relax_cpu();
  }
  for (const auto& helper : helpers_at_work()) {
    auto& [sent, seen] = (*helper).*signal;
    sent.wait_past(seen, scope);
  }
  for (const auto& helper : helpers_at_work()) ++((*helper).*signal).seen;
}

void Team::attend_meeting(Helper& helper) {
  const std::uint32_t round = meetings_.value.load(std::memory_order_acquire);
  leave_if_failed();
  helper.arrivals.sent.advance();
  meetings_.wait_past(round);
  leave_if_failed();
}

void Team::serve(Helper& helper, unsigned member) {
  for (std::uint32_t served = 0;; ++served) {
    helper.starts.wait_past(served);
    if (job_ == nullptr) return;
    const UnderStopScope callers(scope_);
    do_job(member);
    helper.ends.sent.advance();
  }
}

void Team::do_job(unsigned member) noexcept {
  try {
    (*job_)(member);
  } catch (...) {
    note_failure();
    if (member != 0) helpers_[member - 1]->arrivals.sent.advance();
  }
}

void Team::note_failure() noexcept {
  if (has_failed_.exchange(true)) return;
  failure_ = std::current_exception();
  meetings_.advance();
}

void Team::run(unsigned members, const std::function<void(unsigned)>& job) {
  members_ = members;
  if (members == 1) return job(0);
  gather_helpers(members - 1);
  job_ = &job;
  scope_ = current_stop_scope();
  start_helpers();
  do_job(0);
  try {
    await_helpers(&Helper::ends, scope_);
  } catch (...) {
    // The scope's hook has thrown, and the helpers still use the caller's stack.
    note_failure();
    await_helpers(&Helper::ends);
  }
  if (!has_failed()) return;
  has_failed_ = false;
  for (const auto& helper : helpers_) helper->arrivals.seen = helper->arrivals.sent.value;
  std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace swarlife
