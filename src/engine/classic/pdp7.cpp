// Life as it ran on a PDP-7: a bit a cell, 18 cells to a word, and all 18 counted at once.
// The machine has AND, XOR, ADD and a rotate through its one-bit Link register, but no OR, so this
// file has none: bits that cannot both be set are joined with ADD.

#include <array>
#include <vector>

#include "engine/classic/classic.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

class Pdp7Board final : public ClassicBoard {
 public:
  explicit Pdp7Board(const ClassicShape& shape)
      : shape_(shape),
        last_cell_(bit_of(shape.width - 1)),
        dead_row_(ceil_div(shape.width, word_bits)),
        rows_(shape.height, dead_row_),
        next_(rows_),
        shifted_(dead_row_),
        counts_(dead_row_.size()) {}

  [[nodiscard]] bool alive(Cell cell) const override {
    return (rows_[cell.y][cell.x / word_bits] & bit_of(cell.x)) != 0;
  }

  void flip(Cell cell) override { rows_[cell.y][cell.x / word_bits] ^= bit_of(cell.x); }

  void step() override {
    for (std::int64_t y = 0; y < shape_.height; ++y) {
      counts_.assign(counts_.size(), Count{});
      for (const std::int64_t dy : {-1, 0, 1}) {
        const Row& neighbours = row(y + dy);
        add_to_counts(shifted_right(neighbours));
        if (dy != 0) add_to_counts(neighbours);
        add_to_counts(shifted_left(neighbours));
      }
      for (std::size_t i = 0; i < counts_.size(); ++i) {
        const auto [one, two, three, four] = counts_[i];
        const Word cells = rows_[y][i];
        next_[y][i] = (cells + (three & inverse(cells))) & two & inverse(four);
      }
      next_[y].back() &= inverse(last_cell_ - 1);  // The bits past the end of the row.
    }
    rows_.swap(next_);
  }

 private:
  using Word = std::uint32_t;
  using Row = std::vector<Word>;

  /// A count in unary: word n has the cells with more than n live neighbours.
  using Count = std::array<Word, 4>;

  static constexpr int word_bits = 18;
  static constexpr Word all_ones = 0777777;
  static constexpr Word top_bit = 0400000;

  static constexpr Word inverse(Word word) { return word ^ all_ones; }

  /// The leftmost cell of a word is its top bit.
  static constexpr Word bit_of(std::int64_t x) { return top_bit >> (x % word_bits); }

  [[nodiscard]] const Row& row(std::int64_t y) const {
    if (y >= 0 && y < shape_.height) return rows_[y];
    return shape_.torus ? rows_[floor_mod(y, shape_.height)] : dead_row_;
  }

  /// Puts each cell's left neighbour in its place. The Link carries a bit from word to word.
  const Row& shifted_right(const Row& cells) {
    bool link = shape_.torus && (cells.back() & last_cell_) != 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      shifted_[i] = (cells[i] >> 1) + (link ? top_bit : 0);
      link = (cells[i] & 1) != 0;
    }
    return shifted_;
  }

  const Row& shifted_left(const Row& cells) {
    Word link = shape_.torus && (cells.front() & top_bit) != 0 ? last_cell_ : 0;
    for (std::size_t i = cells.size(); i-- > 0;) {
      shifted_[i] = ((cells[i] << 1) & all_ones) + link;
      link = cells[i] >> (word_bits - 1);
    }
    return shifted_;
  }

  /// A neighbour sets the first count word in which its bit is still clear.
  void add_to_counts(const Row& neighbours) {
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      Word data = neighbours[i];
      for (Word& count : counts_[i]) {
        const Word carry = count & data;
        count += data ^ carry;
        data = carry;
      }
    }
  }

  ClassicShape shape_;
  Word last_cell_;
  Row dead_row_;
  std::vector<Row> rows_;
  std::vector<Row> next_;
  Row shifted_;
  std::vector<Count> counts_;
};

}  // namespace

std::unique_ptr<Engine> make_pdp7_engine(const EngineSettings& settings) {
  return make_classic_engine({"pdp7", 2, true, make_classic_board<Pdp7Board>}, settings);
}

}  // namespace swarlife
