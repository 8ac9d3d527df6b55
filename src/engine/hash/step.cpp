#include "engine/hash/step.hpp"

#include "support/numbers.hpp"

namespace swarlife {

std::vector<LevelPlan> plan_levels(const Step& step) {
  const BigInt& count = step.generations;
  const int lowest_digit = count.trailing_zeros();
  std::vector<LevelPlan> plans(step.level + 1);
  for (int level = block_level + 1; level <= step.level; ++level) {
    const int digit = level - 3;
    const bool is_exact = digit < 61 || is_small(step.generations);
    plans[level] = {
        digit > lowest_digit && count.bit(digit) ? Stride::full : Stride::none,
        digit == lowest_digit ? Stride::full : Stride::rest,
        is_exact ? (count.get_ui() & low_bits(digit + 1)) * 2 + step.parity : ~step.serial};
  }
  return plans;
}

}  // namespace swarlife
