#include "engine/planes/planes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/planes/coding.hpp"
#include "engine/planes/plane_grid.hpp"
#include "engine/planes/plane_source.hpp"
#include "engine/staffing.hpp"
#include "engine/tiles/extent.hpp"
#include "kernel/instruction_set.hpp"
#include "os/team.hpp"
#include "pattern/access.hpp"
#include "rule/marks.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A visit takes about 30 ns, and starting and meeting a thread a few microseconds.
constexpr std::size_t visits_per_thread = 512;
constexpr std::size_t visits_between_questions = 4096;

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
    x_ = (grid_.width > 0 ? BigInt(corner_of(grid_).x) : box.x) - PlaneGrid::inset;
    y_ = (grid_.height > 0 ? BigInt(corner_of(grid_).y) : box.y) - PlaneGrid::inset;
    generation_ = generation;
    phase_ = 0;
    const auto tile_bytes = static_cast<double>(tiles_->tiles().bytes_per_tile());
    const double least = expanded_blocks(pattern) / 4 * tile_bytes;
    const auto most = [&] {
      return most_tiles_for(pattern, square_side, square_side) * tile_bytes;
    };
    fill_within(settings().memory, "on the planes engine, the pattern", least, most, [&] {
      for_each_state_block(pattern, x_, y_,
                           [&](Cell corner, const StateBlock& block) { add_cells(corner, block); });
      if (settings().rule.has_marks()) add_walls(pattern.in_state(wall_state));
    });
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    since_visits_.reset();
    for (std::size_t visits = 0; generation_ < target; ++generation_) {
      if (visits >= visits_between_questions && !keep_going(static_cast<double>(visits = 0)))
        return;
      tiles_->spread_disturbance();
      tiles_->copy_across_joins(phase_);
      if (tiles_->awake().empty()) {
        phase_ ^= is_odd(target - generation_) ? 1 : 0;
        generation_ = target;
        return;
      }
      visits += tiles_->awake().size() + 1;
      visit_awake_tiles();
      tiles_->count_generation();
      phase_ ^= 1;
    }
  }

  Pattern pattern() override { return copy_of_states(states()); }
  Pattern view() override { return holds_little() ? pattern() : view_of_states(states()); }

  Footprint footprint() override {
    Extent total;
    for (const PlaneGrid::Tile* tile : tiles_->tiles()) {
      total.add({tile->position.x * square_side, tile->position.y * square_side}, kernel_,
                coding_.occupied(*tile, phase_));
    }
    if (total.population == 0) return {};
    return {total.population, translated(to_box(total.box), x_, y_)};
  }

 private:
  [[nodiscard]] PlacedStates states() const {
    return states_of_tiles(*tiles_, coding_, phase_, x_, y_);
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
    for_each_state_block(cropped_to_grid(beside.translated(x, y), grid_), x_, y_,
                         [&](Cell corner, const StateBlock& block) {
                           Square& plane = tile_with(corner).planes[beside_wall];
                           auto row = static_cast<int>(floor_mod(corner.y, square_side));
                           for (const std::uint32_t cells : bit_of(block, 0)) {
                             plane.row(row++) |= cells << floor_mod(corner.x, square_side);
                           }
                         });
  }

  void visit_awake_tiles() {
    const std::span<PlaneTile* const> tiles = tiles_->awake();
    const Program& program = *kernel_.programs_for(std::ssize(tiles))[is_odd(generation_) ? 1 : 0];
    const std::size_t worth = tiles.size() / (settings().eager ? 1 : visits_per_thread);
    const bool is_in_doubt = worth > 1 && worth < sure_gain && settings().threads > 1;
    const auto members = static_cast<unsigned>(std::clamp<std::size_t>(
        is_in_doubt && !staffing_.uses_helpers() ? 1 : worth, 1, settings().threads));
    if (members == 1) {
      visit_(program, {tiles, phase_, coding_.decay()});
    } else {
      team_.run(members, [&](unsigned member) {
        const std::size_t first = tiles.size() * member / members;
        const std::size_t end = tiles.size() * (member + 1) / members;
        visit_(program, {tiles.subspan(first, end - first), phase_, coding_.decay()});
      });
    }
    // Much of the cost of helpers falls between the visits, where their tiles are read.
    const std::optional<Stopwatch> since_last = std::exchange(since_visits_, std::nullopt);
    if (!is_in_doubt) return;
    if (since_last) staffing_.add(since_last->seconds(), static_cast<double>(tiles.size()));
    since_visits_.emplace();
  }

  Grid grid_;
  PlaneCoding coding_;
  Kernel kernel_;
  PlaneVisitor visit_;
  std::unique_ptr<PlaneGrid> tiles_;
  Team team_;
  Staffing staffing_{true};
  std::optional<Stopwatch> since_visits_;
  BigInt x_;  // Of the top-left cell of tile (0, 0).
  BigInt y_;
  int phase_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_planes_engine(const EngineSettings& settings) {
  return std::make_unique<PlanesEngine>(settings);
}

Estimate estimate_planes(const Survey& survey) {
  const double visit = 30e-9 / survey.settings.threads;
  return {.hand_over = survey.blocks * 1e-6, .likely = (survey.blocks / 2 + 1) * visit};
}

}  // namespace swarlife
