// Threads take slices of consecutive soups as they come free. Slices join the census in order, so
// it always holds a prefix. The calling thread works too, and calls the hook from its stop points.

#include "swarlife/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>
#include <mutex>
#include <utility>

#include "analysis/anchor.hpp"
#include "analysis/ordered_work.hpp"
#include "analysis/stoppable.hpp"
#include "search/soup.hpp"
#include "search/soup_runner.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr double seconds_between_reports = 0.035;

/// A stop loses the slices under way, and each costs about as much as three soups to add.
constexpr double seconds_of_a_slice = 0.02;
constexpr std::uint64_t smallest_slice = 16;
constexpr std::uint64_t largest_slice = 4096;

/// A soup that grows holds up the census for as long as dozens of slices take.
constexpr std::uint64_t waiting_slices_of_thread = 64;

/// What a thread needs, with its share of the census. Its engines get a quarter of what it has.
constexpr std::uint64_t bytes_of_search_thread = std::uint64_t{64} << 20;

/// Saving a census takes a copy, a tree of JSON and its text: some five times its own size.
constexpr double share_for_census = 1.0 / 16;

/// The most of a user's own soup, so that its cells can be listed and its paths multiplied.
constexpr std::int64_t most_cells_of_own_soup = 500'000;
constexpr int widest_own_soup_bits = 30;

void check_searchable(const Rule& rule) {
  if (!has_objects(rule)) {
    throw Error(fmt::format("search counts objects, and cannot tell them apart under {}{}",
                            rule.text(),
                            rule.has_marks() ? "; search " + rule.base().text() + " instead" : ""));
  }
  if (is_bounded(rule.grid()) && !is_finite(rule.grid())) {
    throw Error(fmt::format("soups run on the unbounded plane or a finite grid, and {} has neither",
                            rule.text()));
  }
}

/// On soups of its own, so that the verdict is the same for every seed and range. Only if a quick
/// look at all of them leaves it open are some followed at length.
void check_soups_settle(SoupRunner& runner, const SoupMaker& maker, const Rule& rule) {
  constexpr std::size_t trials = 16;
  constexpr std::size_t too_many = 4;
  std::size_t explosions = 0;
  const auto goes_on = [&](const CellRows& soup, bool at_length) {
    const Trial trial = runner.try_out(soup, at_length);
    if (trial != Trial::explodes || ++explosions < too_many) return trial == Trial::goes_on;
    throw Error(
        fmt::format("soups explode in {}: at least {} of {} trial soups kept growing, so there is "
                    "no ash to count",
                    rule.text(), explosions, trials));
  };
  std::deque<CellRows> open;
  for (std::size_t trial = 1; trial <= trials; ++trial) {
    CellRows soup = maker.cells(fmt::format("trial{}", trial));
    if (goes_on(soup, false)) open.push_back(std::move(soup));
  }
  for (; explosions + open.size() >= too_many; open.pop_front()) goes_on(open.front(), true);
}

CellRows own_soup(const Pattern& pattern, const Rule& rule) {
  const Pattern near = Subject({pattern.under(rule), rule}).pattern;
  const Box box = near.bounding_box().value_or(Box{});
  if (bit_length(std::max(box.width, box.height)) > widest_own_soup_bits ||
      near.population() > most_cells_of_own_soup) {
    throw Error(fmt::format("a soup may have {} cells, and be 2^{} wide",
                            with_commas(most_cells_of_own_soup), widest_own_soup_bits));
  }
  return rows_of(near);
}

double bytes_of_entry(const std::string& code, std::size_t samples, const std::string& seed) {
  constexpr std::size_t bytes_of_node = 160;
  return static_cast<double>(bytes_of_node + code.size() +
                             samples * (2 * sizeof(SoupId) + seed.size()));
}

