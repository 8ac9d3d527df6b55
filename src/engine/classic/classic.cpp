#include "engine/classic/classic.hpp"

#include <fmt/core.h>

#include "pattern/access.hpp"
#include "rule/table.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Where a grid's edges join in a way that the algorithm does not know, the board gets a border of
/// one cell, and before each step the border copies the cells that it stands for.
class ClassicEngine final : public Engine {
 public:
  ClassicEngine(const ClassicAlgorithm& algorithm, const EngineSettings& settings)
      : Engine(settings), algorithm_(algorithm), grid_(settings.rule.grid()) {
    const bool torus =
        algorithm.has_torus && grid_.kind == Grid::Kind::torus && has_straight_edges(grid_);
    border_ = torus || grid_.kind == Grid::Kind::plane ? 0 : 1;
    shape_ = {grid_.width + 2 * border_, grid_.height + 2 * border_, torus};
    require_memory(fmt::format("the {} engine's board", algorithm.name), bytes(), settings.memory);
  }

  [[nodiscard]] std::string_view name() const override { return algorithm_.name; }

  [[nodiscard]] std::uint64_t memory_in_use() const override {
    return static_cast<std::uint64_t>(bytes());
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    board_.reset();
    board_ = algorithm_.make_board(shape_);
    const Cell corner = corner_of(grid_);
    std::vector<std::uint64_t> row(words_for(grid_.width));
    for (std::int64_t y = 0; y < grid_.height; ++y) {
      read_window(pattern, corner.x, corner.y + y, grid_.width, 1, row);
      for (std::int64_t x = 0; x < grid_.width; ++x) {
        if ((row[x / 64] >> (x % 64) & 1) != 0) board_->flip(on_board({x, y}));
      }
    }
    generation_ = generation;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    for (; generation_ < target && keep_going(0); ++generation_) {
      if (border_ > 0) fill_border();
      board_->step();
    }
  }

  Pattern pattern() override {
    const auto read_row = [&](std::int64_t y, std::span<std::uint64_t> row) {
      std::fill(row.begin(), row.end(), 0);
      for (std::int64_t x = 0; x < grid_.width; ++x) {
        if (alive({x, y})) row[x / 64] |= std::uint64_t{1} << (x % 64);
      }
    };
    const Cell corner = corner_of(grid_);
    return pattern_from_rows({corner.x, corner.y, grid_.width, grid_.height}, read_row);
  }

 private:
  [[nodiscard]] double bytes() const {
    constexpr std::int64_t padding = 48;  // No algorithm adds more to a side.
    return algorithm_.bytes_per_cell * static_cast<double>(shape_.width + padding) *
           static_cast<double>(shape_.height + padding);
  }

  [[nodiscard]] Cell on_board(Cell cell) const { return {cell.x + border_, cell.y + border_}; }
  [[nodiscard]] bool alive(Cell cell) const { return board_->alive(on_board(cell)); }

  void fill_border() {
    for_each_cell_around(grid_, [&](Cell cell) {
      const std::optional<Cell> source = joined_cell(grid_, cell);
      if (alive(cell) != (source && alive(*source))) board_->flip(on_board(cell));
    });
  }

  ClassicAlgorithm algorithm_;
  Grid grid_;
  std::int64_t border_ = 0;
  ClassicShape shape_{};
  std::unique_ptr<ClassicBoard> board_;
};

}  // namespace

std::unique_ptr<Engine> make_classic_engine(const ClassicAlgorithm& algorithm,
                                            const EngineSettings& settings) {
  if (table_of(settings.rule) != life_table()) {
    throw Error(fmt::format("the {} engine runs only B3/S23, not {}; the auto engine runs any rule",
                            algorithm.name, settings.rule.text()));
  }
  if (!is_finite(settings.rule.grid())) {
    throw Error(
        fmt::format("the {} engine needs a bounded grid, such as B3/S23:P72,72 or "
                    "B3/S23:T72,72; the quick and auto engines run unbounded ones",
                    algorithm.name));
  }
  return std::make_unique<ClassicEngine>(algorithm, settings);
}

}  // namespace swarlife
