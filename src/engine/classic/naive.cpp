#include "engine/classic/naive.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "rule/definition.hpp"
#include "rule/table.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "swarlife/placement.hpp"

namespace swarlife {
namespace {

/// Holds the whole of a bounded side. Along an infinite side it holds the cells and a margin.
class NaiveEngine final : public Engine {
 public:
  explicit NaiveEngine(const EngineSettings& settings)
      : Engine(settings),
        grid_(settings.rule.grid()),
        range_(settings.rule.range()),
        steps_per_load_(std::max(8 / range_, 1)) {
    if (settings.rule.family() == Rule::Family::two_state) tables_ = stepping_tables(settings.rule);
  }

  [[nodiscard]] std::string_view name() const override { return "naive"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 3 * cells_.size(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    const Box box = fitted_to_grid(
        grown(pattern.bounding_box().value_or(Box{}), steps_per_load_ * range_), grid_);
    require_memory("the naive engine's board",
                   ratio(3 * (box.width + 2 * range_) * (box.height + 2 * range_), 1),
                   settings().memory);
    cells_ = pattern.bitmap(box);
    x_ = box.x;
    y_ = box.y;
    board_ = {0, 0, box.width.get_si(), box.height.get_si()};
    generation_ = generation;
    steps_since_load_ = 0;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    while (generation_ < target) {
      if (!is_finite(grid_) && steps_since_load_ == steps_per_load_) {
        load(pattern(), BigInt(generation_));
      }
      if (!step(rule_of_generation(), keep_going)) return;
      ++generation_;
      ++steps_since_load_;
    }
  }

  Pattern pattern() override {
    return Pattern::from_bitmap(cells_, board_.width).translated(x_, y_);
  }

 private:
  using NextState = std::function<std::uint8_t(Neighbourhood)>;

  [[nodiscard]] NextState rule_of_generation() const {
    const bool odd = is_odd(generation_);
    if (settings().rule.family() != Rule::Family::two_state) {
      const RuleDefinition& even = *RuleAccess::definition(settings().rule);
      return std::bind_front(&RuleDefinition::next, odd ? &even.on_odd_generations() : &even);
    }
    return [&table = tables_[odd ? 1 : 0]](Neighbourhood cells) {
      unsigned index = 0;
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) index |= cells.at(dx, dy) * neighbour_bit(dx, dy);
      }
      return table[index];
    };
  }

  bool step(const NextState& next_state, const KeepGoing& keep_going) {
    const CellBox framed = grown(board_, range_);
    std::vector<std::uint8_t> before;
    before.reserve(framed.width * framed.height);
    for (std::int64_t y = framed.y; y < end_y(framed); ++y) {
      for (std::int64_t x = framed.x; x < end_x(framed); ++x) before.push_back(state_at({x, y}));
    }
    std::vector<std::uint8_t> next(cells_.size());
    for (std::int64_t y = 0; y < board_.height; ++y) {
      if (y % steps_per_load_ == 0 && !keep_going(0)) return false;
      for (std::int64_t x = 0; x < board_.width; ++x) {
        next[y * board_.width + x] = next_state({&before[(y + range_) * framed.width + x + range_],
                                                 static_cast<std::ptrdiff_t>(framed.width)});
      }
    }
    cells_.swap(next);
    return true;
  }

  [[nodiscard]] std::uint8_t state_at(Cell cell) const {
    if (!contains(board_, cell.x, cell.y)) cell = joined_cell(grid_, cell).value_or(cell);
    return contains(board_, cell.x, cell.y) ? cells_[cell.y * board_.width + cell.x] : 0;
  }

  Grid grid_;
  int range_;
  int steps_per_load_;
  std::array<Table, 2> tables_{};  // For two states.
  BigInt x_;
  BigInt y_;
  CellBox board_;
  std::vector<std::uint8_t> cells_;
  int steps_since_load_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_naive_engine(const EngineSettings& settings) {
  return std::make_unique<NaiveEngine>(settings);
}

}  // namespace swarlife