class SoupSearch {
 public:
  SoupSearch(const SearchOptions& options, const SearchHook& hook, const PreparedRule& rule,
             unsigned threads, std::uint64_t memory)
      : options_(options),
        hook_(hook),
        rule_(rule),
        maker_(options.symmetry, options.rule),
        memory_(memory),
        runners_(threads),
        left_(options.soups.value_or(std::numeric_limits<std::uint64_t>::max() - options.first)),
        next_(options.first),
        census_(empty_census(options)) {}

  Census run() {
    try {
      run_stoppable([this] { return keep_going(); }, [this] { count_soups(); });
    } catch (const Error&) {
      if (is_in_hook_) throw;
      failure_ = std::current_exception();
    }
    runners_.clear();
    if (!failure_ || census_.soups() != 0) report(failure_ != nullptr);
    if (failure_) std::rethrow_exception(failure_);
    return std::move(census_);
  }

 private:
  struct Slice {
    Census::Range range;
    std::vector<CellRows> own_soups{};
  };

  void count_soups() {
    if (!options_.patterns && options_.rule != Rule() && !is_bounded(options_.rule.grid())) {
      check_soups_settle(runners_[0].emplace(rule_), maker_, options_.rule);
    }
    OrderedWork<Slice, Census>(waiting_slices_of_thread * runners_.size(), 1)
        .run(
            runners_.size(), [this] { return next_slice(); },
            [this](unsigned thread, const Slice& slice) { return census_of(slice, thread); },
            [this](const Census& more) { add(more); });
  }

  std::optional<Slice> next_slice() {
    // Smaller toward the end, so that the threads finish together.
    const std::uint64_t share = std::max<std::uint64_t>(left_ / runners_.size(), smallest_slice);
    Slice slice{{options_.seed, next_, std::min({slice_size_.load(), share, left_})}};
    if (options_.patterns) {
      read_own_soups(slice.range.count, slice.own_soups);
      slice.range.count = slice.own_soups.size();
    }
    if (slice.range.count == 0) return std::nullopt;
    next_ += slice.range.count;
    left_ -= slice.range.count;
    return slice;
  }

  /// The soups before a bad one are still counted.
  void read_own_soups(std::uint64_t most, std::vector<CellRows>& soups) {
    constexpr std::size_t most_words = 1 << 16;
    try {
      for (std::size_t words = 0; !has_read_all_ && soups.size() < most && words < most_words;) {
        const std::optional<Pattern> pattern = options_.patterns();
        has_read_all_ = !pattern;
        if (pattern) words += soups.emplace_back(own_soup(*pattern, options_.rule)).words().size();
      }
    } catch (const Error&) {
      failure_ = std::current_exception();
      has_read_all_ = true;
    }
  }

  Census census_of(const Slice& slice, unsigned thread) {
    const auto soup = [&](std::uint64_t i) {
      return options_.patterns ? slice.own_soups[i]
                               : maker_.cells(SoupId{options_.seed, slice.range.first + i}.text());
    };
    if (!runners_[thread]) runners_[thread].emplace(rule_);
    const Stopwatch stopwatch;
    Census census = runners_[thread]->run(slice.range, soup, least_lifespan_);
    census.symmetry = symmetry_;
    const std::uint64_t size = slice.range.count;
    slice_size_ = std::clamp(stopwatch.seconds() < seconds_of_a_slice ? 2 * size : size * 3 / 4,
                             smallest_slice, largest_slice);
    return census;
  }

