#include "formats/state_runs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/layers.hpp"

namespace swarlife {

void SpooledStateRuns::add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
  if (y / block_side != band_) {
    finish_band();
    band_ = y / block_side;
  }
  for (const std::int64_t end = x + length; x < end; x = (x / block_side + 1) * block_side) {
    const auto [block, is_new] = blocks_.try_emplace(x / block_side);
    if (is_new) input_.check_pattern_size(blocks_.size() * sizeof(*block));
    std::fill_n(&block->second[y % block_side * block_side + x % block_side],
                std::min(end - x, block_side - x % block_side), state);
  }
}

void SpooledStateRuns::finish_band() {
  for (const auto& [column, block] : blocks_) {
    spool_.add({column * block_side, band_ * block_side}, block);
  }
  blocks_.clear();
  input_.check_spooled_size(spool_.bytes());
}

Pattern SpooledStateRuns::finish(const BigInt& x, const BigInt& y) && {
  finish_band();
  return std::move(spool_).finish(x, y);
}

StateRunBuilder::StateRunBuilder(Reading& reading) : reading_(reading) {
  const unsigned layers = std::bit_width(static_cast<unsigned>(reading.states() - 1));
  if (layers > 1 && reading.input().spools()) {
    spooled_.emplace(reading.input());
    return;
  }
  // The upper layers are seldom as full as the lowest, but the union of all is made too.
  const unsigned sharers = layers > 1 ? 6 : 1;
  for (unsigned bit = 0; bit < layers; ++bit) layers_.emplace_back(reading.input(), sharers);
}

void StateRunBuilder::spool_word(std::int64_t column, std::int64_t y, std::uint64_t bits) {
  for (; bits != 0; bits &= bits - 1) add_run(64 * column + std::countr_zero(bits), y, 1, 1);
}

void StateRunBuilder::add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state) {
  reading_.require_state(state);
  if (state == 0 || !is_kept(y)) return;
  if (spooled_) return spooled_->add_run(x, y, length, state);
  // A late `#r` line may have changed the rule.
  while (state >> layers_.size() != 0) layers_.emplace_back(reading_.input());
  for (auto bits = static_cast<unsigned>(state); bits != 0; bits &= bits - 1) {
    layers_[std::countr_zero(bits)].add_run(x, y, length);
  }
}

Pattern StateRunBuilder::finish(const BigInt& x, const BigInt& y) && {
  Layers layers;
  if (spooled_) layers = layers_of(std::move(*spooled_).finish(x, y));
  for (RunBuilder& layer : layers_) layers.push_back(std::move(layer).finish(x, y));
  return stacked(std::move(layers), reading_.has_marks());
}

}  // namespace swarlife
