#include "formats/state_runs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/layers.hpp"

namespace swarlife {

StateRunBuilder::StateRunBuilder(Reading& reading) : reading_(reading) {
  // The upper layers are seldom as full as the lowest.
  constexpr unsigned most_sharers = 3;
  const unsigned layers = std::bit_width(static_cast<unsigned>(reading.states() - 1));
  for (unsigned bit = 0; bit < layers; ++bit) {
    layers_.emplace_back(reading.input(), std::min(layers, most_sharers));
  }
}

void StateRunBuilder::keep_rows(std::int64_t first, std::int64_t end) {
  for (RunBuilder& layer : layers_) layer.keep_rows(first, end);
}

void StateRunBuilder::add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
  reading_.require_state(state);
  // A late `#r` line may have changed the rule.
  while (state >> layers_.size() != 0) layers_.emplace_back(reading_.input());
  for (auto bits = static_cast<unsigned>(state); bits != 0; bits &= bits - 1) {
    layers_[std::countr_zero(bits)].add_run(x, y, length);
  }
}

Pattern StateRunBuilder::finish(const BigInt& x, const BigInt& y) && {
  Layers layers;
  for (RunBuilder& layer : layers_) layers.push_back(std::move(layer).finish(x, y));
  return stacked(std::move(layers), reading_.has_marks());
}

}  // namespace swarlife
