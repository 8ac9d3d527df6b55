// Threads take hauls of consecutive soups as they come free. Hauls join the census in order, so it
// always holds a prefix. The calling thread works too, and calls the hook from its polls.

#include "swarlife/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <utility>

#include "engine/engine.hpp"
#include "os/team.hpp"
#include "search/finds.hpp"
#include "search/runner.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr double seconds_between_reports = 0.05;
constexpr double seconds_of_a_haul = 0.02;
constexpr std::uint64_t largest_haul = 4096;
constexpr std::size_t most_waiting_hauls = 1024;
/// The first lifespans are measured late, when most soups are already seen to be no record.
constexpr std::size_t most_contenders = 1 << 16;
constexpr double seconds_before_lifespans = 3;

struct SearchStopped {};

void check_searchable(const Rule& rule) {
  if (rule.family() != Rule::Family::two_state) {
    throw Error(
        fmt::format("search needs a two-state rule of range 1, and {} is not one", rule.text()));
  }
  if (rule.grid().kind != Grid::Kind::unbounded) {
    throw Error(fmt::format("soups run on the unbounded plane, but {} has a grid", rule.text()));
  }
  if (!rule.is_isotropic()) {
    throw Error(fmt::format("search needs an isotropic rule, and {} is not one", rule.text()));
  }
}

/// On soups of its own, so that the verdict is the same for every seed and range.
void check_soups_settle(SoupRunner& runner, const Rule& rule) {
  constexpr int trials = 16;
  constexpr int too_many = 4;
  int explosions = 0;
  for (int trial = 1; trial <= trials; ++trial) {
    if (!runner.explodes(fmt::format("trial{}", trial)) || ++explosions < too_many) continue;
    throw Error(fmt::format(
        "soups explode in {}: {} of {} trial soups kept growing, so there is no ash to count",
        rule.text(), explosions, trial));
  }
}

class SoupSearch {
 public:
  SoupSearch(const SearchOptions& options, const SearchHook& hook, const PreparedRule& rule,
             unsigned threads)
      : options_(options),
        hook_(hook),
        rule_(rule),
        symmetry_(soup_symmetry(options.symmetry)),
        threads_(threads),
        end_(options.soups ? options.first + *options.soups
                           : std::numeric_limits<std::uint64_t>::max()),
        judge_(rule, options.seed, symmetry_, [] {}),
        census_{options.rule, std::string(name_of(symmetry_)), {{options.seed, options.first, 0}}},
        next_(options.first) {}

  Census run() {
    Team().run(threads_, [&](unsigned member) { work(member == 0); });
    report();
    return snapshot();
  }

 private:
  void work(bool leads) {
    try {
      SoupRunner runner(rule_, options_.seed, symmetry_, [this, leads] { poll(leads); });
      if (leads && options_.rule != Rule()) check_soups_settle(runner, options_.rule);
      if (leads) change([&] { may_start_ = true; });
      std::uint64_t wanted = 16;
      while (const std::optional<Census::Range> range = take(wanted, leads)) {
        const Stopwatch stopwatch;
        Haul haul = runner.run(range->first, range->count, least_lifespan_);
        const bool was_quick = stopwatch.seconds() < seconds_of_a_haul;
        wanted =
            std::clamp<std::uint64_t>(was_quick ? 2 * wanted : wanted * 3 / 4, 16, largest_haul);
        change([&] { hand_in(std::move(haul)); });
      }
    } catch (const SearchStopped&) {
      // The haul under way is dropped.
    } catch (...) {
      change([&] { stopping_ = true; });
      throw;
    }
  }

