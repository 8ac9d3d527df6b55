#include "cli/bench_small.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "cli/console.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/io.hpp"

namespace swarlife::cli {
namespace {

constexpr int small_cases = 1000;

/// Each of Hensel's classes of neighbourhood is in with an even chance, except B0.
std::string random_isotropic_rule(std::uint64_t seed) {
  constexpr std::array<std::string_view, 9> letters{
      "", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""};
  std::string text;
  seed = mix_bits(seed + 1);
  const auto toss = [&] { return mix_bits(++seed) % 2 == 0; };
  for (const char* half : {"B", "/S"}) {
    text += half;
    for (std::size_t count = *half == 'B' ? 1 : 0; count < letters.size(); ++count) {
      std::string chosen;
      std::ranges::copy_if(letters[count], std::back_inserter(chosen),
                           [&](char) { return toss(); });
      if (letters[count].empty() ? toss() : !chosen.empty()) text += std::to_string(count) + chosen;
    }
  }
  return text;
}

/// Runs all cases a few times over, and prints the mean of the best round. Returns a hash of the
/// populations.
std::uint64_t time_cases(std::string_view work, const std::function<BigInt(int)>& population_of) {
  constexpr double seconds_for_rounds = 0.2;
  double best = HUGE_VAL;
  std::uint64_t signature = 0;
  for (const Stopwatch total; total.seconds() < seconds_for_rounds;) {
    signature = 0;
    const Stopwatch round;
    for (int i = 0; i < small_cases; ++i)
      signature = mix_bits(signature + population_of(i).get_ui());
    best = std::min(best, round.seconds());
  }
  fmt::print("{:<66}{:>9.2f} µs\n", work, best / small_cases * 1e6);
  flush_output();
  return signature;
}

}  // namespace

void bench_small_runs(const UniverseOptions& options) {
  std::vector<Pattern> soups;
  std::vector<Rule> rules;
  for (int i = 0; i < small_cases; ++i) {
    soups.push_back(Pattern::from_cells(Pattern::soup(16, 16, 0.5, i).cells()));
    rules.push_back(Rule::parse(random_isotropic_rule(i)));
  }
  const Pattern acorn = read_text("acorn").pattern;
  const BigInt start = 0;
  const BigInt two = 2;
  const PreparedRule life(Rule(), options);
  Universe reused({}, life);
  const auto after = [](Universe&& universe, const BigInt& generations) {
    universe.advance(generations);
    return universe.population();
  };
  std::uint64_t signature = time_cases("16x16 soup: reload, 2 generations, population", [&](int i) {
    reused.load(soups[i], start);
    reused.advance(two);
    return reused.population();
  });
  signature +=
      time_cases("16x16 soup: reload, 200 generations, pattern, its population", [&](int i) {
        reused.load(soups[i], start);
        reused.advance(200);
        return reused.pattern().population();
      });
  signature += time_cases("16x16 soup: new universe, prepared rule, 2 generations",
                          [&](int i) { return after(Universe(soups[i], life), two); });
  signature += time_cases("acorn: a new random isotropic rule, 100 generations", [&](int i) {
    return after(Universe(acorn, life.with_rule(rules[i])), 100);
  });
  fmt::print("\nsignature        {:016x}\n", signature);
}

}  // namespace swarlife::cli
