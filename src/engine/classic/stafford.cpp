// David Stafford's algorithm: Abrash's stored counts, three cells at a time, and only where the
// last generation changed something. Three cells in a row, a triplet, share 16 bits:
//
//   bit 15  at an edge    14-12  next states    11-9  current states    8-0  three counts
//
// Each field starts with the leftmost cell in its lowest bits. A count leaves out the neighbours
// within the triplet, so it is at most 7 and fits three bits. The low 12 bits then decide the next
// states, by one look-up.

#include <array>
#include <bit>
#include <vector>

#include "engine/classic/classic.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

class StaffordBoard final : public ClassicBoard {
 public:
  /// A frame of one triplet takes the counts that fall beyond the edges.
  explicit StaffordBoard(const ClassicShape& shape)
      : shape_(shape),
        stride_(ceil_div(shape.width, 3) + 2),
        triplets_(stride_ * (shape.height + 2)) {
    for (std::int64_t at = 0; at < std::ssize(triplets_); ++at) {
      if (cells_on_board(at) != 0b111) triplets_[at] = edge_bit;
    }
    for (unsigned i = 0; i < next_states_.size(); ++i) next_states_[i] = apply_rule(i);
    for (unsigned i = 0; i < effects_.size(); ++i) effects_[i] = effect_of(i % 8, i / 8);
  }

  [[nodiscard]] bool alive(Cell cell) const override {
    return (current(triplets_[index_of(cell)]) >> (cell.x % 3) & 1) != 0;
  }

  void flip(Cell cell) override {
    const Change change{index_of(cell), 1U << (cell.x % 3)};
    triplets_[change.at] ^= change.cells << next_shift;
    commit(change.at);
    changes_.push_back(change);
  }

  void step() override {
    changes_.swap(last_changes_);
    changes_.clear();
    for (const Change change : last_changes_) {
      decide_column(change.at);
      if ((change.cells & left_cell) != 0) decide_column(change.at - 1);
      if ((change.cells & right_cell) != 0) decide_column(change.at + 1);
    }
    for (const Change change : changes_) commit(change.at);
  }

 private:
  using Triplet = std::uint16_t;

  struct Change {
    std::int64_t at;
    unsigned cells;
  };

  /// What a change adds to the triplets around it.
  struct Effect {
    int above_and_below;
    int to_the_left;
    int to_the_right;
  };

  static constexpr unsigned current_shift = 9;
  static constexpr unsigned next_shift = 12;
  static constexpr Triplet edge_bit = 0x8000;
  static constexpr unsigned left_cell = 0b001;
  static constexpr unsigned right_cell = 0b100;

  static constexpr unsigned current(unsigned triplet) { return triplet >> current_shift & 7; }
  static constexpr unsigned next(unsigned triplet) { return triplet >> next_shift & 7; }

  static constexpr unsigned apply_rule(unsigned triplet) {
    constexpr std::array<unsigned, 3> neighbours_within{0b010, 0b101, 0b010};
    unsigned states = 0;
    for (unsigned cell = 0; cell < 3; ++cell) {
      const int count = static_cast<int>(triplet >> (3 * cell) & 7) +
                        std::popcount(current(triplet) & neighbours_within[cell]);
      if (lives_next((current(triplet) >> cell & 1) != 0, count)) states |= 1U << cell;
    }
    return states;
  }

  /// In octal, each digit is one cell's count.
  static constexpr Effect effect_of(int before, int after) {
    const auto gain = [&](int cell) { return (after >> cell & 1) - (before >> cell & 1); };
    return {gain(0) * 0011 + gain(1) * 0111 + gain(2) * 0110, gain(0) * 0100, gain(2) * 0001};
  }

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return (cell.y + 1) * stride_ + cell.x / 3 + 1;
  }

  [[nodiscard]] unsigned cells_on_board(std::int64_t at) const {
    const std::int64_t x = (at % stride_ - 1) * 3;
    const std::int64_t y = at / stride_ - 1;
    return x < 0 || y < 0 || y >= shape_.height ? 0 : low_bits(shape_.width - x) & 0b111;
  }

  /// Sets the next states. A second visit finds them set, so no triplet is listed twice.
  void decide(std::int64_t at) {
    Triplet& triplet = triplets_[at];
    unsigned states = next_states_[triplet % next_states_.size()];
    if ((triplet & edge_bit) != 0) states &= cells_on_board(at);
    const unsigned changed = states ^ next(triplet);
    if (changed == 0) return;
    triplet ^= changed << next_shift;
    changes_.push_back({at, changed});
  }

  void decide_column(std::int64_t at) {
    decide(at - stride_);
    decide(at);
    decide(at + stride_);
  }

  /// Makes the next states current, and corrects the counts around them.
  void commit(std::int64_t at) {
    Triplet* const centre = &triplets_[at];
    const Effect effect = effects_[*centre >> current_shift & 077];
    *centre ^= (current(*centre) ^ next(*centre)) << current_shift;
    centre[-stride_] += effect.above_and_below;
    centre[stride_] += effect.above_and_below;
    for (const std::int64_t row : {-stride_, std::int64_t{0}, stride_}) {
      centre[row - 1] += effect.to_the_left;
      centre[row + 1] += effect.to_the_right;
    }
  }

  ClassicShape shape_;
  std::int64_t stride_;
  std::vector<Triplet> triplets_;
  std::vector<Change> changes_;
  std::vector<Change> last_changes_;
  std::array<std::uint8_t, 1 << next_shift> next_states_{};
  std::array<Effect, 64> effects_{};  // By the next and current states.
};

}  // namespace

std::unique_ptr<Engine> make_stafford_engine(const EngineSettings& settings) {
  return make_classic_engine({"stafford", 24, false, make_classic_board<StaffordBoard>}, settings);
}

}  // namespace swarlife
