#include "analysis/history.hpp"

#include <algorithm>
#include <span>

#include "pattern/cell_hash.hpp"

namespace swarlife::inline analysis {
namespace {

/// The least period of the changes from each value to the next, of which there must be some. It is
/// their length less their longest border (Knuth, Morris and Pratt).
std::size_t period_of_changes(std::span<const std::uint64_t> values) {
  const auto change = [&](std::size_t i) { return values[i + 1] - values[i]; };
  std::vector<std::size_t> borders(values.size() - 1);
  for (std::size_t i = 1; i < borders.size(); ++i) {
    std::size_t border = borders[i - 1];
    while (border > 0 && change(i) != change(border)) border = borders[border - 1];
    borders[i] = border + (change(i) == change(border) ? 1 : 0);
  }
  return borders.size() - borders.back();
}

}  // namespace

void PopulationHistory::add(const BigInt& population) {
  values_.push_back(mpz_fdiv_ui(population.get_mpz_t(), cell_hash::modulus));
}

bool PopulationHistory::is_steady() const {
  const std::size_t latest = values_.size() / 16;
  if (latest == 0) return true;
  const std::span all(values_);
  const auto now = std::ranges::minmax(all.last(latest));
  const auto before = std::ranges::minmax(all.last(8 * latest).first(7 * latest));
  return before.min <= now.min && now.max <= before.max;
}

bool PopulationHistory::looks_settled() const {
  if (values_.size() < 32) return true;
  const auto latest = std::span(values_).last(values_.size() / 8);
  // A collection of oscillators may take very long to repeat, but it stays where it began.
  const auto range = std::ranges::minmax(latest);
  const std::uint64_t early = values_[values_.size() / 64];
  return (range.min <= early && early <= range.max) ||
         2 * period_of_changes(latest) < latest.size();
}

std::int64_t PopulationHistory::first_time_as(
    std::int64_t end, const std::function<std::uint64_t(std::int64_t)>& expected) const {
  while (end > 0 && values_[end - 1] == expected(end - 1)) --end;
  return end;
}

std::optional<Growth> PopulationHistory::growth() const {
  const auto half = std::span(values_).last(values_.size() / 2);
  if (half.size() < 16) return std::nullopt;
  const std::size_t period = period_of_changes(half);
  if (period * 4 > half.size() || half[period] <= half[0]) return std::nullopt;
  return Growth{static_cast<std::int64_t>(half[period] - half[0]),
                static_cast<std::int64_t>(period)};
}

}  // namespace swarlife::inline analysis
