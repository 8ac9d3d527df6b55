// Two steps towards Alan Hensel's QuickLife, after Eric Lippert's articles on it.
//
// A table turns 4x4 cells into the 2x2 at their centre, one generation on. So the next generation
// of a square lies one cell down and to the right of it, and needs only the neighbours to the east,
// south and south-east. The step after that must lean the other way. Here odd generations are
// stored upside down, turned by 180 degrees, so that one function makes both steps.
//
// Version 1 steps every quad. Version 2 skips a quad whose inputs equal those of two generations
// ago: the answer is still in its place.

#include <array>
#include <bit>
#include <vector>

#include "engine/classic/classic.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// 4x4 cells; bit 4y + x is the cell (x, y).
using Quad2 = std::uint16_t;

/// 8x8 cells, as four Quad2 from the lowest bits up: NW, NE, SW, SE.
using Quad3 = std::uint64_t;

class QuadStepper {
 public:
  QuadStepper() {
    for (unsigned cells = 0; cells < table_.size(); ++cells) {
      for (const int place : {0, 1, 4, 5}) {
        const bool alive = (cells >> place & 0x020) != 0;
        const int neighbours = std::popcount(cells >> place & 0x757);
        if (lives_next(alive, neighbours)) table_[cells] |= 1U << (5 - place);
      }
    }
  }

  /// The next generation of the 8x8 cells at (1, 1) of `quad`, upside down.
  Quad3 operator()(Quad3 quad, Quad3 east, Quad3 south, Quad3 south_east) const {
    return step(nw(quad), ne(quad), sw(quad), se(quad)) << 48 |
           step(ne(quad), nw(east), se(quad), sw(east)) << 32 |
           step(sw(quad), se(quad), nw(south), ne(south)) << 16 |
           step(se(quad), sw(east), ne(south), nw(south_east));
  }

 private:
  static constexpr Quad2 nw(Quad3 quad) { return quad; }
  static constexpr Quad2 ne(Quad3 quad) { return quad >> 16; }
  static constexpr Quad2 sw(Quad3 quad) { return quad >> 32; }
  static constexpr Quad2 se(Quad3 quad) { return quad >> 48; }

  static constexpr Quad2 between_sides(Quad2 west, Quad2 east) {
    return (west >> 2 & 0x3333) | (east << 2 & 0xcccc);
  }
  static constexpr Quad2 between_rows(Quad2 north, Quad2 south) { return north >> 8 | south << 8; }

  /// The same for the 4x4 cells at (1, 1) of `quad`.
  [[nodiscard]] Quad3 step(Quad2 quad, Quad2 east, Quad2 south, Quad2 south_east) const {
    const Quad2 across = between_sides(quad, east);
    const Quad2 down = between_rows(quad, south);
    const Quad2 diagonal = between_rows(across, between_sides(south, south_east));
    return table_[quad] << 10 | table_[across] << 8 | table_[down] << 2 | table_[diagonal];
  }

  /// The 2x2 result, upside down, in the top-left corner of a Quad2.
  std::vector<std::uint8_t> table_ = std::vector<std::uint8_t>(1 << 16);
};

/// What the four regions of a quad are doing. Each is active (unlike two generations ago), dead
/// (not active, and empty) or else stable. The edges and the corner are what its neighbours read.
class QuadRegions {
 public:
  enum Region { whole, west_edge, north_edge, corner };

  [[nodiscard]] bool is_active(Region region) const { return (active_ >> region & 1) != 0; }
  [[nodiscard]] bool is_dead(Region region) const { return (dead_ >> region & 1) != 0; }

  /// The quad was edited, so it is not what its inputs gave, even if they have not changed.
  [[nodiscard]] bool is_stale() const { return stale_; }

  void note_edit() { *this = QuadRegions(); }

  void note_step(Quad3 before, Quad3 after) {
    active_ = regions_touching(before ^ after);
    dead_ = regions_touching(before | after) ^ all_regions;
    stale_ = false;
  }

  void note_skip(Quad3 cells) {
    if (is_active(whole)) note_step(cells, cells);
  }

 private:
  static constexpr std::uint8_t all_regions = 0b1111;

  static constexpr std::uint8_t regions_touching(Quad3 cells) {
    const auto any = [&](Quad3 mask, Region region) {
      return (cells & mask) != 0 ? 1 << region : 0;
    };
    return any(~Quad3{0}, whole) | any(0x0000'3333'0000'3333, west_edge) |
           any(0x0000'0000'00ff'00ff, north_edge) | any(0x0000'0000'0000'0033, corner);
  }

  std::uint8_t active_ = all_regions;
  std::uint8_t dead_ = 0;
  bool stale_ = true;
};

template <bool skips_quiet_quads>
class ProtoQuickLifeBoard final : public ClassicBoard {
 public:
  /// The board starts at (1, 1), the first cell that both generations have. Around it lies a frame
  /// of blocks that are never stepped.
  explicit ProtoQuickLifeBoard(const ClassicShape& shape)
      : columns_(ceil_div(shape.width + 1, 16) + 2),
        rows_(ceil_div(shape.height + 1, 16) + 2),
        blocks_(columns_ * rows_) {
    for (const int parity : {0, 1}) {
      for (Block& block : blocks_) {
        for (Quad& quad : block[parity]) quad.regions.note_step(0, 0);
      }
      for (std::int64_t y = 0; y < shape.height; ++y) {
        for (std::int64_t x = 0; x < shape.width; ++x) {
          const Place place = place_of({x, y}, parity);
          blocks_[place.block][parity][place.quad].on_board |= place.bit;
        }
      }
    }
  }

