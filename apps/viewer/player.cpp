#include "viewer/player.hpp"

namespace swarlife::viewer {

Player::Player(const Moment& start, const UniverseOptions& options)
    : session_(start, options), update_{.status = session_.status()}, thread_([this] {
        serve();
      }) {}

Player::~Player() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  commanded_.notify_one();
}

void Player::call(const std::function<void(Session&)>& command) {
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
  // An engine that is still taking in a giant pattern reports no progress of its own.
  if (!update.busy && Session::Clock::now() >= busy_from_) {
    update.busy = Busy{.generation = update.status.snapshot->moment.generation};
  }
  return update;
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
      busy_from_ = Session::Clock::now() + std::chrono::milliseconds(400);
      lock.unlock();
      work();
      lock.lock();
    }
  }
}

void Player::work() {
  Session::Clock::time_point next_report = busy_from_;
  session_.work([&](const Progress& progress) {
    const std::lock_guard lock(mutex_);
    if (Session::Clock::now() >= next_report) {
      next_report = Session::Clock::now() + std::chrono::milliseconds(100);
      update_.busy = {progress.fraction, progress.generation, progress.memory};
      update_.status.engine = progress.engine;
      ++update_.version;
      updated_.notify_all();
    }
    return commands_.empty() && !closing_;
  });
  publish();
}

void Player::publish() {
  Status status = session_.status();
  const std::lock_guard lock(mutex_);
  update_ = {update_.version + 1, std::move(status)};
  busy_from_ = Session::Clock::time_point::max();
  updated_.notify_all();
}

}  // namespace swarlife::viewer
