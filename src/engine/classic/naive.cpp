#include "engine/classic/naive.hpp"

#include "pattern/builder.hpp"
#include "rule/table.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Holds the whole of a bounded side. Along an infinite side it holds the live cells and a margin.
class NaiveEngine final : public Engine {
 public:
  explicit NaiveEngine(const EngineSettings& settings)
      : Engine(settings), grid_(settings.rule.grid()), tables_(stepping_tables(settings.rule)) {}

  [[nodiscard]] std::string_view name() const override { return "naive"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 2 * cells_.size(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    const Box used = pattern.bounding_box().value_or(Box{});
    const Box box{grid_.width > 0 ? BigInt(corner_of(grid_).x) : used.x - margin,
                  grid_.height > 0 ? BigInt(corner_of(grid_).y) : used.y - margin,
                  grid_.width > 0 ? BigInt(grid_.width) : used.width + 2 * margin,
                  grid_.height > 0 ? BigInt(grid_.height) : used.height + 2 * margin};
    require_memory("the naive engine's board", ratio(2 * box.width * box.height, 1),
                   settings().memory);
    x_ = box.x;
    y_ = box.y;
    width_ = box.width.get_si();
    height_ = box.height.get_si();
    cells_.assign(width_ * height_, 0);
    for (const Cell cell : pattern.translated(-x_, -y_).cells()) {
      cells_[cell.y * width_ + cell.x] = 1;
    }
    generation_ = generation;
    steps_since_load_ = 0;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    while (generation_ < target) {
      if (!is_finite(grid_) && steps_since_load_ == margin) load(pattern(), BigInt(generation_));
      const Table& table = tables_[is_odd(generation_) ? 1 : 0];
      std::vector<std::uint8_t> next(cells_.size());
      for (std::int64_t y = 0; y < height_; ++y) {
        if (y % 32 == 0 && !keep_going(0)) return;
        for (std::int64_t x = 0; x < width_; ++x) {
          next[y * width_ + x] = table[neighbourhood(x, y)] ? 1 : 0;
        }
      }
      cells_.swap(next);
      ++generation_;
      ++steps_since_load_;
    }
  }

  Pattern pattern() override {
    Canvas canvas;
    for (std::int64_t y = 0; y < height_; ++y) {
      for (std::int64_t x = 0; x < width_; ++x) {
        if (alive({x, y})) canvas.set({x, y});
      }
    }
    return canvas.finish(x_, y_);
  }

 private:
  static constexpr int margin = 8;

  [[nodiscard]] bool holds(Cell cell) const {
    return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
  }

  [[nodiscard]] bool alive(Cell cell) const {
    if (!holds(cell)) cell = joined_cell(grid_, cell).value_or(cell);
    return holds(cell) && cells_[cell.y * width_ + cell.x] != 0;
  }

  [[nodiscard]] unsigned neighbourhood(std::int64_t x, std::int64_t y) const {
    unsigned index = 0;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        index |= alive({x + dx, y + dy}) ? neighbour_bit(dx, dy) : 0;
      }
    }
    return index;
  }

  Grid grid_;
  std::array<Table, 2> tables_;
  BigInt x_;
  BigInt y_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::vector<std::uint8_t> cells_;
  std::int64_t steps_since_load_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_naive_engine(const EngineSettings& settings) {
  if (settings.rule.family() != Rule::Family::two_state) return make_naive_states_engine(settings);
  return std::make_unique<NaiveEngine>(settings);
}

}  // namespace swarlife
