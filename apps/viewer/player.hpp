#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

#include "os/thread.hpp"
#include "viewer/session.hpp"

namespace swarlife::viewer {

/// Runs a session on a thread of its own, so that no screen ever waits for a step. Where there are
/// no threads, its owner gives it turns instead.
class Player {
 public:
  struct Update {
    std::uint64_t version = 1;  ///< Rises with every change.
    Status status;
    std::optional<Progress> busy{};  ///< Of a step that takes long enough to notice.
  };

  /// Called often during a step. It may call update(), and returns false to interrupt the step.
  using Attendant = std::function<bool()>;

  /// With an attendant there is no thread.
  Player(const Moment& start, const UniverseOptions& options, Attendant attendant = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  /// Interrupts any step, runs `command` on the player's thread and passes on what it throws.
  void call(const std::function<void(Session&)>& command);

  /// Waits until the version differs from `seen`, but no longer than `patience`.
  Update update(std::uint64_t seen = 0, std::chrono::milliseconds patience = {});

  /// Without a thread: takes a step if one is due. Returns when the next is, if at all.
  std::optional<Session::Clock::time_point> take_turn();

 private:
  void serve();
  void work();
  void publish();

  Session session_;
  Attendant attendant_;
  std::mutex mutex_;  // Guards the five below.
  Update update_;
  bool is_update_seen_ = false;
  Session::Clock::time_point busy_from_ = Session::Clock::time_point::max();
  std::deque<std::packaged_task<void()>> commands_;
  bool closing_ = false;
  std::condition_variable commanded_;
  std::condition_variable updated_;
  std::optional<Thread> thread_;
};

}  // namespace swarlife::viewer
