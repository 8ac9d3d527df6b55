#include "viewer/population_record.hpp"

#include <algorithm>
#include <utility>

#include "support/numbers.hpp"

namespace swarlife::viewer {
namespace {

constexpr int record_columns = 132;
constexpr std::size_t most_samples = std::size_t{4} * record_columns;

}  // namespace

void PopulationRecord::add(const BigInt& generation, const BigInt& population) {
  if (!samples_.empty() && samples_.back().generation == generation) {
    samples_.back().population = population;
    return;
  }
  const bool follows_gap = !samples_.empty() && samples_.back().generation + 1 != generation;
  samples_.push_back({generation, population, follows_gap});
  if (samples_.size() > most_samples) thin_out();
}

double PopulationRecord::bytes() const {
  if (samples_.empty()) return 0;
  constexpr int bytes_of_small_sample = 104;
  const int bits = bit_length(samples_.back().generation) + bit_length(samples_.back().population);
  return static_cast<double>(samples_.size()) * (bytes_of_small_sample + bits / 8.0);
}

/// The first and the last stay. The last stands for no other, since an edit may yet replace it.
void PopulationRecord::thin_out() {
  const BigInt& first = samples_.front().generation;
  const BigInt width = (samples_.back().generation - first) / record_columns + 1;
  std::vector<Sample> kept{samples_.front()};
  bool follows_gap = false;
  const auto last = samples_.end() - 1;
  for (auto sample = samples_.begin() + 1; sample != last;) {
    const BigInt next_column = first + ((sample->generation - first) / width + 1) * width;
    const auto end = std::ranges::lower_bound(sample, last, next_column, {}, &Sample::generation);
    const auto [lowest, highest] =
        std::ranges::minmax_element(sample, end, {}, &Sample::population);
    for (; sample != end; ++sample) {
      follows_gap = follows_gap || sample->follows_gap;
      if (sample != lowest && sample != highest) continue;
      kept.push_back({sample->generation, sample->population, std::exchange(follows_gap, false)});
    }
  }
  kept.push_back({last->generation, last->population, follows_gap || last->follows_gap});
  samples_ = std::move(kept);
}

}  // namespace swarlife::viewer
