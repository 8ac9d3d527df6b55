// A neighbourhood is a list of taps. Summing the cells along a direction beforehand turns each
// straight run of equal taps in that direction into two, one at either end: sums along rows and
// columns leave four of a square's, and sums along columns and both diagonals a dozen of a
// diamond's. The plan tries every choice of directions and keeps the cheapest.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/stepper/stepper.hpp"

namespace swarlife {
namespace {

/// Twice down makes the slopes of the Gaussian flat, and two down suits the checkerboards.
constexpr std::array<Cell, 6> sum_steps{{{0, 1}, {0, 1}, {0, 2}, {1, 1}, {-1, 1}, {1, 0}}};

/// The same count from cells that are summed by `step`. Taps are in order, row by row.
std::vector<Tap> differenced(const std::vector<Tap>& taps, Cell step) {
  std::vector<Tap> merged;
  const auto place = [](const Tap& tap) { return std::pair(tap.dy, tap.dx); };
  auto same = taps.begin();
  for (const Tap& tap : taps) {
    Tap before{tap.dx - static_cast<int>(step.x), tap.dy - static_cast<int>(step.y), -tap.weight};
    for (; place(*same) < place(before); ++same) merged.push_back(*same);
    if (place(*same) == place(before)) before.weight += same++->weight;
    if (before.weight != 0) merged.push_back(before);
  }
  merged.insert(merged.end(), same, taps.end());
  return merged;
}

struct SumChoice {
  std::vector<Cell> steps;
  std::vector<Tap> taps;

  /// In vector operations.
  [[nodiscard]] int cost() const {
    int cost = 0;
    for (const Cell step : steps) cost += step.y == 0 ? 8 : 4;
    for (const Tap& tap : taps) cost += std::min(std::abs(tap.weight), 3);
    return cost;
  }
};

/// The cheapest of `choice` and of what it becomes with some of the steps from `first` on.
SumChoice cheapest(const SumChoice& choice, std::size_t first) {
  constexpr std::size_t few_taps = 1 << 14;
  std::optional<SumChoice> best;
  int least = choice.cost();
  for (std::size_t i = first; i < sum_steps.size(); ++i) {
    if (i > first && sum_steps[i] == sum_steps[i - 1]) continue;
    SumChoice longer{choice.steps, differenced(choice.taps, sum_steps[i])};
    if (longer.taps.size() > std::max(few_taps, choice.taps.size() / 2)) continue;
    longer.steps.push_back(sum_steps[i]);
    longer = cheapest(longer, i + 1);
    if (longer.cost() >= least) continue;
    least = longer.cost();
    best = std::move(longer);
  }
  return best ? *best : choice;
}

void choose_taps(const Weights& weights, CountPlan& plan) {
  SumChoice direct;
  for (int dy = -weights.range; dy <= weights.range; ++dy) {
    for (int dx = -weights.range; dx <= weights.range; ++dx) {
      if (weights.at(dx, dy) != 0) direct.taps.push_back({dx, dy, weights.at(dx, dy)});
    }
  }
  const SumChoice choice = cheapest(direct, 0);
  plan.sums_down = choice.steps;
  plan.sums_along_rows = std::erase(plan.sums_down, Cell{1, 0}) != 0;
  for (const Tap& tap : choice.taps) {
    const int size = std::abs(tap.weight);
    if (size <= 3) {
      plan.taps.insert(plan.taps.end(), size, {tap.dx, tap.dy, tap.weight / size});
    } else {
      plan.taps.push_back(tap);
      plan.bytes = std::max(plan.bytes, 2);
    }
  }
  std::ranges::stable_sort(plan.taps, {}, [](const Tap& tap) {
    return tap.weight == 1 ? 0 : tap.weight == -1 ? 1 : 2;
  });
}

}  // namespace

CountPlan plan_counts(const Weights& weights, int states) {
  CountPlan plan;
  plan.range = weights.range;
  plan.states = states;
  const CountSpan counts = weights.possible_counts();
  const std::int64_t distinct = counts.most - counts.least + 1;
  plan.bytes = distinct < 1 << 8 ? 1 : distinct < 1 << 16 ? 2 : 4;
  if (weights.of_states != Weights{}.of_states) {
    plan.state_weights.assign(weights.of_states.begin(), weights.of_states.end());
  }
  plan.is_box = plan.state_weights.empty() &&
                std::ranges::all_of(weights.of_cells, [](int weight) { return weight == 1; });
  if (!plan.is_box) choose_taps(weights, plan);
  return plan;
}

std::vector<CountTest> count_tests(const RangeRule& rule) {
  const CountSpan possible = rule.weights().possible_counts();
  std::vector<CountTest> tests(1);
  for (std::size_t state = 0; state < 2; ++state) {
    const Counts& counts = state == 0 ? rule.limits().births : rule.limits().survivals;
    tests.resize(std::max(tests.size(), counts.size()));
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const std::int64_t least = std::max(counts[i].least, possible.least);
      tests[i].least[state] = least;
      tests[i].length[state] =
          std::max<std::int64_t>(std::min(counts[i].most, possible.most) - least + 1, 0);
    }
  }
  return tests;
}

/// A cell that lies d columns beside all that are not 0 counts only its columns from d on.
int birth_reach(const RangeRule& rule) {
  const Weights& weights = rule.weights();
  const Counts& births = rule.limits().births;
  if (births.empty()) return 0;
  if (weights.of_states[0] != 0 || births[0].least <= 0) return weights.range;
  const int heaviest = std::ranges::max(weights.of_states);
  std::array<std::int64_t, 4> beyond{};  // For each side.
  for (int reach = weights.range; reach > 0; --reach) {
    for (int i = -weights.range; i <= weights.range; ++i) {
      beyond[0] += std::max(weights.at(reach, i), 0);
      beyond[1] += std::max(weights.at(-reach, i), 0);
      beyond[2] += std::max(weights.at(i, reach), 0);
      beyond[3] += std::max(weights.at(i, -reach), 0);
    }
    if (std::ranges::max(beyond) * heaviest >= births[0].least) return reach;
  }
  return 0;
}

}  // namespace swarlife
