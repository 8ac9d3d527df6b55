#include "engine/gpu/gpu.hpp"

#include <optional>

#include "engine/gpu/gpu_board.hpp"
#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "rule/topology.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

class GpuEngine final : public Engine {
 public:
  explicit GpuEngine(const EngineSettings& settings)
      : Engine(settings),
        grid_(settings.rule.grid()),
        corner_(corner_of(grid_)),
        board_(settings) {}

  [[nodiscard]] std::string_view name() const override { return "gpu"; }

  /// What the cells would take here, which is what a caller that copies them has to know.
  [[nodiscard]] std::uint64_t memory_in_use() const override { return board_.bytes(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    count_.reset();
    board_.load(pattern, corner_);
    generation_ = generation;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    while (generation_ < target) {
      const std::int64_t generations = at_most(target - generation_, board_.batch());
      count_.reset();
      board_.advance(generations, is_odd(generation_) ? 1 : 0);
      generation_ += generations;
      if (!keep_going(0)) return;
    }
  }

  Pattern pattern() override {
    return pattern_from_rows({corner_.x, corner_.y, grid_.width, grid_.height},
                             [&](std::int64_t y, auto row) { board_.read_row(y, row); });
  }

  Pattern view() override {
    return view_of_rows({corner_.x, corner_.y, grid_.width, grid_.height}, count(),
                        [this](std::int64_t y, auto row) { board_.read_row(y, row); });
  }

  Footprint footprint() override { return footprint_of(count(), corner_.x, corner_.y); }
  std::uint64_t hash() override { return cell_hash::moved(count().hash, corner_); }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    std::vector<Cell> placed;
    placed.reserve(cells.size());
    for (const Cell cell : cells) placed.push_back(cell - corner_);
    count_.reset();
    board_.set_cells(std::move(placed), alive);
  }

 private:
  const gpu::BoardCount& count() { return count_ ? *count_ : count_.emplace(board_.count()); }

  Grid grid_;
  Cell corner_;
  gpu::GpuBoard board_;
  std::optional<gpu::BoardCount> count_;
};

double area_of(const Grid& grid) {
  return static_cast<double>(grid.width) * static_cast<double>(grid.height);
}

}  // namespace

std::unique_ptr<Engine> make_gpu_engine(const EngineSettings& settings) {
  return std::make_unique<GpuEngine>(settings);
}

bool is_gpu_worth_a_thought(const EngineSettings& settings) {
  constexpr double least_area = 1 << 19;
  return settings.threads > 1 && area_of(settings.rule.grid()) >= least_area &&
         gpu::may_have_device();
}

Estimate estimate_gpu(const Survey& job) {
  constexpr double drivers_start = 0.3;
  constexpr double compilation = 0.15;
  constexpr double cell_step = 1e-13;  // On a GPU of a quarter the size of an H100.
  const double cell_hand_over = PatternAccess::soup(job.cells) != nullptr ? 0.05e-9 : 0.25e-9;
  const double area = area_of(job.settings.rule.grid());
  const double start = compilation + (gpu::has_started() ? 0 : drivers_start);
  // Each call waits for the GPU. Until their length is known, only a vast board repays the start.
  constexpr double call = 15e-6;
  constexpr double generations_assumed = 100;
  const double generation = 0.3e-6 + area * cell_step + call / job.step;
  return {.hand_over = start + area * cell_hand_over,
          .likely = generation + (std::isinf(job.step) ? start / generations_assumed : 0),
          .best = generation / 4,
          .awaits_step = true};
}

}  // namespace swarlife
