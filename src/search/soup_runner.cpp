#include "search/soup_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/fate.hpp"
#include "search/growth.hpp"
#include "search/long_soup.hpp"
#include "support/stop.hpp"

namespace swarlife {
namespace {

/// The fence is some 3,400 cells out, where apgsearch too stops looking. Each bit of the states
/// takes as much memory again, so there the plot is smaller.
SeedRunner::Size large_plot_for(const Rule& rule) {
  constexpr SeedLimits limits{1 << 17, 1 << 15, 1 << 23, 1024, most_cells_to_run, true};
  if (rule.states() == 2) return {{1, 253, 29}, limits};
  return {rule.states() <= 9 ? Plots::Size{1, 125, 15} : Plots::Size{1, 71, 7}, limits};
}

/// A trial soup explodes once it has taken some 60 times the work of a soup of Life while an area
/// of 240 by 240 cells is still active. In the large plot, where ships may be what is active, it
/// gets 8 times as much of both. On the engines it gets so many cells in so many generations.
constexpr std::int64_t trial_total_bands = 1 << 16;
constexpr std::int64_t trial_active_bands = 512;
constexpr std::int64_t large_trial_factor = 8;
constexpr std::int64_t trial_cells = 20'000;
constexpr std::int64_t quick_trial_generations = 1024;
constexpr std::int64_t long_trial_generations = 8192;

// From these on, Catagolue has codes for a whole soup of Life.
constexpr std::int64_t least_messless = 500;
constexpr std::int64_t least_methuselah = 25'000;
constexpr std::int64_t least_megasized = 3000;

/// To see that a soup has settled, the engines may need twice its lifespan and two of its periods.
constexpr std::int64_t time_for_periods = 1 << 18;

/// Whether a soup has gained more cells than a first burst and then any puffer could.
bool has_outgrown_puffers(std::int64_t first_cells, std::int64_t cells, std::int64_t generation) {
  constexpr std::int64_t first_burst = 2000;
  return cells > first_burst + 4 * first_cells + most_cells_a_generation * generation;
}

/// Only populations are looked at, since naming the objects would take far longer.
Trial trial_on_engines(RuleTools& tools, const CellRows& soup, std::int64_t generations) {
  // A multiple of the common periods, after first steps that keep a fast explosion small.
  constexpr std::int64_t longest_stride = 120;
  constexpr int repeats_when_settled = 3;
  const std::int64_t first = soup.population();
  const std::int64_t area = std::int64_t{tools.rule().range()} * tools.rule().range();
  Universe& universe = tools.main_universe(soup.pattern(), 0);
  std::int64_t cells = first;
  int repeats = 0;
  for (std::int64_t time = 0; repeats < repeats_when_settled;) {
    if (time >= generations) return Trial::goes_on;
    stop_point();
    const std::int64_t stride = std::clamp<std::int64_t>(time / 2, 2, longest_stride);
    universe.advance(stride);
    time += stride;
    const std::int64_t earlier = std::exchange(cells, universe.population().get_si());
    if (cells > trial_cells + 2 * first || has_outgrown_puffers(first, cells / area, time)) {
      return Trial::explodes;
    }
    repeats = cells == earlier ? repeats + 1 : 0;
  }
  return Trial::settles;
}

}  // namespace

SoupRunner::SoupRunner(const PreparedRule& rule)
    : tools_(rule, own_bytes), is_life_(rule.rule() == Rule()) {
  if (SeedRunner::takes(rule.rule()))
    plots_.emplace(rule, tools_.separator(), SeedRunner::several_plots);
}

Census SoupRunner::run(const Census::Range& range,
                       const std::function<CellRows(std::uint64_t)>& soup,
                       std::int64_t least_lifespan) {
  soup_ = soup;
  least_lifespan_ = least_lifespan;
  tallies_.clear();
  contenders_.clear();
  unresolved_.clear();
  for (const std::uint64_t stray : run_side_by_side(range.count)) finish_alone(stray);

  const auto entry_of = [&](std::uint64_t count, const std::vector<std::uint64_t>& soups) {
    Census::Entry entry{count};
    for (const std::uint64_t index : soups)
      entry.samples.push_back({range.seed, range.first + index});
    return entry;
  };
  Census census{.rule = tools_.rule(),
                .ranges = {range},
                .unresolved = entry_of(unresolved_.size(), unresolved_)};
  for (const auto& [code, tally] : tallies_)
    census.objects.emplace(code, entry_of(tally.count, tally.samples));
  add_longest_lived(census);
  return census;
}

// Returns, in order, those that have not settled.
std::vector<std::uint64_t> SoupRunner::run_side_by_side(std::uint64_t count) {
  std::vector<std::uint64_t> strays;
  if (!plots_) {
    strays.resize(count);
    std::iota(strays.begin(), strays.end(), 0);
    return strays;
  }
  plots_->ships().tidy();
  const std::span<SeedRun> runs = plots_->runs();
  std::vector<std::uint64_t> soups(runs.size());
  std::uint64_t next = 0;
  const auto start_next = [&](std::size_t plot) {
    for (; next < count; strays.push_back(next++)) {
      const CellRows cells = soup_(next);
      if (!SeedRunner::takes(cells)) continue;
      soups[plot] = next++;
      return plots_->start(runs[plot], cells);
    }
  };
  for (bool is_busy = true; is_busy; plots_->advance()) {
    is_busy = false;
    for (std::size_t plot = 0; plot < runs.size(); ++plot) {
      SeedRun& run = runs[plot];
      if (run.state() == State::settled) count_settled(soups[plot], run);
      if (run.state() == State::astray || run.state() == State::exploded)
        strays.push_back(soups[plot]);
      if (run.state() != State::running && run.state() != State::vacant) run.vacate();
      if (run.state() == State::vacant) start_next(plot);
      is_busy |= run.state() == State::running;
    }
  }
  std::ranges::sort(strays);
  return strays;
}

// Which ships are known changes when a limit is reached, so each soup starts with the same.
SeedRun& SoupRunner::start_in_large_plot(const CellRows& cells) {
  if (!large_plot_)
    large_plot_.emplace(tools_.prepared(), tools_.separator(), large_plot_for(tools_.rule()));
  SeedRun& run = large_plot_->start_alone(cells, false);
  large_plot_->ships().forget();
  return run;
}

void SoupRunner::finish_alone(std::uint64_t soup) {
  CellRows cells = soup_(soup);
  std::int64_t age = 0;
  if (plots_ && SeedRunner::takes(cells)) {
    SeedRun& run = start_in_large_plot(cells);
    while (run.state() == State::running) large_plot_->advance();
    if (run.state() == State::settled) return count_settled(soup, run);
    if (run.state() == State::exploded) {
      unresolved_.push_back(soup);
      return count(std::string(explosive_code), soup);
    }
    cells = run.cells();
    age = run.generation();
  }
  const LongSoup end = finish_long_soup(tools_, std::move(cells), age);
  for (const auto& [code, times] : end.objects) count(code, soup, times);
  if (end.kind == LongSoup::Kind::unresolved) unresolved_.push_back(soup);
  if (end.kind == LongSoup::Kind::settled)
    note_end({end.settled_by, end.is_lifespan, soup}, end.objects.empty(), end.population);
}

// Soups may come in any order.
void SoupRunner::count(const std::string& code, std::uint64_t soup, std::uint64_t times) {
  auto& [count, samples] = tallies_[code];
  count += times;
  if (samples.size() == Census::most_samples && soup >= samples.back()) return;
  const auto place = std::ranges::lower_bound(samples, soup);
  if (place != samples.end() && *place == soup) return;
  samples.insert(place, soup);
  if (samples.size() > Census::most_samples) samples.pop_back();
}

void SoupRunner::count_settled(std::uint64_t soup, SeedRun& run) {
  std::int64_t population = 0;
  for (const PlacedShape& object : run.objects()) {
    count(object.shape->apgcode, soup);
    population += std::ranges::min(object.shape->populations);
  }
  note_end({run.generation(), false, soup}, run.objects().empty(), population);
}

void SoupRunner::note_end(Contender contender, bool is_empty, std::int64_t population) {
  const std::uint64_t soup = contender.soup;
  if (is_life_ && contender.bound >= (is_empty ? least_messless : least_methuselah)) {
    measure(contender);
    if (is_empty && contender.bound >= least_messless)
      count(fmt::format("messless_{}h", contender.bound / 100), soup);
    if (contender.bound >= least_methuselah)
      count(fmt::format("methuselah_{}k", contender.bound / 1000), soup);
  }
  if (is_life_ && population >= least_megasized)
    count(fmt::format("megasized_{}h", population / 100), soup);
  if (contender.bound >= least_lifespan_) contenders_.push_back(contender);
}

// The few whose lifespan is too costly to find get -1, which is no record.
void SoupRunner::measure(Contender& contender) {
  if (std::exchange(contender.is_lifespan, true)) return;
  const Identity identity =
      fate_of(tools_, soup_(contender.soup).pattern(), 0,
              {.generations = 2 * contender.bound + time_for_periods, .seeks_cores = false});
  contender.bound = identity.lifespan ? identity.generation.get_si() : -1;
}

void SoupRunner::add_longest_lived(Census& census) {
  const Census::Range range = census.ranges[0];
  std::ranges::sort(contenders_, std::greater{}, &Contender::bound);
  for (Contender& contender : contenders_) {
    if (contender.bound < least_lifespan_) break;
    measure(contender);
    if (contender.bound < least_lifespan_) continue;
    census.merge({.rule = census.rule,
                  .longest_lived = {{{range.seed, range.first + contender.soup},
                                     static_cast<std::uint64_t>(contender.bound)}}});
    if (census.longest_lived.size() == Census::most_longest_lived) {
      least_lifespan_ = static_cast<std::int64_t>(census.longest_lived.back().lifespan);
    }
  }
}

Trial SoupRunner::try_out(const CellRows& soup, bool at_length) {
  SeedRunner* runner = tools_.seed_runner();
  if (runner == nullptr || !SeedRunner::takes(soup)) {
    return trial_on_engines(tools_, soup,
                            at_length ? long_trial_generations : quick_trial_generations);
  }
  // A large soup starts out as active as an explosion.
  const std::int64_t first = soup.population();
  if (!at_length && first > 2 * trial_active_bands) return Trial::goes_on;
  const SeedRun& run = at_length ? start_in_large_plot(soup) : runner->start_alone(soup, false);
  if (at_length) runner = &*large_plot_;
  const std::int64_t factor = at_length ? large_trial_factor : 1;
  const auto are_too_many = [&](std::int64_t cells) {
    return cells > most_cells_of_soup || has_outgrown_puffers(first, cells, run.generation());
  };
  while (run.state() == State::running) {
    if (are_too_many(run.counted_cells()) || (run.total_bands() > factor * trial_total_bands &&
                                              run.active_bands() > factor * trial_active_bands)) {
      return Trial::explodes;
    }
    runner->advance();
  }
  if (run.state() == State::settled) return Trial::settles;
  const bool explodes = run.state() == State::exploded || are_too_many(run.cells().population());
  return explodes ? Trial::explodes : Trial::goes_on;
}

}  // namespace swarlife
