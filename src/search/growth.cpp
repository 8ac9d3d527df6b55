#include "search/growth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <unordered_set>

#include "analysis/clusters.hpp"
#include "search/soup.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"

namespace swarlife {
namespace {

// These are apgsearch's.
constexpr std::int64_t longest_growth_period = 4800;
constexpr double least_growing_power = 1.15;
constexpr double least_linear_power = 1.65;
constexpr double least_explosive_power = 2.1;
constexpr double least_quadratic_power = 2.9;

/// The powers of time at which the summed population of a puffer rises, and of a breeder.
constexpr double linear_power = 2;
constexpr double quadratic_power = 3;

/// A period is sought in so many times the longest: one to compare, one for the period of the
/// gains, and one for the gain itself.
constexpr std::int64_t periods_watched = 3;

/// Nearly all periods are short, and show in a sixth of apgsearch's generations.
constexpr std::int64_t common_growth_period = longest_growth_period / 6;

/// An engine's fading exhaust may be a cluster of its own, and is missing until it is made anew.
constexpr std::int64_t time_to_make_exhaust = 768;

/// Nearly all debris repeats within this, and so is cheap to tell from what grows.
constexpr std::int64_t common_debris_period = 16;

/// Objects so near to what is restless are taken for a part of it, and so near may be hit by it
/// while it is watched.
constexpr std::int64_t part_of_it = 8;
constexpr std::int64_t within_its_reach = 64;

/// What a soup may gain beyond that of a puffer before it is taken for chaos.
constexpr std::int64_t most_cells_of_a_burst = 20'000;

/// An engine, with the debris that it is burning through, has fewer restless cells.
constexpr std::int64_t most_cells_of_engine = 2000;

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

/// From the populations of periods_watched times `limit` generations.
std::optional<std::string> linear_code_of(std::span<const std::int64_t> n, std::int64_t limit) {
  if (std::ssize(n) < periods_watched * limit) return std::nullopt;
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

std::string code_for_power(double power) {
  if (power < least_growing_power) return std::string(pathological_code);
  if (power < least_linear_power) return "zz_REPLICATOR";
  if (power < least_explosive_power) return "zz_LINEAR";
  return power < least_quadratic_power ? std::string(explosive_code) : "zz_QUADRATIC";
}

/// Whether many cells are copies of a few things, as a breeder's are and an explosion's are not.
bool is_regular(const CellRows& cells) {
  constexpr std::size_t least_copies = 16;
  std::unordered_set<std::uint64_t> kinds;
  for (const CellRows::Word& word : cells.words()) kinds.insert(word.bits);
  return kinds.size() * least_copies < cells.words().size();
}

/// Whether the cells become two copies of themselves, and in twice the time two that are twice as
/// far apart. Such a replicator's summed population rises as time to the power 1.58.
bool replicates(const RowStepper& stepper, const CellRows& first) {
  constexpr std::int64_t longest_doubling = 256;
  constexpr std::size_t most_words = 128;
  const std::int64_t population = first.population();
  const auto distance_of_copies = [&](const CellRows& cells) -> std::optional<Cell> {
    if (cells.population() != 2 * population) return std::nullopt;
    const CellRows copy = first.moved(
        {cells.words()[0].x - first.words()[0].x, cells.words()[0].y - first.words()[0].y});
    return copy.move_to(cells - copy);
  };
  CellRows cells = first;
  for (std::int64_t time = 2;
       time <= longest_doubling && !cells.empty() && cells.words().size() <= most_words;
       time += 2) {
    cells = stepper.after(cells, 0, 2);
    if (const std::optional<Cell> distance = distance_of_copies(cells)) {
      return distance_of_copies(stepper.after(cells, 0, time)) == 2 * *distance;
    }
  }
  return false;
}

/// Whether the restless cluster furthest from the soup is such a replicator. In some phases it is
/// in pieces, or joined to the next copy, so its surroundings are run on for a while.
bool has_replicating_front(const RowStepper& stepper, const CellRows& cells,
                           const std::vector<CellRows>& restless) {
  constexpr std::int64_t generations = 24;
  const auto distance_from = [](Cell place) {
    return [place](const CellRows& cluster) {
      return length_of({cluster.words()[0].x - place.x, cluster.words()[0].y - place.y});
    };
  };
  const CellBox front = std::ranges::max_element(restless, {}, distance_from({}))->box();
  CellRows near = cells.cropped(grown(front, 2 * generations * stepper.range()));
  for (std::int64_t time = 0; time < generations && !near.empty(); time += 2) {
    const std::vector<CellRows> clusters = clusters_of(near, near, stepper.range());
    // Twice as far from the soup, so that the nearest is the outermost.
    if (replicates(stepper,
                   *std::ranges::min_element(clusters, {}, distance_from(2 * top_left(front)))))
      return true;
    near = stepper.after(near, 0, 2);
  }
  return false;
}

class GrowthNamer {
 public:
  GrowthNamer(RuleTools& tools, std::int64_t age) : tools_(tools), age_(age) {}

  GrowthNames names_of(const CellRows& cells, std::int64_t window) {
    const std::int64_t population = cells.population();
    if (population > most_cells_to_run)
      return {
          .codes = {code_for_power(is_regular(cells) ? quadratic_power : least_explosive_power)}};
    if (population > most_cells_of_soup) return {.codes = {irregular_code(cells)}};
    rough_ = tools_.separator().separate(cells, 0, 0, common_debris_period);
    if (rough_.restless.empty()) return {std::move(rough_.objects)};

    // Erratic growth needs no exact cluster, since its code has no digits.
    GrowthNames names;
    const CellRows restless = restless_part(part_of_it, false, names.debris);
    if (has_replicating_front(stepper(), cells, rough_.restless))
      return {names.debris, {"zz_REPLICATOR"}};
    if (is_erratic(restless)) return {names.debris, {irregular_code(restless)}};

    // A long window is slow, so it is spared the ash that lies far from all that is restless.
    Ash near = tools_.separator().separate(restless_part(within_its_reach, true, names.debris), 0,
                                           window, window);
    names.debris.insert(names.debris.end(), near.objects.begin(), near.objects.end());
    names.codes = codes_of(std::move(near.restless));
    names.may_become_regular = !names.codes.empty() && names.codes.back() == "zz_LINEAR" &&
                               restless.population() <= most_cells_of_engine;
    return names;
  }

 private:
  [[nodiscard]] const RowStepper& stepper() const { return tools_.separator().stepper(); }

  /// The restless cells and the objects within `margin` of them, or all ships too if `with_ships`.
  /// The other objects are put in `rest`.
  CellRows restless_part(std::int64_t margin, bool with_ships,
                         std::vector<PlacedShape>& rest) const {
    std::vector<CellBox> surroundings;
    std::vector<CellRows::Word> words;
    for (const CellRows& cluster : rough_.restless) {
      surroundings.push_back(grown(cluster.box(), margin));
      words.insert(words.end(), cluster.words().begin(), cluster.words().end());
    }
    rest.clear();
    for (const PlacedShape& object : rough_.objects) {
      stop_point();
      const auto is_near = [extent = object.extent()](const CellBox& box) {
        return overlap(box, extent);
      };
      if ((with_ships && object.shape->moves()) || std::ranges::any_of(surroundings, is_near)) {
        object.add_words(stepper(), 0, words);
      } else {
        rest.push_back(object);
      }
    }
    return CellRows::from_words(words);
  }

  /// Of generation `first` and every `step`th after it. They end early if the cells explode.
  std::vector<std::int64_t> populations(const CellRows& cells, std::int64_t first,
                                        std::int64_t count, std::int64_t step) {
    Universe& universe = tools_.side_universe(cells.pattern(), 0);
    universe.advance(first);
    std::vector<std::int64_t> counts{universe.population().get_si()};
    bool may_be_chaos = true;
    while (std::ssize(counts) < count && counts.back() <= most_cells_to_run) {
      stop_point();
      universe.advance(step);
      counts.push_back(universe.population().get_si());
      if (may_be_chaos && counts.back() > 2 * counts.front() + most_cells_of_a_burst +
                                              most_cells_a_generation * step * std::ssize(counts)) {
        if (!is_regular(rows_of(universe.pattern()))) return {};
        may_be_chaos = false;
      }
    }
    return counts;
  }

  /// Whether the population falls far, as it never does in linear growth.
  static bool has_falls(std::span<const std::int64_t> counts) {
    constexpr std::int64_t most_cells_of_sparks = 500;
    constexpr std::int64_t parts_of_peak = 4;  // Linear growth never loses one of them.
    std::int64_t peak = 0;
    return std::ranges::any_of(counts, [&](std::int64_t count) {
      peak = std::max(peak, count);
      return peak - count > std::max(peak / parts_of_peak, most_cells_of_sparks);
    });
  }

  bool is_erratic(const CellRows& cells) {
    constexpr std::int64_t step = 250;  // No multiple of a common period.
    constexpr std::int64_t samples = periods_watched * longest_growth_period / step;
    const std::vector<std::int64_t> counts = populations(cells, 0, samples, step);
    return std::ssize(counts) < samples || has_falls(counts);
  }

  /// The `yl` code, if the population grows by the same amount every period.
  std::optional<std::string> linear_code(const CellRows& cells) {
    // Under B0 apgsearch counts only the even generations, and has 0 for the odd ones.
    const std::int64_t step = tools_.rule().alternates() ? 2 : 1;
    for (const std::int64_t limit : {common_growth_period, longest_growth_period}) {
      std::vector<std::int64_t> counts;
      for (const std::int64_t count :
           populations(cells, time_to_make_exhaust, periods_watched * limit / step, step)) {
        counts.push_back(count);
        if (step == 2) counts.push_back(0);
      }
      if (auto code = linear_code_of(counts, limit)) return code;
    }
    return std::nullopt;
  }

  /// apgsearch fits the power over a million generations. Here it comes from the mean populations
  /// while the pattern doubles its age, and doubles it again, which is exact for any true power.
  std::string irregular_code(const CellRows& cells) {
    constexpr std::int64_t samples_of_age = 64;
    constexpr std::int64_t least_age = 4096;
    const std::int64_t age = std::max(age_, least_age);
    // Twice an odd number, so as not to fall in with a replicator's powers of two.
    const std::int64_t step = age / samples_of_age / 4 * 4 + 2;
    const std::vector<std::int64_t> counts = populations(cells, 0, 3 * samples_of_age, step);
    if (counts.empty()) return std::string(explosive_code);
    const auto mean_of = [](std::span<const std::int64_t> some) {
      return 1 + std::accumulate(some.begin(), some.end(), 0.0) / static_cast<double>(some.size());
    };
    const auto age_at = [&](double sample) {
      return static_cast<double>(age_) + sample * static_cast<double>(step);
    };
    const std::size_t third = (counts.size() + 1) / 3;
    const double gain =
        mean_of(std::span(counts).subspan(third)) / mean_of(std::span(counts).first(third));
    const double ageing = age_at(static_cast<double>(third + counts.size() - 1) / 2) /
                          age_at(static_cast<double>(third - 1) / 2);
    const double power = 1 + std::log(gain) / std::log(ageing);
    // A replicator's burst can look steeper than any true growth.
    return code_for_power(has_falls(counts) ? std::min(power, linear_power) : power);
  }

  /// A `yl` code for each cluster that has one, and one code for all the rest.
  std::vector<std::string> codes_of(std::vector<CellRows> clusters) {
    // A try takes up to 18,000 generations, so they end once most have failed.
    constexpr std::size_t most_tried = 16;
    constexpr std::size_t tries_for_a_code = 2;
    std::ranges::stable_sort(clusters, std::greater{}, &CellRows::population);
    std::vector<std::string> codes;
    std::vector<CellRows::Word> rest;
    std::size_t tried = 0;
    for (const CellRows& cluster : clusters) {
      const bool is_worth_trying =
          ++tried <= most_tried && tried <= tries_for_a_code * (codes.size() + 1);
      if (auto code = is_worth_trying ? linear_code(cluster) : std::nullopt) {
        codes.push_back(*std::move(code));
      } else {
        rest.insert(rest.end(), cluster.words().begin(), cluster.words().end());
      }
    }
    if (rest.empty()) return codes;
    std::string code = irregular_code(CellRows::from_words(rest));
    // As in apgsearch: next to linear growth, this is only a piece of its exhaust.
    if (codes.empty() || code != pathological_code) codes.push_back(std::move(code));
    return codes;
  }

  RuleTools& tools_;
  std::int64_t age_;
  Ash rough_;  // A first, quick separation.
};

}  // namespace

GrowthNames name_growth(RuleTools& tools, const CellRows& cells, std::int64_t age,
                        std::int64_t window) {
  return GrowthNamer(tools, age).names_of(cells, window);
}

}  // namespace swarlife
