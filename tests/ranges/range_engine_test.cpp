#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/stepper/stepper.hpp"
#include "states/harness.hpp"

namespace swarlife {
namespace {

std::string any_digits(int count, const std::string& digits) {
  std::mt19937 random(between(0, 1 << 20));
  std::string text;
  while (count-- > 0) text += digits[random() % digits.size()];
  return text;
}

std::string any_shape(int range, int states) {
  const int cells = (2 * range + 1) * (2 * range + 1);
  switch (between(0, 7)) {
    case 0:
      return "@f" + any_digits(cells / 4 - 1, "0123456789abcdef");
    case 1:
      return "W7" + any_digits(cells - 1, "00111279a");
    case 2:
      return "W7f" + any_digits(2 * cells - 2, "0000178") + ",01" + any_digits(states - 2, "012f");
    case 3:
    case 4:
      return "M";
    default:
      return {"NC2BD+X*#HA3G"[between(0, 12)]};
  }
}

const Weights& weights_in(const Rule& rule) {
  return static_cast<const RangeRule&>(*RuleAccess::definition(rule)).weights();
}

/// Counts in the lower half of what is possible, where soups have theirs.
std::string any_counts(int least, int most) {
  std::string text;
  for (int spans = between(1, 3); spans > 0; --spans) {
    const int first = between(least, std::max(least, most / 3));
    text += fmt::format("{}-{},", first, std::min(first + between(0, most / 5), most - 1));
  }
  return text;
}

std::string any_range_rule(int range) {
  const int states = one_of<int>({2, 2, 2, 3, 7, 256});
  const std::string shape = any_shape(range, states);
  const Rule idle = Rule::parse(fmt::format("R{},C{},S,B,N{}", range, states, shape));
  const auto most =
      static_cast<int>(std::min<std::int64_t>(weights_in(idle).possible_counts().most, 30000));
  const bool has_b0 = states == 2 && between(0, 3) == 0;
  const std::int64_t full = weights_in(idle).total(1) -
                            (shape[0] == 'W' || shape[0] == 'G' ? 0 : weights_in(idle).at(0, 0));
  const bool stays_live = has_b0 && full > 0 && between(0, 1) == 0;
  return fmt::format("R{},C{},S{}{}B{}{}N{}", range, states, any_counts(0, most),
                     stays_live ? fmt::format("{},", full) : "", has_b0 ? "0," : "",
                     any_counts(1, most), shape);
}

TEST(RangeEngine, MatchesNaive) {
  EXPECT_TRUE(rc::check([] {
    const int range = one_of<int>({2, 2, 3, 5, 8});
    const std::string grid =
        between(0, 1) == 0 && range < 8
            ? ""
            : fmt::format(":{}{},{}", "TTP"[between(0, 2)], between(1, 50), between(1, 35));
    const EngineSettings settings = any_settings(any_range_rule(range) + grid);
    check_against_naive(one_of<std::string>({"patch", "patch", "auto"}), settings,
                        any_states(settings.rule.states(), between(1, 40), between(1, 20)), 2);
  }));
}

// Naive would take too long over a whole board, so the rule is asked about some of the cells.
TEST(RangeEngine, CountsBeyondSixteenBits) {
  for (const std::string text : {"R130,C0,S300-450,B250-420", "R190,C3,S100-300,B200-600,NC",
                                 "R20,C0,S9000-40000,B5000-30000,NG"}) {
    const Rule rule = Rule::parse(text);
    const Pattern start = soup_of({0, 1}, 45, 40, 5);
    const int half = 2 * rule.range() + 50;
    const std::vector<std::uint8_t> cells = start.bitmap({-half, -half, 2 * half, 2 * half});
    for (const std::string_view set : instruction_sets()) {
      const auto engine = make_engine("patch", {.rule = rule, .instruction_set = std::string(set)});
      engine->load(start, 0);
      advance_by(*engine, 1);
      const Pattern next = engine->pattern();
      EXPECT_GT(next.population(), 100);
      for (int x = -rule.range(); x < rule.range() + 45; x += 1 + rule.range() / 25) {
        const Neighbourhood around{&cells[(half + x / 2) * 2 * half + half + x],
                                   std::ptrdiff_t{2} * half};
        ASSERT_EQ(next.state(x, x / 2), RuleAccess::definition(rule)->next(around))
            << text << " " << x;
      }
    }
  }
}

TEST(RangeEngine, StraightEdgesCostTheSameAtAnyRange) {
  for (const char shape : std::string("N+X*#HA3")) {
    EXPECT_LT(plan_counts(*weights_of_shape(shape, 120), 2).taps.size(), 100U) << shape;
  }
}

}  // namespace
}  // namespace swarlife
