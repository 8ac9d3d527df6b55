#include "experiments/finds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "analysis/stoppable.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

Finds::Source::Source(const Rule& rule, const UniverseOptions& options) : prepared_(rule, options) {
  if (rule.grid().kind != Grid::Kind::unbounded) {
    throw Error(
        fmt::format("this search needs the unbounded plane, and {} has a grid", rule.text()));
  }
  // Fewer workers with room to work are better than many without.
  constexpr std::uint64_t least_for_a_worker = 8 << 20;
  UniverseOptions each = prepared_.options();
  own_memory_ = each.memory / 2;
  workers_ = static_cast<unsigned>(
      std::clamp<std::uint64_t>(own_memory_ / least_for_a_worker, 1, each.threads));
  each.threads = 1;
  each.memory = own_memory_ / workers_;
  prepared_ = PreparedRule(rule, each);
}

void Finds::Source::require_less_than_a_year(double seconds, std::string_view remedy) const {
  const double years = seconds / workers_ / (365.25 * 24 * 3600);
  if (years <= 1) return;
  throw Error(fmt::format(
      "this search would take {} years; lower {}, or give a time limit to get its first finds",
      years < 1e6 ? fmt::format("about {:.0f}", std::ceil(years)) : "millions of", remedy));
}

struct Finds::State {
  /// Rounds grow until they last this long, so that the first finds come at once.
  static constexpr double round_seconds = 0.05;

  void run_round() {
    const Stopwatch watch;
    const std::size_t tasks = source->plan_round(round_tasks);
    std::vector<Source::Outcome> outcomes(tasks);
    share_out(team, source->workers(), tasks, [&](unsigned worker, std::size_t task) {
      outcomes[task] = source->run(worker, task);
    });
    for (Source::Outcome& outcome : outcomes) {
      progress.tried += outcome.tried;
      std::ranges::move(outcome.finds, std::back_inserter(waiting));
    }
    has_ended = tasks == 0;
    progress.fraction = has_ended ? 1 : std::clamp(source->fraction(), progress.fraction, 0.999);
    constexpr std::size_t bytes_for_a_find = 8 << 10;
    if (std::max(waiting.size(), tasks) * bytes_for_a_find > source->own_memory() / 2) {
      round_tasks = std::max<std::size_t>(round_tasks / 2, source->workers());
    } else if (watch.seconds() < round_seconds * source->workers()) {
      round_tasks *= 2;
    }
  }

  void run_until_a_find() {
    const Stopwatch watch;
    const auto keep_going = [&] {
      if (options.seconds && seconds + watch.seconds() >= *options.seconds) return false;
      return !options.hook || options.hook(progress);
    };
    try {
      const bool goes_on = run_stoppable(keep_going, [&] {
        while (waiting.empty() && !has_ended) {
          run_round();
          stop_point();  // A hook that has stopped the round is not asked again.
          has_ended = !keep_going() || has_ended;
        }
      });
      has_ended = has_ended || !goes_on;
    } catch (...) {
      has_ended = true;
      throw;
    }
    seconds += watch.seconds();
  }

  std::unique_ptr<Source> source;
  FindOptions options;
  std::size_t round_tasks;
  Team team{};
  std::deque<Find> waiting{};
  FindProgress progress{};
  double seconds = 0;
  bool has_ended = false;
};

Finds::Finds(std::unique_ptr<Source> source, FindOptions options) {
  if (!(options.seconds.value_or(1) > 0)) throw Error("the time limit must be more than 0");
  state_ = std::make_unique<State>();
  state_->round_tasks = source->workers();
  state_->source = std::move(source);
  state_->options = std::move(options);
}

Finds::Finds(Finds&& other) noexcept = default;
Finds& Finds::operator=(Finds&& other) noexcept = default;
Finds::~Finds() = default;

std::optional<Find> Finds::next() {
  State& state = *state_;
  if (state.progress.found == state.options.limit) return std::nullopt;
  if (state.waiting.empty()) state.run_until_a_find();
  if (state.waiting.empty()) return std::nullopt;
  Find find = std::move(state.waiting.front());
  state.waiting.pop_front();
  ++state.progress.found;
  return find;
}

FindProgress Finds::progress() const { return state_->progress; }

}  // namespace swarlife
