#include "viewer/player.hpp"

#include <algorithm>
#include <utility>

namespace swarlife::viewer {

Player::Player(const Moment& start, const UniverseOptions& options, Attendant attendant)
    : session_(start, options),
      attendant_(std::move(attendant)),
      update_{.status = session_.status()} {
  if (!attendant_) thread_.emplace([this] { serve(); });
}

Player::~Player() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  commanded_.notify_one();
}

void Player::call(const std::function<void(Session&)>& command) {
  if (!thread_) {
    command(session_);
    return publish();
  }
  std::packaged_task<void()> task([&] {
    command(session_);
    publish();
  });
  std::future<void> done = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    commands_.push_back(std::move(task));
  }
  commanded_.notify_one();
  done.get();
}

Player::Update Player::update(std::uint64_t seen, std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  updated_.wait_for(lock, patience, [&] { return update_.version != seen; });
  Update update = update_;
  if (!std::exchange(is_update_seen_, true)) commanded_.notify_one();
  // An engine that is still taking in a giant pattern reports no progress of its own.
  if (!update.busy && Session::Clock::now() >= busy_from_) {
    update.busy = Progress{update.status.snapshot->moment.generation, 0, {}};
  }
  return update;
}

std::optional<Session::Clock::time_point> Player::take_turn() {
  const std::optional<Session::Clock::time_point> due = session_.next_work();
  if (due && Session::Clock::now() >= *due) work();
  return session_.next_work();
}

void Player::serve() {
  for (std::unique_lock lock(mutex_); !closing_;) {
    const std::optional<Session::Clock::time_point> due = session_.next_work();
    if (!commands_.empty()) {
      std::packaged_task<void()> task = std::move(commands_.front());
      commands_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    } else if (!due) {
      commanded_.wait(lock);
    } else if (Session::Clock::now() < *due) {
      commanded_.wait_until(lock, *due);
    } else {
      lock.unlock();
      const Session::Clock::time_point start = Session::Clock::now();
      work();
      // A screen that lags behind needs the processor more than do steps that it would never show.
      const auto rest = std::min<Session::Clock::duration>(2 * (Session::Clock::now() - start),
                                                           std::chrono::milliseconds(30));
      lock.lock();
      commanded_.wait_for(lock, rest, [&] { return is_update_seen_ || !commands_.empty(); });
    }
  }
}

void Player::work() {
  Session::Clock::time_point next_report = Session::Clock::now() + std::chrono::milliseconds(400);
  {
    const std::lock_guard lock(mutex_);
    busy_from_ = next_report = std::min(busy_from_, next_report);
  }
  session_.work([&](const Progress& progress) {
    std::unique_lock lock(mutex_);
    if (Session::Clock::now() >= next_report) {
      next_report = Session::Clock::now() + std::chrono::milliseconds(100);
      update_.busy = progress;
      update_.status.engine = progress.engine;
      ++update_.version;
      updated_.notify_all();
    }
    if (!attendant_) return commands_.empty() && !closing_;
    lock.unlock();
    return attendant_();
  });
  publish();
}

void Player::publish() {
  Status status = session_.status();
  const std::lock_guard lock(mutex_);
  // A jump that was only interrupted keeps its report.
  const bool goes_on = status.target && status.target == update_.status.target;
  update_ = {update_.version + 1, std::move(status), goes_on ? update_.busy : std::nullopt};
  is_update_seen_ = false;
  if (!goes_on) busy_from_ = Session::Clock::time_point::max();
  updated_.notify_all();
}

}  // namespace swarlife::viewer
