#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <new>
#include <utility>

#include "os/machine.hpp"
#include "os/team.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds batch_hook_interval{20};

/// Each worker in turn takes a pattern, and hands on whatever results have become due. So one that
/// waits for input holds up no report.
class Batch {
 public:
  Batch(const std::function<DocumentReader()>& next, const std::function<void(BatchResult)>& take,
        const IdentifyOptions& options)
      : next_(next), take_(take), hook_(options.hook), options_(options) {
    const std::uint64_t memory = memory_budget(options.universe.memory);
    // Fewer workers with room to work are better than many without.
    constexpr std::uint64_t least_memory = 8 << 20;
    const unsigned cores = usable_cores();
    const unsigned threads = options.universe.threads == 0 ? cores : options.universe.threads;
    workers_ = static_cast<unsigned>(
        std::clamp<std::uint64_t>(memory / least_memory, 1, std::min(threads, cores)));
    options_.universe.threads = 1;
    options_.universe.memory = memory / workers_;
    // A slow pattern holds up this many results, of a few kilobytes each.
    most_waiting_ = std::clamp<std::uint64_t>(memory >> 16, 2 * workers_, 1 << 14);
  }

  bool run() {
    Team().run(workers_, [this](unsigned worker) {
      try {
        work(worker == 0);
      } catch (...) {
        stop();
        throw;
      }
    });
    return !stopped_;
  }

 private:
  void stop() {
    const std::lock_guard lock(results_mutex_);
    stopped_ = true;
    progressed_.notify_all();
  }

  /// Only the caller's own thread asks the hook.
  bool keep_going(bool is_caller) {
    if (is_caller && hook_ && !stopped_ && Clock::now() >= next_call_) {
      if (!hook_({static_cast<unsigned long>(taken_.load()), 0, {}})) stop();
      next_call_ = Clock::now() + batch_hook_interval;
    }
    return !stopped_;
  }

  /// Waits until `ready`, or until the work is stopped.
  template <typename Ready>
  void wait(bool is_caller, Ready ready) {
    while (!ready() && keep_going(is_caller)) {
      std::unique_lock lock(results_mutex_);
      progressed_.wait_for(lock, batch_hook_interval, [&] { return stopped_ || ready(); });
    }
  }

  void work(bool is_caller) {
    IdentifyOptions options = options_;
    // What the user's hook throws must end the batch, not count against one pattern.
    std::exception_ptr failure;
    options.hook = [&](const Progress&) {
      try {
        return keep_going(is_caller);
      } catch (...) {
        failure = std::current_exception();
        return false;
      }
    };
    Identifier identifier(std::move(options));
    while (true) {
      wait(is_caller, [&] { return started_ - taken_ < most_waiting_; });
      const auto [number, reader] = next_pattern();
      if (!reader) break;
      BatchResult result;
      try {
        result.identity = identifier.identify(reader());
      } catch (const std::bad_alloc&) {
        result.error = "out of memory";
      } catch (const std::exception& error) {
        result.error = error.what();
      }
      if (failure) std::rethrow_exception(failure);
      if (!keep_going(is_caller)) return;
      finish(number, std::move(result));
    }
    if (is_caller) wait(is_caller, [&] { return taken_ == started_; });
  }

  std::pair<std::uint64_t, DocumentReader> next_pattern() {
    const std::lock_guard lock(input_mutex_);
    DocumentReader reader = stopped_ || has_ended_ ? DocumentReader() : next_();
    has_ended_ = !reader;
    return {has_ended_ ? 0 : started_++, std::move(reader)};
  }

  void finish(std::uint64_t number, BatchResult result) {
    const std::lock_guard lock(results_mutex_);
    if (number == taken_ && waiting_.empty() && !stopped_) {
      hand_on(std::move(result));
    } else {
      if (waiting_.size() <= number - taken_) waiting_.resize(number - taken_ + 1);
      waiting_[number - taken_] = std::move(result);
    }
    for (; !waiting_.empty() && waiting_.front() && !stopped_; waiting_.pop_front()) {
      hand_on(*std::move(waiting_.front()));
    }
    progressed_.notify_all();
  }

  void hand_on(BatchResult result) {
    try {
      take_(std::move(result));
    } catch (...) {
      stopped_ = true;  // Before another worker can get the lock and hand it on again.
      throw;
    }
    ++taken_;
  }

  const std::function<DocumentReader()>& next_;
  const std::function<void(BatchResult)>& take_;
  const ProgressHook& hook_;
  IdentifyOptions options_;
  unsigned workers_ = 1;
  std::uint64_t most_waiting_ = 0;
  Clock::time_point next_call_;
  std::atomic<bool> stopped_ = false;

  std::mutex input_mutex_;
  bool has_ended_ = false;
  std::atomic<std::uint64_t> started_ = 0;

  std::mutex results_mutex_;
  std::condition_variable progressed_;
  std::deque<std::optional<BatchResult>> waiting_;  // From the first that is not yet taken.
  std::atomic<std::uint64_t> taken_ = 0;
};

}  // namespace

bool identify_each(const std::function<DocumentReader()>& next,
                   const std::function<void(BatchResult)>& take, const IdentifyOptions& options) {
  return Batch(next, take, options).run();
}

std::vector<BatchResult> identify_all(std::span<const Document> documents,
                                      const IdentifyOptions& options) {
  std::vector<BatchResult> results;
  results.reserve(documents.size());
  auto document = documents.begin();
  const auto next = [&]() -> DocumentReader {
    if (document == documents.end()) return {};
    return [own = &*document++] { return *own; };
  };
  identify_each(
      next, [&](BatchResult result) { results.push_back(std::move(result)); }, options);
  return results;
}

}  // namespace swarlife