  [[nodiscard]] bool alive(Cell cell) const override {
    const Place place = place_of(cell, parity_);
    const Quad& quad = blocks_[place.block][parity_][place.quad];
    if (skips_quiet_quads && quad.regions.is_dead(QuadRegions::whole)) return false;
    return (quad.cells & place.bit) != 0;
  }

  void flip(Cell cell) override {
    const Place place = place_of(cell, parity_);
    Quad& quad = blocks_[place.block][parity_][place.quad];
    quad.cells ^= place.bit;
    quad.regions.note_edit();
  }

  void step() override {
    const int now = parity_;
    const std::int64_t to_east = now == 0 ? 1 : -1;
    const std::int64_t to_south = to_east * columns_;
    for (std::int64_t row = 1; row + 1 < rows_; ++row) {
      for (std::int64_t column = 1; column + 1 < columns_; ++column) {
        Block* const block = &blocks_[row * columns_ + column];
        const Quads& here = (*block)[now];
        const Quads& east = block[to_east][now];
        const Quads& south = block[to_south][now];
        const Quads& south_east = block[to_south + to_east][now];
        Quads& next = (*block)[1 - now];
        step_quad(next[se], here[nw], here[ne], here[sw], here[se]);
        step_quad(next[sw], here[ne], east[nw], here[se], east[sw]);
        step_quad(next[ne], here[sw], here[se], south[nw], south[ne]);
        step_quad(next[nw], here[se], east[sw], south[ne], south_east[nw]);
      }
    }
    parity_ = 1 - now;
  }

 private:
  struct Quad {
    Quad3 cells = 0;
    Quad3 on_board = 0;
    QuadRegions regions;
  };
  enum Quadrant { nw, ne, sw, se };
  using Quads = std::array<Quad, 4>;

  /// 16x16 cells of the even and of the odd generation: eight quads, so 32 regions.
  using Block = std::array<Quads, 2>;

  struct Place {
    std::int64_t block;
    std::int64_t quad;
    Quad3 bit;
  };

  [[nodiscard]] Place place_of(Cell cell, int parity) const {
    const std::int64_t column = cell.x + 1 - parity;
    const std::int64_t row = cell.y + 1 - parity;
    const std::int64_t x = parity == 0 ? column % 16 : 15 - column % 16;
    const std::int64_t y = parity == 0 ? row % 16 : 15 - row % 16;
    const std::int64_t quad2 = y % 8 / 4 * 2 + x % 8 / 4;
    return {.block = (row / 16 + 1) * columns_ + column / 16 + 1,
            .quad = y / 8 * 2 + x / 8,
            .bit = Quad3{1} << (16 * quad2 + y % 4 * 4 + x % 4)};
  }

  void step_quad(Quad& next, const Quad& quad, const Quad& east, const Quad& south,
                 const Quad& south_east) const {
    const bool may_change = !skips_quiet_quads || next.regions.is_stale() ||
                            quad.regions.is_active(QuadRegions::whole) ||
                            east.regions.is_active(QuadRegions::west_edge) ||
                            south.regions.is_active(QuadRegions::north_edge) ||
                            south_east.regions.is_active(QuadRegions::corner);
    if (!may_change) return next.regions.note_skip(next.cells);
    const Quad3 cells =
        stepper_(quad.cells, east.cells, south.cells, south_east.cells) & next.on_board;
    if (skips_quiet_quads) next.regions.note_step(next.cells, cells);
    next.cells = cells;
  }

  std::int64_t columns_;
  std::int64_t rows_;
  std::vector<Block> blocks_;
  int parity_ = 0;
  QuadStepper stepper_;
};

}  // namespace

std::unique_ptr<Engine> make_proto_quicklife_1_engine(const EngineSettings& settings) {
  return make_classic_engine(
      {"proto-quicklife-1", 0.75, false, make_classic_board<ProtoQuickLifeBoard<false>>}, settings);
}

std::unique_ptr<Engine> make_proto_quicklife_2_engine(const EngineSettings& settings) {
  return make_classic_engine(
      {"proto-quicklife-2", 0.75, false, make_classic_board<ProtoQuickLifeBoard<true>>}, settings);
}

}  // namespace swarlife
