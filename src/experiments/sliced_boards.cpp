#include "experiments/sliced_boards.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "kernel/instruction_set.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline experiments {
namespace {

/// The halo, the row that makes a height even, and the one that a step moves into.
constexpr std::int64_t sliced_margin_rows = 3;

/// Odd, so that the rows fall on different sets of the cache.
constexpr std::int64_t sliced_pitch(std::int64_t width) { return (width + 3) | 1; }

}  // namespace

SlicedBoards::SlicedBoards(const EngineSettings& settings)
    : circuit_(settings.kernel(Kernel::Layout::rows)),
      sliced_(find_instruction_set(settings.instruction_set).sliced),
      states_(settings.rule.states()),
      plane_count_(static_cast<int>(std::bit_width(static_cast<unsigned>(states_ - 1)))) {}

double SlicedBoards::bytes_for(const CellBox& frame) const {
  return static_cast<double>(sliced_pitch(frame.width)) *
         static_cast<double>(frame.height + 2 * sliced_margin_rows) * 8 * words() *
         (plane_count_ == 1 ? 1 : plane_count_ + 1);
}

void SlicedBoards::grow_to(const CellBox& frame) {
  std::vector<Lanes> old_storage(static_cast<std::size_t>(bytes_for(frame)) / sizeof(Lanes) + 1);
  scratch_.resize(ceil_div((frame.width + row_overrun) * words(), 8) + 2);
  old_storage.swap(storage_);
  const CellBox old_frame = std::exchange(frame_, frame);
  const std::ptrdiff_t old_stride = std::exchange(stride_, sliced_pitch(frame.width) * words());
  const std::ptrdiff_t old_spacing =
      std::exchange(spacing_, stride_ * (frame.height + 2 * sliced_margin_rows));
  const std::uint64_t* const old_origin =
      std::exchange(origin_, storage_[0].words.data() + sliced_margin_rows * stride_ + words());
  if (is_empty(old_frame)) return;
  for (int plane = 0; plane <= (plane_count_ == 1 ? 0 : plane_count_); ++plane) {
    for (std::int64_t y = -1; y < old_frame.height; ++y) {
      std::copy_n(old_origin + plane * old_spacing + y * old_stride, old_frame.width * words(),
                  cell(old_frame.x, old_frame.y + y) + plane * spacing_);
    }
  }
}

SlicedRows SlicedBoards::live_rows(const CellBox& box) {
  return {live(box.x, box.y), stride_, box.width, box.height};
}

SlicedPlanes SlicedBoards::planes(const CellBox& box) {
  return {{state_bit(0, box.x, box.y), stride_, box.width, box.height}, spacing_, plane_count_};
}

void SlicedBoards::find_live_cells(const CellBox& box) {
  if (plane_count_ == 1) return;
  const std::int64_t count = box.width * words();
  for (std::int64_t y = box.y; y < end_y(box); ++y) {
    std::uint64_t* const row = live(box.x, y);
    std::copy_n(state_bit(0, box.x, y), count, row);
    for (int bit = 1; bit < plane_count_; ++bit) {
      const std::uint64_t* const dying = state_bit(bit, box.x, y);
      for (std::int64_t i = 0; i < count; ++i) row[i] &= ~dying[i];
    }
  }
}

void SlicedBoards::clear(const CellBox& box) {
  if (is_empty(box)) return;
  for (std::int64_t y = box.y; y < end_y(box); ++y) {
    std::fill_n(live(box.x, y), box.width * words(), 0);
    for (int bit = 0; plane_count_ > 1 && bit < plane_count_; ++bit) {
      std::fill_n(state_bit(bit, box.x, y), box.width * words(), 0);
    }
  }
}

void SlicedBoards::step(const CellBox& box, int parity) {
  SlicedRows rows = live_rows(box);
  rows.height += rows.height % 2;
  if (is_raised_) {
    rows.first += (rows.height - 1) * stride_;
    rows.stride = -stride_;
  }
  const std::int64_t strips = rows.height * (rows.width / 4 + 1);
  sliced_.step(circuit_.programs_for(strips)[parity], rows, scratch_row());
  is_raised_ = !is_raised_;
  if (plane_count_ > 1) sliced_.age(live_rows(box), planes(box), states_);
}

}  // namespace swarlife::inline experiments