  void add(const Census& more) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [code, entry] : more.objects) {
      const auto known = census_.objects.find(code);
      const std::size_t before = known == census_.objects.end() ? 0 : known->second.samples.size();
      census_bytes_ +=
          bytes_of_entry(code, std::min(before + entry.samples.size(), Census::most_samples),
                         options_.seed) -
          (before == 0 ? 0 : bytes_of_entry(code, before, options_.seed));
    }
    require_memory(
        fmt::format("a census of over {} kinds of object", with_commas(census_.objects.size())),
        census_bytes_ / share_for_census, memory_);
    std::ranges::move(rare_finds(census_, more), std::back_inserter(finds_));
    census_.merge(more);
    if (census_.longest_lived.size() == Census::most_longest_lived) {
      // Later soups lose a tie.
      least_lifespan_ = static_cast<std::int64_t>(census_.longest_lived.back().lifespan) + 1;
    }
  }

  bool keep_going() {
    if (since_report_.seconds() >= seconds_between_reports && !report(false)) return false;
    return !options_.seconds || running_.seconds() < *options_.seconds;
  }

  bool report(bool has_failed) {
    SearchProgress progress{.has_failed = has_failed, .census = [this] {
                              const std::scoped_lock lock(mutex_);
                              return census_;
                            }};
    {
      const std::scoped_lock lock(mutex_);
      progress.soups = census_.soups();
      progress.finds.swap(finds_);
    }
    is_in_hook_ = true;
    const bool goes_on = !hook_ || hook_(progress);
    is_in_hook_ = false;
    since_report_.restart();
    return goes_on;
  }

  const SearchOptions& options_;
  const SearchHook& hook_;
  const PreparedRule& rule_;
  const SoupMaker maker_;
  const std::string symmetry_ = empty_census(options_).symmetry;
  const std::uint64_t memory_;
  std::vector<std::optional<SoupRunner>> runners_;
  std::atomic<std::uint64_t> slice_size_ = smallest_slice;
  std::atomic<std::int64_t> least_lifespan_ = 0;

  // The calling thread's own.
  Stopwatch running_;
  Stopwatch since_report_;
  bool is_in_hook_ = false;

  // Of the thread that takes a slice.
  std::uint64_t left_;
  std::uint64_t next_;
  bool has_read_all_ = false;
  std::exception_ptr failure_;

  std::mutex mutex_;
  Census census_;
  double census_bytes_ = 0;
  std::vector<SearchProgress::Find> finds_;
};

}  // namespace

Census empty_census(const SearchOptions& options) {
  return {
      options.rule,
      options.patterns ? std::string(own_soups_symmetry) : SoupMaker(options.symmetry).symmetry(),
      {{options.seed, options.first, 0}}};
}

std::vector<SearchProgress::Find> rare_finds(const Census& known, const Census& next) {
  // By these counts of soups, Life has shown all that it commonly makes of each kind.
  constexpr std::uint64_t late_for_any = 5000;
  constexpr std::uint64_t late_for_common_kind = 100'000;
  std::vector<SearchProgress::Find> finds;
  for (const auto& [code, entry] : next.objects) {
    if (known.objects.contains(code)) continue;
    const SoupId& soup = entry.samples.front();
    const std::uint64_t soups_before = known.soups() + soup.index - next.ranges.front().first;
    const bool is_common_kind = code.starts_with("xs") || code.starts_with("xp2_");
    if (!code.starts_with('x') ||
        soups_before >= (is_common_kind ? late_for_common_kind : late_for_any)) {
      finds.push_back({code, soup});
    }
  }
  std::ranges::stable_sort(finds, {}, &SearchProgress::Find::soup);
  return finds;
}

Census search(const SearchOptions& options, const SearchHook& hook) {
  check_seed(options.seed);
  check_searchable(options.rule);
  if (options.soups.value_or(0) > std::numeric_limits<std::uint64_t>::max() - options.first) {
    throw Error("the soups' indices must stay below 2^64 - 1");
  }
  if (!(options.seconds.value_or(1) >= 0)) throw Error("the time limit must not be negative");
  const UniverseOptions machine =
      PreparedRule(options.rule, {.threads = options.threads, .memory = options.memory}).options();
  require_memory("a search", bytes_of_search_thread, machine.memory);
  const std::uint64_t threads =
      std::min({std::uint64_t{machine.threads}, machine.memory / bytes_of_search_thread,
                options.soups.value_or(machine.threads * smallest_slice) / smallest_slice + 1});
  const PreparedRule rule(options.rule, {.threads = 1,
                                         .memory = machine.memory / threads / 4,
                                         .instruction_set = options.instruction_set});
  return SoupSearch(options, hook, rule, static_cast<unsigned>(threads), machine.memory).run();
}

}  // namespace swarlife