  template <class Change>
  void change(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  /// The leader stays until all soups are in, to keep reporting.
  std::optional<Census::Range> take(std::uint64_t wanted, bool leads) {
    while (true) {
      poll(leads);
      std::unique_lock lock(mutex_);
      if (next_ == end_ && (!leads || done() == end_)) return std::nullopt;
      if (next_ != end_ && may_start_ && waiting_.size() < most_waiting_hauls) {
        // Smaller toward the end, so that the threads finish together.
        const std::uint64_t share = std::max<std::uint64_t>((end_ - next_) / threads_, 16);
        const std::uint64_t count = std::min({wanted, share, end_ - next_});
        return Census::Range{{}, std::exchange(next_, next_ + count), count};
      }
      if (stopping_) continue;
      changed_.wait_for(lock, std::chrono::duration<double>(seconds_between_reports));
    }
  }

  [[nodiscard]] std::uint64_t done() const { return options_.first + census_.ranges[0].count; }

  void hand_in(Haul haul) {
    const std::uint64_t first = haul.census.ranges[0].first;
    waiting_.emplace(first, std::move(haul));
    while (!waiting_.empty() && waiting_.begin()->first == done()) {
      const Haul& next = waiting_.begin()->second;
      add_rare_finds(census_, next.census, finds_);
      census_.merge(next.census);
      contenders_.insert(contenders_.end(), next.contenders.begin(), next.contenders.end());
      waiting_.erase(waiting_.begin());
    }
  }

  void poll(bool leads) {
    if (leads && since_report_.seconds() >= seconds_between_reports) report();
    if (stopping_) throw SearchStopped();
  }

  void report() {
    SearchProgress progress{.census = [this] { return snapshot(); }};
    std::vector<Contender> contenders;
    {
      const std::scoped_lock lock(mutex_);
      progress.soups = census_.ranges[0].count;
      progress.finds.swap(finds_);
      if (contenders_.size() > most_contenders || running_.seconds() > seconds_before_lifespans) {
        contenders.swap(contenders_);
      }
    }
    measure(contenders);
    if (hook_ && !hook_(progress)) change([&] { stopping_ = true; });
    since_report_.restart();
  }

  Census snapshot() {
    std::unique_lock lock(mutex_);
    Census census = census_;
    std::vector<Contender> contenders = std::exchange(contenders_, {});
    lock.unlock();
    measure(contenders);
    census.longest_lived = records_.longest_lived;
    return census;
  }

  void measure(std::vector<Contender>& contenders) {
    std::ranges::make_heap(contenders, {}, &Contender::bound);
    for (; !contenders.empty() && contenders[0].bound >= least_lifespan_; contenders.pop_back()) {
      std::ranges::pop_heap(contenders, {}, &Contender::bound);
      const SoupId soup{options_.seed, contenders.back().soup};
      const auto lifespan = static_cast<std::uint64_t>(judge_.lifespan_of(contenders.back()));
      records_.merge({.longest_lived = {{soup, lifespan}}});
      if (records_.longest_lived.size() == Census::most_longest_lived) {
        least_lifespan_ = static_cast<std::int64_t>(records_.longest_lived.back().lifespan);
      }
    }
  }

  const SearchOptions& options_;
  const SearchHook& hook_;
  const PreparedRule& rule_;
  const SoupSymmetry& symmetry_;
  const unsigned threads_;
  const std::uint64_t end_;
  std::atomic<bool> stopping_ = false;
  std::atomic<std::int64_t> least_lifespan_ = 0;

  // The leader's own.
  Stopwatch running_;
  Stopwatch since_report_;
  SoupRunner judge_;  // Measures lifespans, while the other may be in the middle of a haul.
  Census records_;    // Has only the longest-lived.

  std::mutex mutex_;
  std::condition_variable changed_;
  Census census_;
  std::uint64_t next_;
  bool may_start_ = false;
  std::map<std::uint64_t, Haul> waiting_;  // For earlier ones, by their first soup.
  std::vector<Contender> contenders_;
  std::vector<SearchProgress::Find> finds_;
};

}  // namespace

Census search(const SearchOptions& options, const SearchHook& hook) {
  check_seed(options.seed);
  check_searchable(options.rule);
  if (options.soups.value_or(0) > std::numeric_limits<std::uint64_t>::max() - options.first) {
    throw Error("the soups' indices must stay below 2^64 - 1");
  }
  const UniverseOptions machine =
      PreparedRule(options.rule, {.threads = options.threads, .memory = options.memory}).options();
  require_memory("a search", SoupRunner::memory, machine.memory);
  // Each thread gets the same memory under any ceiling, or the census would depend on it.
  const std::uint64_t threads =
      std::min({std::uint64_t{machine.threads}, machine.memory / SoupRunner::memory,
                options.soups.value_or(machine.threads * 16) / 16 + 1});
  const PreparedRule rule(options.rule, {.engine = "quick",
                                         .threads = 1,
                                         .memory = SoupRunner::universe_memory,
                                         .instruction_set = options.instruction_set});
  return SoupSearch(options, hook, rule, static_cast<unsigned>(threads)).run();
}

}  // namespace swarlife
