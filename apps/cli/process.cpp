#include "cli/process.hpp"

#include <sys/resource.h>

#include <csignal>
#include <future>

#include "os/thread.hpp"

namespace swarlife::cli {

int call_with_deep_stack(const std::function<int()>& work) {
  constexpr rlim_t usual_stack = rlim_t{8} << 20;
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= usual_stack) return work();
  // The new thread takes this one's place, so it takes the signals too.
  sigset_t all;
  sigset_t inherited;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &inherited);
  std::packaged_task<int()> task([&] {
    pthread_sigmask(SIG_SETMASK, &inherited, nullptr);
    return work();
  });
  std::future<int> status = task.get_future();
  const Thread thread([&] { task(); });
  return status.get();
}

}  // namespace swarlife::cli
