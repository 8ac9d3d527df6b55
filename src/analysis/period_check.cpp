#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/anchor.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

/// Each once, the largest first. None if more than one is too large to find by trial.
std::optional<std::vector<BigInt>> prime_factors(BigInt number) {
  constexpr std::int64_t largest_trial = 1 << 20;
  std::vector<BigInt> primes;
  for (std::int64_t trial = 2; trial <= largest_trial && number >= trial * trial; ++trial) {
    if (number % trial != 0) continue;
    primes.emplace_back(trial);
    while (number % trial == 0) number /= trial;
  }
  if (number > 1) {
    if (!is_probable_prime(number)) return std::nullopt;
    primes.push_back(number);
  }
  std::ranges::reverse(primes);
  return primes;
}

/// In rising order. A shorter period divides the claim divided by some prime. But half way round a
/// torus a ship shows no direction, so there the small divisors are tried too.
std::vector<BigInt> divisors_to_try(const BigInt& claim, const std::vector<BigInt>& primes,
                                    const Grid& grid) {
  const int most_small = grid.kind == Grid::Kind::torus ? 4096 : 0;
  std::vector<BigInt> divisors;
  for (int small = 1; small <= most_small && small < claim; ++small) {
    if (claim % small == 0) divisors.emplace_back(small);
  }
  for (const BigInt& prime : primes) {
    if (claim % prime == 0 && claim / prime > most_small) divisors.emplace_back(claim / prime);
  }
  return divisors;
}

}  // namespace

PeriodCheck check_period(const Document& document, const BigInt& period,
                         const UniverseOptions& options, const ProgressHook& hook) {
  if (period < 1) throw Error("a period must be at least 1 generation");
  const Subject subject(document);
  Universe universe(subject.pattern, subject.rule, document.generation, options);
  const Anchor anchor(universe);
  const std::optional<std::vector<BigInt>> primes = prime_factors(period);

  // The divisors lie on the way to the claim. One that holds becomes the next claim.
  PeriodCheck check{.motion = {period}};
  std::optional<Motion> least;
  for (BigInt claim = period;; universe.load(subject.pattern, document.generation)) {
    std::vector<BigInt> stops =
        divisors_to_try(claim, primes.value_or(std::vector<BigInt>{}), subject.rule.grid());
    if (!least) stops.push_back(claim);
    std::optional<Motion> motion;
    for (auto stop = stops.begin(); stop != stops.end() && !motion; ++stop) {
      const BigInt done = universe.generation() - document.generation;
      const auto report = [&](Progress progress) {
        progress.fraction = ratio(done, claim) + progress.fraction * ratio(*stop - done, claim);
        return !hook || hook(progress);
      };
      if (!universe.advance(*stop - done, std::cref(report))) return check;
      motion = anchor.match(universe, universe.population());
    }
    if (!motion) break;
    least = motion;
    if (motion->period == claim) break;
    claim = motion->period;
  }
  check.verdict = least ? PeriodCheck::Verdict::holds : PeriodCheck::Verdict::fails;
  if (!least) return check;
  const BigInt turns = period / least->period;
  check.motion = {period, turns * least->dx, turns * least->dy};
  if (primes) check.least = least;
  return check;
}

}  // namespace swarlife
