#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>

namespace swarlife {

/// Thrown out of a call that a StopScope has stopped. It is no Error, since nothing went wrong.
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped"; }
};

/// Makes every call of the library stoppable that this thread makes while the scope lives.
///
/// A call that takes long asks `keep_going` about 50 times a second, always on this thread. Once
/// the answer is false, that call and any later long one throw Stopped. Patterns are then as they
/// were, a universe holds its last complete generation, and no file is half replaced.
/// Scopes nest, and the outer ones still apply.
class StopScope {
 public:
  explicit StopScope(std::function<bool()> keep_going);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

  /// Asks `keep_going` if it is time to. Other threads get the last answer.
  [[nodiscard]] bool is_stopped();

 private:
  std::function<bool()> keep_going_;
  StopScope* outer_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_question_{};
  std::atomic<bool> is_stopped_{false};
};

}  // namespace swarlife
