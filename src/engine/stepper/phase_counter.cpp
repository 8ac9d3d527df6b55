#include "engine/stepper/phase_counter.hpp"

#include <algorithm>

#include "engine/stepper/stepper.hpp"
#include "rule/families/phases.hpp"

namespace swarlife {

PhaseCounter::PhaseCounter(const LabelledCounts& rule, const ByteKernel& kernel)
    : rule_(rule), kernel_(kernel), range_(rule.facts().range) {
  for (const auto& phase : rule.phases()) {
    plans_.push_back(plan_counts(phase->weights(), phase->facts().states));
    plans_.back().tests = count_tests(*phase);
  }
}

double PhaseCounter::cell_cost() const {
  return (0.4e-9 + 0.02e-9 * static_cast<double>(plans_[0].taps.size())) * plans_[0].bytes;
}

PhaseCounter::Layout PhaseCounter::layout_for(int width, int height) const {
  const std::ptrdiff_t pitch = whole_vectors(width + 2 * range_);
  const auto cells = static_cast<std::size_t>(pitch * (height + 2 * range_) + byte_slack);
  return {pitch, cells,
          cells + static_cast<std::size_t>(whole_vectors(width) * height + byte_slack)};
}

std::size_t PhaseCounter::scratch_bytes(int width, int height) const {
  std::size_t most = 0;
  for (const CountPlan& plan : plans_) most = std::max(most, plan.scratch_bytes(width, height));
  return layout_for(width, height).counting + most;
}

int PhaseCounter::first_phase(const Patch& patch) const {
  for (int y = -range_; y < patch.height + range_; ++y) {
    const std::uint8_t* const row = patch.cells + y * patch.pitch;
    const std::uint8_t* const end = row + patch.width + range_;
    const std::uint8_t* const found =
        std::find_if(row - range_, end, [](std::uint8_t cell) { return cell != 0; });
    if (found != end)
      return static_cast<int>((*found >> rule_.state_bits()) ^
                              rule_.phase_at({found - row, y}, false));
  }
  return -1;
}

void PhaseCounter::step(const Patch& patch, std::byte* scratch) const {
  const int first = first_phase(patch);
  if (first < 0) {
    std::fill_n(patch.next, patch.height * patch.next_pitch, 0);
    return;
  }
  const Layout layout = layout_for(patch.width, patch.height);
  auto* const plain = reinterpret_cast<std::uint8_t*>(scratch);
  const auto mask = static_cast<std::uint8_t>((1 << rule_.state_bits()) - 1);
  for (int y = 0; y < patch.height + 2 * range_; ++y) {
    const std::uint8_t* const row = patch.cells + (y - range_) * patch.pitch - range_;
    std::transform(row, row + patch.width + 2 * range_, plain + y * layout.pitch,
                   [mask](std::uint8_t cell) { return cell & mask; });
  }
  // The phases of the cells where x + y is even and odd.
  const std::array<unsigned, 2> phases{static_cast<unsigned>(first),
                                       first ^ rule_.phase_at({1, 0}, false)};
  const Patch even{plain + range_ * (layout.pitch + 1),
                   layout.pitch,
                   patch.width,
                   patch.height,
                   patch.next,
                   patch.next_pitch};
  Patch odd = even;
  kernel_.count_neighbours(plans_[phases[0]], even, scratch + layout.counting);
  if (phases[1] != phases[0]) {
    odd.next = plain + layout.other_next;
    odd.next_pitch = whole_vectors(patch.width);
    kernel_.count_neighbours(plans_[phases[1]], odd, scratch + layout.counting);
  }
  const auto label_of = [&](unsigned phase) {
    return static_cast<std::uint8_t>((phase ^ rule_.phase_at({}, true)) << rule_.state_bits());
  };
  const std::uint8_t even_label = label_of(phases[0]);
  const std::uint8_t odd_label = label_of(phases[1]);
  const int width = patch.width;
  for (int y = 0; y < patch.height; ++y) {
    std::uint8_t* const next = even.next + y * even.next_pitch;
    const std::uint8_t* const other = odd.next + y * odd.next_pitch;
    // Masks, so that the compiler makes vectors of it.
    auto if_odd = static_cast<std::uint8_t>(y);
    for (int x = 0; x < width; ++x, ++if_odd) {
      const auto choice = static_cast<std::uint8_t>(-(if_odd & 1));
      const auto state = static_cast<std::uint8_t>((next[x] & ~choice) | (other[x] & choice));
      const auto label = static_cast<std::uint8_t>((even_label & ~choice) | (odd_label & choice));
      next[x] = static_cast<std::uint8_t>(state | (state != 0 ? label : 0));
    }
  }
}

}  // namespace swarlife
