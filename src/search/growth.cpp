#include "search/growth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <span>

#include "pattern/access.hpp"
#include "search/soup.hpp"
#include "support/numbers.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

constexpr std::int64_t longest_growth_period = 4800;

/// More than any gun, puffer or replicator that a soup makes, and soon passed by chaos.
constexpr std::int64_t most_cells_after(std::int64_t generations, std::int64_t at_first) {
  return 2 * at_first + 20'000 + 4 * generations;
}

/// The least period under `limit` that value(t, period) has for all t under `limit`.
template <class Value>
std::optional<std::int64_t> least_period_of(Value value, std::int64_t limit) {
  for (std::int64_t period = 1; period < limit; ++period) {
    std::int64_t t = 0;
    while (t < limit && value(t + period, period) == value(t, period)) ++t;
    if (t == limit) return period;
  }
  return std::nullopt;
}

/// From the populations of three times `limit` generations.
std::optional<std::string> linear_code_of(std::span<const std::int64_t> n, std::int64_t limit) {
  if (std::ssize(n) < 3 * limit) return std::nullopt;
  const auto gain = [&](std::int64_t t, std::int64_t period) { return n[t + period] - n[t]; };
  const std::optional<std::int64_t> p = least_period_of(gain, limit);
  if (!p) return std::nullopt;
  const std::optional<std::int64_t> q =
      least_period_of([&](std::int64_t t, std::int64_t /*period*/) { return gain(t, *p); }, limit);
  if (!q) return std::nullopt;
  // They wrap around, as apgsearch's do.
  std::uint32_t sum = 0;
  std::uint32_t squares = 0;
  std::uint32_t cubes = 0;
  for (std::int64_t t = 0; t < *p; ++t) {
    const auto d = static_cast<std::uint32_t>(gain(t, *q));
    sum += d;
    squares += d * d;
    cubes += d * d * d;
  }
  if (sum == 0) return std::nullopt;
  const std::string moments =
      fmt::format("{}#{}", static_cast<std::int32_t>(squares), static_cast<std::int32_t>(cubes));
  return fmt::format("yl{}_{}_{}_{}", *p, *q, static_cast<std::int32_t>(sum), md5_text(moments));
}

/// By least squares, of `y` against log(scale * i + offset).
double slope_against_log(std::span<const double> y, double scale, double offset) {
  double sum_x = 0;
  double sum_y = 0;
  double sum_xx = 0;
  double sum_xy = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double x = std::log(scale * static_cast<double>(i) + offset);
    sum_x += x;
    sum_y += y[i];
    sum_xx += x * x;
    sum_xy += x * y[i];
  }
  const auto count = static_cast<double>(y.size());
  return (count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x);
}

std::string code_for_power(double power) {
  if (power < 1.65) return "zz_REPLICATOR";
  if (power < 2.1) return "zz_LINEAR";
  return power < 2.9 ? std::string(explosive_code) : "zz_QUADRATIC";
}

}  // namespace

PopulationProbe::PopulationProbe(const PreparedRule& rule, SearchPoll poll)
    : rule_(rule), universe_({}, rule), poll_(std::move(poll)) {}

template <class Work>
void PopulationProbe::with_polling(Work work) const {
  std::exception_ptr stop;
  work([&](const Progress& /*progress*/) {
    try {
      poll_();
    } catch (...) {
      stop = std::current_exception();
    }
    return !stop;
  });
  if (stop) std::rethrow_exception(stop);
}

void PopulationProbe::advance(Universe& universe, std::int64_t generations) const {
  with_polling([&](const ProgressHook& hook) { universe.advance(generations, hook); });
}

std::vector<std::int64_t> PopulationProbe::populations(Universe& universe, std::int64_t count,
                                                       std::int64_t step) const {
  std::vector<std::int64_t> counts{universe.population().get_si()};
  for (std::int64_t i = 1; i < count; ++i) {
    if (i % 16 == 0) poll_();
    advance(universe, step);
    counts.push_back(universe.population().get_si());
    if (counts.back() > most_cells_after(i * step, counts.front())) break;
  }
  return counts;
}

std::optional<Pattern> PopulationProbe::run_on(const Pattern& cells, std::int64_t& generations) {
  constexpr std::int64_t step = 512;
  universe_.load(cells);
  const std::int64_t steps = ceil_div(generations, step);
  generations = steps * step;
  if (std::ssize(populations(universe_, steps + 1, step)) <= steps) return std::nullopt;
  return universe_.pattern();
}

