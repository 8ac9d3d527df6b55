#include "engine/planes/planes.hpp"

#include <algorithm>

#include "engine/planes/coding.hpp"
#include "engine/planes/plane_grid.hpp"
#include "engine/staffing.hpp"
#include "engine/tiles/extent.hpp"
#include "engine/tiles/tile_states.hpp"
#include "kernel/instruction_set.hpp"
#include "pattern/access.hpp"
#include "pattern/reading_order.hpp"
#include "rule/marks.hpp"
#include "rule/topology.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A visit takes about 30 ns, and starting and meeting a thread a few microseconds.
constexpr double visits_per_thread = 256;
constexpr std::size_t visits_between_questions = 1024;

class PlanesEngine final : public Engine {
 public:
  explicit PlanesEngine(const EngineSettings& settings)
      : Engine(settings),
        grid_(settings.rule.grid()),
        coding_(settings.rule),
        kernel_(settings.kernel(Kernel::Layout::planes)),
        visit_(find_instruction_set(settings.instruction_set).visit_planes),
        tiles_(std::make_unique<PlaneGrid>(grid_, coding_.planes(), settings.memory)) {}

  [[nodiscard]] std::string_view name() const override { return "planes"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return tiles_->tiles().bytes(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    tiles_ = std::make_unique<PlaneGrid>(grid_, coding_.planes(), settings().memory);
    const Box box = pattern.bounding_box().value_or(Box{});
    if (bit_length(std::max(box.width, box.height)) > 59) {
      throw Error("the planes engine holds patterns of up to 2^59 cells across");
    }
    const auto fitted = fitted_to_grid(box, grid_);
    x_ = fitted.x - PlaneGrid::inset;
    y_ = fitted.y - PlaneGrid::inset;
    generation_ = generation;
    phase_ = 0;
    const auto tile_bytes = static_cast<double>(tiles_->tiles().bytes_per_tile());
    const double least = expanded_blocks(pattern) / 4 * tile_bytes;
    const auto most = [&] {
      return most_tiles_for(pattern, square_side, square_side) * tile_bytes;
    };
    fill_within(settings().memory, "on the planes engine, the pattern", least, most, [&] {
      for_each_aligned_block<StateBlock>(
          pattern, x_, y_, [&](Cell corner, const StateBlock& block) { add_cells(corner, block); });
      if (settings().rule.has_marks()) add_walls(pattern.in_state(wall_state));
    });
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    for (std::size_t visits = 0; generation_ < target; ++generation_) {
      if (visits >= visits_between_questions && !keep_going(static_cast<double>(visits = 0)))
        return;
      PlaneGrid::Awake& awake = tiles_->awake();
      const double shares =
          static_cast<double>(awake.size()) / (settings().eager ? 1 : visits_per_thread);
      awake.share_between(staffing_.members(shares, awake.members()));
      staffing_.begin(shares);
      tiles_->spread_disturbance();
      tiles_->copy_across_joins(phase_);
      const std::size_t count = awake.size();
      if (count == 0) {
        phase_ ^= is_odd(target - generation_) ? 1 : 0;
        generation_ = target;
        return;
      }
      visits += count + 1;
      const Program& program =
          *kernel_.programs_for(static_cast<std::int64_t>(count))[is_odd(generation_) ? 1 : 0];
      awake.visit([&](std::span<PlaneTile* const> tiles, unsigned /*member*/) {
        visit_(program, {tiles, phase_, coding_.decay(), awake.members() > 1});
      });
      staffing_.end(shares);
      tiles_->count_generation();
      phase_ ^= 1;
    }
  }

  Pattern pattern() override { return copy_of_states(states()); }
  Pattern view() override { return holds_little() ? pattern() : view_of_states(states()); }

  Footprint footprint() override {
    Extent total;
    for (const PlaneGrid::Tile* tile : tiles_->tiles()) {
      total.add(square_side * tile->position, kernel_, coding_.occupied(*tile, phase_));
    }
    return footprint_of(total, x_, y_);
  }

 private:
  [[nodiscard]] PlacedStates states() const {
    const auto read = [this](const PlaneGrid::Tile& tile, const CellBox& part, const auto& visit) {
      const auto top = static_cast<int>(part.y & (square_side - 1));
      std::array<RowOfStates, block_side> rows{};
      for (int y = 0; y < block_side; ++y) rows[y] = coding_.states(tile, phase_, top + y);
      for (std::int64_t x = part.x & -block_side; x < end_x(part); x += block_side) {
        StateBlock block{};
        for (int bit = 0; bit < coding_.layers(); ++bit) {
          Block cells{};
          for (int y = 0; y < block_side; ++y) cells[y] = rows[y][bit] >> (x & block_side);
          if (!is_all_zero(cells)) add_bit(block, bit, cells);
        }
        visit({x, part.y}, block);
      }
    };
    return states_of_tiles(tiles_->tiles().in_order(), {square_side, square_side}, x_, y_, read);
  }

  PlaneGrid::Tile& tile_with(Cell cell) {
    return tiles_->wake({floor_div(cell.x, square_side), floor_div(cell.y, square_side)});
  }

  void add_cells(Cell corner, const StateBlock& block) {
    std::array<Block, most_layers> bits{};
    for (int bit = 0; bit < coding_.layers(); ++bit) bits[bit] = bit_of(block, bit);
    PlaneGrid::Tile& tile = tile_with(corner);
    const auto top = static_cast<int>(floor_mod(corner.y, square_side));
    for (int y = 0; y < block_side; ++y) {
      RowOfStates states{};
      for (int bit = 0; bit < coding_.layers(); ++bit) {
        states[bit] = std::uint32_t{bits[bit][y]} << floor_mod(corner.x, square_side);
      }
      coding_.add(states, tile, top + y);
    }
    const std::uint32_t columns = tile.alive[0].used_columns();
    tiles_->disturb(
        tile, places_reading(tile.alive[0].row(0) != 0, tile.alive[0].row(square_side - 1) != 0,
                             (columns & 1) != 0, columns >> (square_side - 1) != 0));
  }

  void add_walls(const Pattern& walls) {
    const BigInt x = x_ + PlaneGrid::inset;
    const BigInt y = y_ + PlaneGrid::inset;
    const Pattern beside = cells_beside_walls(walls.translated(-x, -y), settings().rule);
    for_each_aligned_block<StateBlock>(
        cropped_to_grid(beside.translated(x, y), grid_), x_, y_,
        [&](Cell corner, const StateBlock& block) {
          Square& plane = tile_with(corner).planes[beside_wall];
          auto row = static_cast<int>(floor_mod(corner.y, square_side));
          for (const std::uint32_t cells : bit_of(block, 0)) {
            plane.row(row++) |= cells << floor_mod(corner.x, square_side);
          }
        });
  }

  Grid grid_;
  PlaneCoding coding_;
  Kernel kernel_;
  PlaneVisitor visit_;
  std::unique_ptr<PlaneGrid> tiles_;
  Staffing staffing_{settings().threads, Staffing::Work::lock_step};
  BigInt x_;  // Of the top-left cell of tile (0, 0).
  BigInt y_;
  int phase_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_planes_engine(const EngineSettings& settings) {
  return std::make_unique<PlanesEngine>(settings);
}

Estimate estimate_planes(const Survey& survey) {
  constexpr double visit = 30e-9;
  return {.hand_over = survey.blocks * 1e-6,
          .likely = survey.on_threads((survey.blocks / 2 + 1) * visit)};
}

}  // namespace swarlife
