#include "analysis/history.hpp"

#include <algorithm>
#include <span>

#include "pattern/cell_hash.hpp"

namespace swarlife {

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

std::int64_t PopulationHistory::first_time_as(
    std::int64_t end, const std::function<std::uint64_t(std::int64_t)>& expected) const {
  while (end > 0 && values_[end - 1] == expected(end - 1)) --end;
  return end;
}

std::optional<Growth> PopulationHistory::growth() const {
  const auto half = std::span(values_).last(values_.size() / 2);
  if (half.size() < 16) return std::nullopt;
  // The period of the changes is their length less their longest border (Knuth, Morris, Pratt).
  const auto change = [&](std::size_t i) { return half[i + 1] - half[i]; };
  std::vector<std::size_t> borders(half.size() - 1);
  for (std::size_t i = 1; i < borders.size(); ++i) {
    std::size_t border = borders[i - 1];
    while (border > 0 && change(i) != change(border)) border = borders[border - 1];
    borders[i] = border + (change(i) == change(border) ? 1 : 0);
  }
  const std::size_t period = borders.size() - borders.back();
  if (period * 4 > borders.size() || half[period] <= half[0]) return std::nullopt;
  return Growth{static_cast<std::int64_t>(half[period] - half[0]),
                static_cast<std::int64_t>(period)};
}

}  // namespace swarlife
