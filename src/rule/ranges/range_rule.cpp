#include "rule/ranges/range_rule.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace swarlife {
namespace {

/// The counts of `all` that `counts` lacks.
Counts other_counts(const Counts& counts, CountSpan all) {
  Counts others;
  for (const CountSpan span : counts) {
    if (std::min(span.least - 1, all.most) >= all.least) {
      others.push_back({all.least, std::min(span.least - 1, all.most)});
    }
    all.least = std::max(all.least, span.most + 1);
  }
  if (all.least <= all.most) others.push_back(all);
  return others;
}

Counts taken_from(std::int64_t total, Counts counts) {
  for (CountSpan& span : counts) span = {total - span.most, total - span.least};
  return in_order(std::move(counts));
}

std::optional<int> weight_in_shape(char letter, int r, int dx, int dy) {
  const int x = std::abs(dx);
  const int y = std::abs(dy);
  switch (letter) {
    case 'M':
      return 1;
    case 'N':
      return x + y <= r;
    case 'C':
      return x * x + y * y <= r * r + r;
    case '2':
      return x * x + y * y <= r * r;
    case 'B':
      return (x + y) % 2;
    case 'D':
      return 1 - (x + y) % 2;
    case '+':
      return x * y == 0;
    case 'X':
      return x == y;
    case '*':
      return x * y == 0 || x == y;
    case '#':
      return x == 1 || y == 1;
    case 'G':
      return (r + 1 - x) * (r + 1 - y);
    // A hexagonal grid is sheared onto the squares, so that NE and SW are no neighbours.
    case 'H':
      return std::abs(dx - dy) <= r;
    case 'A':
      return x * y == 0 || dx == dy;
    case '3':
      return (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx >= 0);
    default:
      return std::nullopt;
  }
}

}  // namespace

Counts in_order(Counts counts) {
  std::ranges::sort(counts, {}, &CountSpan::least);
  Counts joined;
  for (const CountSpan span : counts) {
    if (joined.empty() || span.least > joined.back().most + 1) joined.push_back(span);
    joined.back().most = std::max(joined.back().most, span.most);
  }
  return joined;
}

bool holds_count(const Counts& counts, std::int64_t count) {
  return std::ranges::any_of(
      counts, [&](CountSpan span) { return span.least <= count && count <= span.most; });
}

std::int64_t Weights::total(int state) const {
  if (of_states[state] == 0) return 0;
  return std::accumulate(of_cells.begin(), of_cells.end(), std::int64_t{0}) * of_states[state];
}

CountSpan Weights::possible_counts() const {
  CountSpan span{0, 0};
  for (const int weight : of_cells) {
    span.least += std::min(weight, 0);
    span.most += std::max(weight, 0);
  }
  const int heaviest = std::ranges::max(of_states);
  return {span.least * heaviest, span.most * heaviest};
}

std::optional<Weights> weights_of_shape(char letter, int range) {
  if (!weight_in_shape(letter, range, 0, 0)) return std::nullopt;
  if (letter == 'M') return weights_where(range, [](int /*dx*/, int /*dy*/) { return 1; });
  return weights_where(range,
                       [&](int dx, int dy) { return *weight_in_shape(letter, range, dx, dy); });
}

RangeRule::RangeRule(RuleFacts facts, std::shared_ptr<const Weights> weights, Limits limits,
                     std::unique_ptr<const RangeRule> odd)
    : RuleDefinition(std::move(facts)),
      weights_(std::move(weights)),
      limits_(std::move(limits)),
      odd_(std::move(odd)) {}

std::shared_ptr<const RangeRule> RangeRule::make(const RuleFacts& facts, Weights weights,
                                                 const Limits& limits) {
  const auto shared = std::make_shared<const Weights>(std::move(weights));
  if (!holds_count(limits.births, shared->total(0))) {
    return std::make_shared<RangeRule>(facts, shared, limits);
  }
  // On a live background the stored cells are the dead ones, and count what the true ones do not.
  const std::int64_t total = shared->total(0) + shared->total(1);
  const Limits from_live{taken_from(total, limits.survivals), taken_from(total, limits.births)};
  const auto onto_live = [all = shared->possible_counts()](const Limits& plain) {
    return Limits{other_counts(plain.births, all), other_counts(plain.survivals, all)};
  };
  if (holds_count(limits.survivals, shared->total(1))) {
    return std::make_shared<RangeRule>(facts, shared, onto_live(from_live));
  }
  return std::make_shared<RangeRule>(facts, shared, onto_live(limits),
                                     std::make_unique<RangeRule>(facts, shared, from_live));
}

int RangeRule::next_by_count(int state, std::int64_t count) const {
  if (state < 2 && holds_count(state == 0 ? limits_.births : limits_.survivals, count)) return 1;
  return state == 0 ? 0 : (state + 1) % facts().states;
}

std::uint8_t RangeRule::next(Neighbourhood cells) const {
  const int state = cells.at(0, 0);
  const int range = weights_->range;
  const std::int16_t* weight = weights_->of_cells.data();
  std::int64_t count = 0;
  for (int dy = -range; dy <= range && state < 2; ++dy) {
    for (int dx = -range; dx <= range; ++dx)
      count += *weight++ * weights_->of_states[cells.at(dx, dy)];
  }
  return static_cast<std::uint8_t>(next_by_count(state, count));
}

bool RangeRule::acts_like(const RuleDefinition& other) const {
  if (facts().family == Rule::Family::generations) return true;  // Its table says all.
  const auto& rule = static_cast<const RangeRule&>(other);
  return weights() == rule.weights() && limits_ == rule.limits_ && !odd_ == !rule.odd_ &&
         (!odd_ || odd_->limits_ == rule.odd_->limits_);
}

}  // namespace swarlife
