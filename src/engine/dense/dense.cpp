#include "engine/dense/dense.hpp"

#include <algorithm>

#include "engine/dense/board.hpp"
#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// A plane or a torus is the board itself. Any other grid lies in a plane one cell larger all
/// round, and that ring is filled in from the joined edges before each generation.
class DenseEngine final : public Engine {
 public:
  explicit DenseEngine(const EngineSettings& settings)
      : Engine(settings),
        grid_(settings.rule.grid()),
        margin_(has_straight_edges(grid_) ? 0 : 1),
        part_{.width = grid_.width + 2 * margin_,
              .height = grid_.height + 2 * margin_,
              .wraps = margin_ == 0 && grid_.kind == Grid::Kind::torus,
              .depth = static_cast<int>(margin_)},
        corner_{corner_of(grid_).x - margin_, corner_of(grid_).y - margin_},
        board_(part_, settings) {
    if (margin_ != 0) plan_ring();
  }

  [[nodiscard]] std::string_view name() const override { return "dense"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override {
    return board_.bytes() + ring_.size() * sizeof(RingCell);
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    board_.load(pattern, corner_);
    generation_ = generation;
    count_.reset();
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    const std::int64_t cell_steps_between_polls = std::int64_t{board_.threads()} << 24;
    const std::int64_t pass_cost = std::max<std::int64_t>(part_.width, 64) * (part_.height + 64);
    const std::int64_t batch =
        ceil_div(cell_steps_between_polls / board_.depth(), pass_cost) * board_.depth();
    count_.reset();
    while (generation_ < target) {
      const std::int64_t count = at_most(target - generation_, batch);
      const int parity = is_odd(generation_) ? 1 : 0;
      if (margin_ == 0) {
        board_.advance(count, parity);
      } else {
        advance_with_ring(count, parity);
      }
      generation_ += count;
      if (!keep_going(0)) return;
    }
  }

  Pattern pattern() override {
    return pattern_from_rows({corner_.x, corner_.y, part_.width, part_.height},
                             [&](std::int64_t y, auto row) { board_.read_row(y, row); });
  }

  Pattern view() override {
    return view_of_rows({corner_.x, corner_.y, part_.width, part_.height}, count(),
                        [this](std::int64_t y, auto row) { board_.read_row(y, row); });
  }

  Footprint footprint() override { return footprint_of(count(), corner_.x, corner_.y); }
  std::uint64_t hash() override { return board_.hash(corner_); }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    for (const Cell cell : cells) {
      board_.set(board_.address_of(cell - corner_), alive);
    }
    count_.reset();
  }

 private:
  struct RingCell {
    Board::CellAddress outside;
    Board::CellAddress source;
  };

  const CellCount& count() { return count_ ? *count_ : count_.emplace(board_.count()); }

  void plan_ring() {
    const auto cells = static_cast<double>(2 * (part_.width + part_.height));
    require_memory("the dense board and its joined edges",
                   static_cast<double>(board_.bytes()) + cells * sizeof(RingCell),
                   settings().memory);
    for_each_cell_around(grid_, [&](Cell outside) {
      const Cell source = joined_cell(grid_, outside).value_or(outside);
      ring_.push_back({board_.address_of({outside.x + 1, outside.y + 1}),
                       board_.address_of({source.x + 1, source.y + 1})});
    });
  }

  void advance_with_ring(std::int64_t generations, int parity) {
    for (std::int64_t done = 0; done < generations; ++done) {
      for (const RingCell& cell : ring_) board_.set(cell.outside, board_.alive(cell.source));
      board_.advance(1, static_cast<int>((parity + done) % 2));
    }
    for (const RingCell& cell : ring_) board_.set(cell.outside, false);
  }

  Grid grid_;
  std::int64_t margin_;
  BoardPart part_;
  Cell corner_;
  Board board_;
  std::vector<RingCell> ring_;
  std::optional<CellCount> count_;
};

}  // namespace

std::unique_ptr<Engine> make_dense_engine(const EngineSettings& settings) {
  return std::make_unique<DenseEngine>(settings);
}

}  // namespace swarlife
