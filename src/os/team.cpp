#include "os/team.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace swarlife {

void relax_cpu() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

void Team::Counter::advance() {
  value.fetch_add(1);
  value.notify_all();
}

void Team::Counter::wait_past(std::uint32_t seen, StopScope* scope) const {
  const auto passed = [&] { return value.load(std::memory_order_acquire) != seen; };
  for (int spin = 0; spin < 512; ++spin) {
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
  value.wait(seen, std::memory_order_acquire);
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

void Team::serve(Helper& helper, unsigned member) {
  for (std::uint32_t served = 0;; ++served) {
    helper.starts.wait_past(served);
    if (job_ == nullptr) return;
    const UnderStopScope callers(scope_);
    do_job(member);
    helper.ends.advance();
  }
}

void Team::do_job(unsigned member) noexcept {
  try {
    (*job_)(member);
  } catch (...) {
    note_failure();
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
  for (unsigned i = 0; i + 1 < members; ++i) helpers_[i]->starts.advance();
  do_job(0);
  for (unsigned i = 0; i + 1 < members; ++i) {
    const Helper& helper = *helpers_[i];
    const std::uint32_t before = helper.starts.value.load(std::memory_order_relaxed) - 1;
    try {
      helper.ends.wait_past(before, scope_);
    } catch (...) {
      // The scope's hook has thrown, and the helpers still use the caller's stack.
      note_failure();
      helper.ends.wait_past(before);
    }
  }
  if (!has_failed()) return;
  has_failed_ = false;
  arrived_ = 0;
  std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace swarlife
