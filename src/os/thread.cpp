#include "os/thread.hpp"

#include <sched.h>

#include <csignal>
#include <system_error>
#include <utility>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Linux may leave a new thread on its maker's core for 20 ms while another core idles. Barring
/// that core for a moment moves the thread, and it is then free to run anywhere again.
void move_to_another_core([[maybe_unused]] pthread_t thread) {
#ifdef __linux__
  cpu_set_t allowed;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  if (pthread_setaffinity_np(thread, sizeof others, &others) != 0) return;
  pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}

/// All but those that a thread brings on itself.
sigset_t signals_from_outside() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGPIPE, SIGPROF}) {
    sigdelset(&signals, own);
  }
  return signals;
}

/// How often this process and those that it came from have forked since the first call. A team asks
/// before each job, for which getpid() would be too slow.
unsigned forks_so_far() {
  static unsigned forks = 0;
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { ++forks; });
  return forks;
}

void* call_work(void* work) noexcept {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)), forks_(forks_so_far()) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  // A thread starts with its maker's mask.
  const sigset_t blocked = signals_from_outside();
  sigset_t makers;
  pthread_sigmask(SIG_BLOCK, &blocked, &makers);
  const int failure = pthread_create(&handle_, &attributes, call_work, &work_);
  pthread_sigmask(SIG_SETMASK, &makers, nullptr);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    throw MemoryError("cannot start a thread: " + std::generic_category().message(failure));
  }
  move_to_another_core(handle_);
}

Thread::~Thread() {
  if (!is_lost()) pthread_join(handle_, nullptr);
}

bool Thread::is_lost() const { return forks_so_far() != forks_; }

}  // namespace swarlife
