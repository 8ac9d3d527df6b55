#include "engine/patch/patch.hpp"

#include <algorithm>
#include <optional>

#include "engine/patch/busy_spot.hpp"
#include "engine/patch/byte_board.hpp"
#include "engine/staffing.hpp"
#include "engine/stepper/stepper.hpp"
#include "os/pages.hpp"
#include "rule/tables/rule_file.hpp"

namespace swarlife {
namespace {

constexpr double patch_cost = 60e-9;  // In seconds, apart from its cells.

class PatchEngine final : public Engine {
 public:
  explicit PatchEngine(const EngineSettings& settings)
      : Engine(settings),
        stepper_(stepper_for(settings)),
        board_(settings, stepper_->kernel()),
        range_(settings.rule.range()),
        alternates_(settings.rule.alternates()),
        fills_space_(!keeps_space_empty(settings.rule)) {
    require_finite_grid_if_needed(settings.rule);
    if (const Diagram* diagram = stepper_->diagram(); diagram != nullptr && range_ == 1) {
      spot_.emplace(*diagram);
    }
  }

  [[nodiscard]] std::string_view name() const override { return "patch"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return board_.bytes(); }

  void load(const Pattern& pattern, const BigInt& generation) override {
    board_.load(pattern, fills_space_);
    generation_ = generation;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    while (generation_ < target) {
      if (!run_briefly(at_most(target - generation_, 1 << 20))) break;
      if (!keep_going(0)) return;
    }
    generation_ = target;
  }

  Pattern pattern() override { return copy_of_states(board_.states()); }
  Pattern view() override { return holds_little() ? pattern() : view_of_states(board_.states()); }
  std::vector<Region> regions(const Box& window) override { return board_.regions(window); }

  Footprint footprint() override { return board_.footprint(); }

 private:
  /// Runs for about 0.1 ms, but one generation at least. Returns false if nothing changes any more.
  bool run_briefly(std::int64_t most) {
    int parity = is_odd(generation_) ? 1 : 0;
    ByteBoard::Awake& awake = board_.awake();
    for (double seconds = 0; most > 0 && seconds < 1e-4 * awake.members(); parity ^= 1) {
      awake.share_between(staffing_.members(shares_, awake.members()));
      staffing_.begin(shares_);
      const PatchWork work = board_.spread_changes();
      if (work.cells == 0) return false;
      std::int64_t done = awake.members() == 1 && awake.size() == 1 ? follow_spot(most) : 0;
      seconds += static_cast<double>(done) * BusySpot::generation_cost;
      if (done == 0) seconds += step_tiles(work, parity);
      staffing_.end(work.cells);
      done = std::max<std::int64_t>(done, 1);
      generation_ += done;
      most -= done;
    }
    return true;
  }

  /// Returns the generations that it has taken, if any.
  std::int64_t follow_spot(std::int64_t most) {
    return spot_ ? spot_->follow(board_, *board_.awake().tiles_of(0)[0], most) : 0;
  }

  /// Returns an estimate of the seconds that it would take one thread.
  double step_tiles(const PatchWork& work, int parity) {
    const auto tiles = static_cast<double>(board_.awake().size());
    const double seconds = work.cells * stepper_->cell_cost() + tiles * patch_cost;
    // Helpers can take all but the largest patch.
    constexpr double pays_for_a_helper = 10e-6;
    const double for_helpers = seconds - work.most_cells * stepper_->cell_cost();
    shares_ = std::min(settings().eager ? 3 : 1 + for_helpers / pays_for_a_helper, tiles);
    make_room(board_.awake().members(), static_cast<int>(work.longest_sides.x),
              static_cast<int>(work.longest_sides.y));
    board_.awake().visit([&](std::span<ByteTile* const> due, unsigned member) {
      for (ByteTile* tile : due) {
        step_tile(*tile, parity, member);
        tile->note_step();
      }
    });
    return seconds;
  }

