#include "search/tally.hpp"

#include <algorithm>
#include <numeric>

namespace swarlife {

KindId SoupTally::kind_of(const std::string& code) {
  const auto [place, is_new] = ids_.try_emplace(code, static_cast<KindId>(kinds_.size()));
  if (is_new) kinds_.push_back({.code = code});
  return place->second;
}

KindId SoupTally::kind_of(const Shape& shape) {
  const KindId id = kind_of(shape.apgcode);
  kinds_[id].population = std::ranges::min(shape.populations);
  kinds_[id].period = shape.period;
  return id;
}

std::int64_t SoupTally::population_of(std::span<const KindId> objects) const {
  std::int64_t population = 0;
  for (const KindId object : objects) population += kinds_[object].population;
  return population;
}

std::int64_t SoupTally::period_of(std::span<const KindId> objects, std::int64_t most) const {
  std::int64_t period = 4;
  for (const KindId object : objects) {
    if (kinds_[object].period > 2) period = std::lcm(period, kinds_[object].period);
    if (period > most) return 0;
  }
  return period;
}

void SoupTally::add_sample(Kind& kind, std::uint64_t soup) {
  const auto place = std::ranges::lower_bound(kind.samples, soup);
  if (place != kind.samples.end() && *place == soup) return;
  kind.samples.insert(place, soup);
  if (kind.samples.size() < Census::most_samples) return;
  kind.samples.resize(Census::most_samples);
  kind.last_sample = kind.samples.back();
}

void SoupTally::move_to(Census& census, const std::string& seed) {
  for (const KindId id : seen_) {
    Kind& kind = kinds_[id];
    Census::Entry& entry = census.objects[kind.code];
    entry.count = kind.count;
    for (const std::uint64_t soup : kind.samples) entry.samples.push_back({seed, soup});
    kind.count = 0;
    kind.last_sample = Kind{}.last_sample;
    kind.samples.clear();
  }
  seen_.clear();
}

}  // namespace swarlife
