#include "support/team.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <sched.h>

#include <chrono>
#include <exception>
#include <system_error>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Linux may leave a new thread on its maker's core for 20 ms while another core idles. Barring
/// that core for a moment moves the thread, and it is then free to run anywhere again.
void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  if (pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) != 0) return;
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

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
  value.notify_all();
}

void Team::Counter::wait_past(std::uint32_t seen) const {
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
  value.wait(seen, std::memory_order_acquire);
}

Team::~Team() {
  job_ = nullptr;
  for (const auto& helper : helpers_) {
    helper->starts.advance();
    helper->thread.join();
  }
}

void Team::serve(Helper& helper, unsigned member) {
  for (std::uint32_t served = 0;; ++served) {
    helper.starts.wait_past(served);
    if (job_ == nullptr) return;
    (*job_)(member);
    helper.ends.advance();
  }
}

void Team::run(unsigned members, const std::function<void(unsigned)>& job) {
  helpers_.reserve(members - 1);
  while (helpers_.size() + 1 < members) {
    auto helper = std::make_unique<Helper>();
    try {
      helper->thread = std::thread(&Team::serve, this, std::ref(*helper), helpers_.size() + 1);
    } catch (const std::system_error& error) {
      throw Error(fmt::format("cannot start {} threads: {}", members, error.what()));
    }
    move_to_another_core(helper->thread);
    helpers_.push_back(std::move(helper));
  }
  job_ = &job;
  members_ = members;
  for (unsigned i = 0; i + 1 < members; ++i) helpers_[i]->starts.advance();
  std::exception_ptr failure;
  try {
    job(0);
  } catch (...) {
    failure = std::current_exception();
  }
  for (unsigned i = 0; i + 1 < members; ++i) {
    helpers_[i]->ends.wait_past(helpers_[i]->starts.value.load(std::memory_order_relaxed) - 1);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace swarlife
