#include "engine/hash/step.hpp"

#include "support/numbers.hpp"

namespace swarlife {

std::vector<LevelPlan> plan_levels(const Step& step) {
  const mpz_srcptr count = step.generations.get_mpz_t();
  const auto lowest_digit = static_cast<int>(mpz_scan1(count, 0));
  std::vector<LevelPlan> plans(step.level + 1);
  for (int level = block_level + 1; level <= step.level; ++level) {
    const int digit = level - 3;
    const bool is_exact = digit < 61 || is_small(step.generations);
    plans[level] = {
        digit > lowest_digit && mpz_tstbit(count, digit) != 0 ? Stride::full : Stride::none,
        digit == lowest_digit ? Stride::full : Stride::rest,
        is_exact ? (mpz_get_ui(count) & low_bits(digit + 1)) * 2 + step.parity : ~step.serial};
  }
  return plans;
}

}  // namespace swarlife
