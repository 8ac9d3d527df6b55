// The reference for every family but the two-state one: a byte a cell, and the rule's own
// definition asked about each.

#include <algorithm>
#include <vector>

#include "engine/classic/naive.hpp"
#include "pattern/state_tree.hpp"
#include "rule/definition.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Holds the whole of a bounded side. Along an infinite side it holds the cells and a margin.
class NaiveStatesEngine final : public Engine {
 public:
  explicit NaiveStatesEngine(const EngineSettings& settings)
      : Engine(settings),
        definition_(*RuleAccess::definition(this->settings().rule)),
        grid_(settings.rule.grid()),
        range_(settings.rule.range()),
        steps_per_load_(std::max(8 / range_, 1)) {}

  [[nodiscard]] std::string_view name() const override { return "naive"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 3 * cells_.size(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    Box box = grown(pattern.bounding_box().value_or(Box{}), steps_per_load_ * range_);
    if (grid_.width > 0) box = {corner_of(grid_).x, box.y, grid_.width, box.height};
    if (grid_.height > 0) box = {box.x, corner_of(grid_).y, box.width, grid_.height};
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
      if (!step(keep_going)) return;
      ++generation_;
      ++steps_since_load_;
    }
  }

  Pattern pattern() override {
    return Pattern::from_bitmap(cells_, board_.width).translated(x_, y_);
  }

 private:
  bool step(const KeepGoing& keep_going) {
    const RuleDefinition& rule =
        is_odd(generation_) ? definition_.on_odd_generations() : definition_;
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
        next[y * board_.width + x] = rule.next({&before[(y + range_) * framed.width + x + range_],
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

  const RuleDefinition& definition_;
  Grid grid_;
  int range_;
  int steps_per_load_;
  BigInt x_;
  BigInt y_;
  CellBox board_;
  std::vector<std::uint8_t> cells_;
  int steps_since_load_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_naive_states_engine(const EngineSettings& settings) {
  return std::make_unique<NaiveStatesEngine>(settings);
}

}  // namespace swarlife
