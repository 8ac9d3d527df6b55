// Michael Abrash's algorithm. Few cells change in a generation, so it is cheaper to tell eight
// neighbours about each change than to have every cell ask them. A cell is a byte:
//
//   bits 4-1  live neighbours      bit 0  alive

#include <vector>

#include "engine/classic/classic.hpp"

namespace swarlife {
namespace {

class AbrashBoard final : public ClassicBoard {
 public:
  /// A frame of one cell takes the counts that fall beyond the edges. It is never stepped.
  explicit AbrashBoard(const ClassicShape& shape)
      : shape_(shape), stride_(shape.width + 2), cells_(stride_ * (shape.height + 2)) {}

  [[nodiscard]] bool alive(Cell cell) const override { return is_alive(cells_[index_of(cell)]); }

  void flip(Cell cell) override {
    std::uint8_t* const centre = &cells_[index_of(cell)];
    const std::int64_t down = stride_;
    *centre ^= 1;
    const int change = is_alive(*centre) ? one_neighbour : -one_neighbour;
    for (const std::int64_t offset : {-down - 1, -down, -down + 1, std::int64_t{-1},
                                      std::int64_t{1}, down - 1, down, down + 1}) {
      centre[offset] += change;
    }
  }

  void step() override {
    before_ = cells_;  // Decisions must not see this generation's changes.
    const std::int64_t width = shape_.width;
    for (std::int64_t y = 0; y < shape_.height; ++y) {
      const std::uint8_t* const row = &before_[index_of({0, y})];
      for (std::int64_t x = 0; x < width; ++x) {
        const std::uint8_t cell = row[x];
        if (cell == 0) continue;  // Dead, with no neighbours: most of the board.
        if (lives_next(is_alive(cell), cell / one_neighbour) != is_alive(cell)) flip({x, y});
      }
    }
  }

 private:
  static constexpr int one_neighbour = 2;

  static constexpr bool is_alive(std::uint8_t cell) { return (cell & 1) != 0; }

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return (cell.y + 1) * stride_ + cell.x + 1;
  }

  ClassicShape shape_;
  std::int64_t stride_;
  std::vector<std::uint8_t> cells_;
  std::vector<std::uint8_t> before_;
};

}  // namespace

std::unique_ptr<Engine> make_abrash_engine(const EngineSettings& settings) {
  return make_classic_engine({"abrash", 2, false, make_classic_board<AbrashBoard>}, settings);
}

}  // namespace swarlife
