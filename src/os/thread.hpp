#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

namespace swarlife {

/// Every thread of ours is one of these. Unlike std::thread it has a stack that is deep enough for
/// any tree whatever `ulimit -s` says, it leaves signals to the program's own threads, and it can
/// be destroyed in the child of a fork.
class Thread {
 public:
  /// Walks of a tree recurse through up to 4096 levels.
  static constexpr std::size_t stack_bytes = std::size_t{16} << 20;

  /// Starts `work`, which must not throw. Throws MemoryError if the system gives no thread.
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  /// Waits for the work to end, unless the thread is lost.
  ~Thread();

  /// Whether the process has forked since, and the thread stayed behind in the parent.
  [[nodiscard]] bool is_lost() const;

 private:
  std::function<void()> work_;
  unsigned forks_;
  pthread_t handle_{};
};

}  // namespace swarlife
