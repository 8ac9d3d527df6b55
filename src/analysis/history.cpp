#include "analysis/history.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace swarlife::inline analysis {
namespace {

/// The last `length` of some values have this period.
struct Tail {
  std::size_t period = 0;
  std::size_t length = 0;
};

/// The longest tail in which the changes over `lag` places repeat, if only for a quarter of a
/// period. This is Gusfield's Z algorithm, run from the end: matches[p] is how many of the latest
/// changes equal those p places earlier.
Tail periodic_tail(std::span<const std::int64_t> values, std::size_t lag) {
  constexpr std::size_t least_match = 12;
  if (values.size() <= lag) return {};
  const std::size_t size = values.size() - lag;
  const auto change = [&](std::size_t back) {
    return values[values.size() - 1 - back] - values[size - 1 - back];
  };
  std::vector<std::uint32_t> matches(size);
  Tail best;
  Tail furthest;
  for (std::size_t period = 1; period < size; ++period) {
    std::size_t match = 0;
    if (period < furthest.length) {
      match = std::min<std::size_t>(furthest.length - period, matches[period - furthest.period]);
    }
    while (period + match < size && change(match) == change(period + match)) ++match;
    matches[period] = static_cast<std::uint32_t>(match);
    if (period + match > furthest.length) furthest = {period, period + match};
    if (match >= std::max(period / 4, least_match) && period + match > best.length) {
      best = {period, period + match};
    }
  }
  return best;
}

}  // namespace

std::optional<std::int64_t> Samples::repeat() const {
  constexpr std::size_t longest_lag = 8;
  const std::size_t last = samples_.size() - 1;
  for (std::size_t lag = 1; lag <= longest_lag; ++lag) {
    const std::size_t wanted = lag == 1 ? 2 : lag + 3;
    if (last + 1 < lag + wanted) break;
    std::size_t same = 0;
    while (same < wanted &&
           samples_[last - same].population == samples_[last - same - lag].population) {
      ++same;
    }
    if (same == wanted) return samples_[last].time - samples_[last - lag].time;
  }
  return std::nullopt;
}

bool Samples::look_linear() const {
  const Sample& last = samples_.back();
  const auto first = std::ranges::lower_bound(samples_, last.time / 4, {}, &Sample::time);
  if (samples_.end() - first < 6 || last.population <= first->population) return false;
  const auto rise = static_cast<double>(last.population - first->population);
  const double slope = rise / static_cast<double>(last.time - first->time);
  return std::all_of(first, samples_.end(), [&](const Sample& sample) {
    const double expected = slope * static_cast<double>(sample.time - first->time);
    return std::abs(static_cast<double>(sample.population - first->population) - expected) <
           rise / 12;
  });
}

double Samples::population_near(std::int64_t time) const {
  const auto after = std::ranges::lower_bound(samples_, time, {}, &Sample::time);
  if (after->time == time) return static_cast<double>(after->population);
  const Sample& before = *(after - 1);
  return std::lerp(
      static_cast<double>(before.population), static_cast<double>(after->population),
      static_cast<double>(time - before.time) / static_cast<double>(after->time - before.time));
}

std::optional<Growth> Samples::growth() const {
  constexpr std::int64_t shortest_run = 64;
  const std::int64_t end = samples_.back().time;
  if (end < shortest_run) return std::nullopt;
  // Gains ignore the cells of the machinery. Under growth as t^e, each is 2^e times the last.
  std::array<double, 3> gains{};
  for (int i = 0; i < 3; ++i)
    gains[i] = population_near(end >> i) - population_near(end >> (i + 1));
  if (gains[0] <= gains[1] || gains[1] <= gains[2] || gains[2] <= 0) return std::nullopt;
  const double exponent = std::log2(gains[0] / gains[1]);
  const double earlier = std::log2(gains[1] / gains[2]);
  const auto is_near = [&](double order) {
    return std::abs(exponent - order) < 0.25 && std::abs(earlier - order) < 0.5;
  };
  const Growth::Order order = is_near(2) ? Growth::Order::quadratic : Growth::Order::other;
  return Growth{is_near(1) ? Growth::Order::linear : order, exponent,
                gains[0] / static_cast<double>(end - (end >> 1))};
}

std::int64_t Samples::last_unlike(const std::function<std::int64_t(std::int64_t)>& expected) const {
  const auto last = std::find_if(samples_.rbegin(), samples_.rend(), [&](const Sample& sample) {
    return sample.population != expected(sample.time);
  });
  return last == samples_.rend() ? 0 : last->time;
}

Recent::Recent(double bytes)
    // The vector may have twice the room, and the matches take half as much again.
    : most_values_(static_cast<std::size_t>(std::clamp(bytes / 20, 1024.0, 0x1p22))) {}

void Recent::add(std::int64_t population) {
  if (values_.size() == most_values_) {
    values_.erase(values_.begin(), values_.begin() + std::ssize(values_) / 2);
  }
  values_.push_back(population);
}

bool Recent::are_steady() const {
  const std::size_t latest = values_.size() / 16;
  if (latest == 0) return true;
  const std::span all(values_);
  const auto now = std::ranges::minmax(all.last(latest));
  const auto before = std::ranges::minmax(all.last(8 * latest).first(7 * latest));
  return before.min <= now.min && now.max <= before.max;
}

bool Recent::look_settled() const {
  if (values_.size() < 32) return true;
  const auto latest = std::span(values_).last(values_.size() / 8);
  // A collection of oscillators may take very long to repeat, but it stays where it began.
  const auto range = std::ranges::minmax(latest);
  const std::int64_t early = values_[values_.size() / 64];
  return (range.min <= early && early <= range.max) ||
         2 * periodic_tail(latest, 1).length > latest.size();
}

std::optional<Recent::Gain> Recent::gain() const {
  // Output whose own population swings makes that of the whole swing ever wider, or repeat only
  // after a multiple of the core's period. A change over a multiple of its period is blind to that.
  // These suit nearly all ash and ships, then Corderships, then periods of 7 and 8.
  const std::size_t last = values_.size() - 1;
  for (const std::size_t generations : {2, 60, 480, 840}) {
    const std::size_t lag = generations / spacing;
    const Tail tail = periodic_tail(values_, lag);
    if (tail.length == 0 || 4 * tail.length < values_.size()) continue;
    std::int64_t sum = 0;
    for (std::size_t back = 0; back < tail.period; ++back) {
      sum += values_[last - back] - values_[last - back - lag];
    }
    if (sum <= 0) continue;
    // It is blind to as much of the core's own period.
    const std::size_t period = lag % tail.period == 0 ? lag : tail.period;
    return Gain{static_cast<double>(sum) / static_cast<double>(lag * tail.period) *
                    static_cast<double>(period),
                static_cast<std::int64_t>(period) * spacing,
                static_cast<double>(tail.length) / static_cast<double>(period)};
  }
  return std::nullopt;
}

}  // namespace swarlife::inline analysis
