#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
#include "kernel/sliced.hpp"

namespace swarlife::inline experiments {

/// One sliced cell, or a set of lanes, with room for the widest vector.
struct alignas(64) Lanes {
  std::array<std::uint64_t, 8> words{};

  void add(std::size_t lane) { words[lane / 64] |= std::uint64_t{1} << lane % 64; }
  void remove(std::size_t lane) { words[lane / 64] &= ~(std::uint64_t{1} << lane % 64); }
};

constexpr bool has_lane(const std::uint64_t* cell, std::size_t lane) {
  return (cell[lane / 64] >> lane % 64 & 1) != 0;
}

/// As many boards as a vector has bits, in the layout of kernel/sliced.hpp.
///
/// The live cells are a plane of their own, which the rule's circuit steps in place: up a row in
/// one generation and down again in the next. Under Generations each bit of the state has a plane
/// beside it.
class SlicedBoards {
 public:
  /// The rule has_table(). The frame is empty at first.
  explicit SlicedBoards(const EngineSettings& settings);

  [[nodiscard]] const SlicedKernel& kernel() const { return sliced_; }
  [[nodiscard]] int words() const { return circuit_.lanes(); }
  [[nodiscard]] int lanes() const { return 64 * words(); }
  [[nodiscard]] int plane_count() const { return plane_count_; }
  [[nodiscard]] const CellBox& frame() const { return frame_; }
  [[nodiscard]] double bytes_for(const CellBox& frame) const;

  /// The new frame holds the old one, and is dead around it.
  void grow_to(const CellBox& frame);

  /// These hold until the next step. Cells just outside the frame may be read and written too.
  [[nodiscard]] std::uint64_t* live(std::int64_t x, std::int64_t y) {
    return cell(x, y - (is_raised_ ? 1 : 0));
  }
  [[nodiscard]] std::uint64_t* state_bit(int bit, std::int64_t x, std::int64_t y) {
    return plane_count_ == 1 ? live(x, y) : cell(x, y) + (bit + 1) * spacing_;
  }
  [[nodiscard]] SlicedRows live_rows(const CellBox& box);
  [[nodiscard]] SlicedPlanes planes(const CellBox& box);
  [[nodiscard]] std::uint64_t* scratch_row() { return scratch_[1].words.data(); }

  [[nodiscard]] int state(std::size_t lane, std::int64_t x, std::int64_t y) {
    int state = 0;
    for (int bit = 0; bit < plane_count_; ++bit) {
      state |= (has_lane(state_bit(bit, x, y), lane) ? 1 : 0) << bit;
    }
    return state;
  }

  /// Works out live() after the states were written.
  void find_live_cells(const CellBox& box);

  void clear(const CellBox& box);

  /// One generation of `box`. If its border is dead, as all outside it is, the outside stays dead.
  /// Otherwise the two cells round it become junk.
  void step(const CellBox& box, int parity);

 private:
  [[nodiscard]] std::uint64_t* cell(std::int64_t x, std::int64_t y) {
    return origin_ + (y - frame_.y) * stride_ + (x - frame_.x) * words();
  }

  Kernel circuit_;
  SlicedKernel sliced_;
  int states_;
  int plane_count_;
  CellBox frame_;
  std::vector<Lanes> storage_;
  std::vector<Lanes> scratch_;
  std::uint64_t* origin_ = nullptr;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t spacing_ = 0;
  bool is_raised_ = false;
};

}  // namespace swarlife::inline experiments