  /// Each thread has room for a patch's next states, and behind those for the stepper's own use.
  void make_room(unsigned threads, int width, int height) {
    if (threads <= room_.threads && width <= room_.width && height <= room_.height) return;
    Room room{std::max(threads, room_.threads),
              static_cast<int>(whole_vectors(std::max(width, room_.width))),
              static_cast<int>(whole_vectors(std::max(height, room_.height)))};
    room.next_bytes = static_cast<std::size_t>(room.width) * room.height + byte_slack;
    room.bytes =
        (room.next_bytes + stepper_->scratch_bytes(room.width, room.height) + 127) / 128 * 128;
    board_.set_aside(room.bytes * room.threads);
    room_ = {};
    scratch_ = {};
    scratch_ = Pages(room.bytes * room.threads);
    room_ = room;
  }

  /// A box round the cells in range of the tile's patch that are not 0. Where births need many
  /// neighbours it is worth making tight, as most of what is in range of a change cannot follow it.
  [[nodiscard]] CellBox occupied_near(ByteTile& tile) const {
    const CellBox window = intersection(grown(tile.due, range_), tile.filled);
    if (is_empty(window) || stepper_->reach() + 2 > range_) return window;
    if (tile.scans_to_skip > 0) {
      --tile.scans_to_skip;
      return window;
    }
    const CellBox occupied = tile.occupied_in(window, stepper_->kernel());
    if (window == tile.filled) tile.filled = occupied;
    if (8 * occupied.width * occupied.height > 7 * window.width * window.height)
      tile.scans_to_skip = 3;
    return occupied;
  }

  void step_tile(ByteTile& tile, int parity, unsigned member) const {
    CellBox box = tile.due;
    CellBox occupied;
    if (range_ > 1) {
      occupied = occupied_near(tile);
      if (is_empty(occupied)) return;
      box = intersection(box, grown(occupied, stepper_->reach()));
      if (is_empty(box)) return;
      occupied = translated(intersection(occupied, grown(box, range_)), -box.x, -box.y);
    }
    std::uint8_t* const cells = tile.at(box.x, box.y);
    std::uint8_t* const next = scratch_.as<std::uint8_t>() + member * room_.bytes;
    const Patch patch{cells,
                      tile.pitch,
                      static_cast<int>(box.width),
                      static_cast<int>(box.height),
                      next,
                      whole_vectors(box.width),
                      occupied};
    stepper_->step(patch, parity, reinterpret_cast<std::byte*>(next + room_.next_bytes));
    // That one of two rules left a cell alone says nothing of the other, so then only space rests.
    tile.changed = translated(stepper_->kernel().commit(patch, cells, alternates_), box.x, box.y);
  }

  struct Room {
    unsigned threads = 0;
    int width = 0;
    int height = 0;
    std::size_t next_bytes = 0;
    std::size_t bytes = 0;
  };

  std::shared_ptr<const Stepper> stepper_;
  ByteBoard board_;
  std::optional<BusySpot> spot_;
  int range_;
  bool alternates_;
  bool fills_space_;
  Staffing staffing_{settings().threads, Staffing::Work::lock_step};
  double shares_ = 0;  // Of the last generation.
  Room room_;
  Pages scratch_;
};

}  // namespace

std::unique_ptr<Engine> make_patch_engine(const EngineSettings& settings) {
  return std::make_unique<PatchEngine>(settings);
}

Estimate estimate_patch(const Survey& job) {
  const Rule::Family family = job.settings.rule.family();
  const bool has_vectors =
      family == Rule::Family::table || family == Rule::Family::larger_than_life;
  const double all_awake = patch_cost + job.on_threads(job.blocks * (has_vectors ? 150e-9 : 3e-6));
  return {.hand_over = 50e-6 + job.blocks * 600e-9,
          .likely = all_awake,
          .best = has_vectors ? all_awake / 64 : all_awake};
}

}  // namespace swarlife