bool PopulationProbe::is_erratic(const Pattern& cells) {
  constexpr std::int64_t step = 128;
  constexpr std::int64_t samples = 3 * longest_growth_period / step;
  universe_.load(cells);
  const std::vector<std::int64_t> counts = populations(universe_, samples, step);
  std::int64_t peak = 0;
  for (const std::int64_t count : counts) {
    peak = std::max(peak, count);
    if (peak - count > std::max<std::int64_t>(peak / 4, 500)) return true;
  }
  return std::ssize(counts) < samples;
}

// Nearly all periods are short, and show in a sixth of apgsearch's generations.
std::optional<std::string> PopulationProbe::linear_growth_code(const Pattern& cells) {
  // An engine's fading exhaust may be a cluster of its own, and is missing until it is made anew.
  constexpr std::int64_t lead_in = 768;
  for (const std::int64_t limit : {longest_growth_period / 6, longest_growth_period}) {
    universe_.load(cells);
    advance(universe_, lead_in);
    if (auto code = linear_code_of(populations(universe_, 3 * limit, 1), limit)) return code;
  }
  return std::nullopt;
}

// apgsearch counts the cells at each of the steps. Here a count stands for more of them as time
// goes on, since only the logarithm of their sum matters.
std::string PopulationProbe::irregular_growth_code(const Pattern& cells) {
  constexpr std::int64_t steps = 8000;
  constexpr std::int64_t step = 128;
  UniverseOptions options = rule_.options();
  options.engine = "hash";
  Universe universe(cells, rule_.rule(), 0, options);
  const std::int64_t at_first = cells.population().get_si();
  std::vector<double> log_sums;
  // Hashing costs about the size of the shared tree at each step. A clean replicator needs a third.
  double budget = 16e6;
  for (std::int64_t sum = 1; std::ssize(log_sums) < steps;) {
    // Odd, so as not to fall in with a replicator's powers of two.
    const std::int64_t stride = std::ssize(log_sums) / 96 | 1;
    poll_();
    advance(universe, stride * step);
    const Pattern now = universe.pattern();
    const std::int64_t count = now.population().get_si();
    for (std::int64_t i = 0; i < stride; ++i) {
      sum += count;
      log_sums.push_back(std::log(static_cast<double>(sum)));
    }
    if (count > most_cells_after(step * std::ssize(log_sums), at_first)) {
      return std::string(explosive_code);
    }
    budget -= storage_bytes(now) * static_cast<double>(stride);
    if (const std::int64_t half = std::ssize(log_sums) / 2; budget < 0 && half >= 16) {
      const auto offset = static_cast<double>(longest_growth_period + half * step);
      // Over so short a run, a replicator's burst can look steeper than any true growth.
      const double power = slope_against_log(std::span(log_sums).subspan(half), step, offset);
      const bool is_chaos = storage_bytes(now) > 4 * static_cast<double>(count);
      return code_for_power(is_chaos ? power : std::min(power, 2.0));
    }
  }
  if (slope_against_log(log_sums, 1, 1) < 1.15) return std::string(pathological_code);
  return code_for_power(slope_against_log(log_sums, step, longest_growth_period));
}

std::int64_t PopulationProbe::lifespan(const Pattern& cells, std::int64_t bound,
                                       std::int64_t period) {
  // The bound is seldom far off, so only the last stretch is counted cell by cell.
  for (std::int64_t stretch = 64;; stretch *= 4) {
    const std::int64_t start = std::max<std::int64_t>(bound - stretch, 0);
    universe_.load(cells);
    advance(universe_, start);
    const std::vector<std::int64_t> n = populations(universe_, bound - start + period, 1);
    for (std::int64_t t = std::ssize(n) - period; t > 0; --t) {
      if (n[t - 1] != n[t - 1 + period]) return start + t;
    }
    if (start == 0) return 0;
  }
}

std::int64_t PopulationProbe::early_lifespan(const Pattern& cells, std::int64_t bound,
                                             std::int64_t period) {
  Identity identity;
  with_polling([&](const ProgressHook& hook) {
    identity = identify({cells, rule_.rule()}, {.limit = 2 * (bound + period),
                                                .with_cells = false,
                                                .universe = rule_.options(),
                                                .hook = hook});
  });
  return identity.lifespan ? identity.generation.get_si() : lifespan(cells, bound, period);
}

}  // namespace swarlife
