#include "experiments/touch_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "rule/table.hpp"
#include "support/budget.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {
namespace {

/// A neighbourhood is an index of a Table, and this bit if its centre is dying.
constexpr unsigned dying_centre = 512;

bool makes_a_difference(const Table& table, unsigned run, unsigned catalyst) {
  const bool is_own_cell = (catalyst & centre_bit) != 0;
  if ((run & dying_centre) != 0 && !is_own_cell) return false;
  const unsigned live = run % dying_centre;
  return table[live | catalyst] != (is_own_cell || table[live]);
}

/// Adds a cell to the neighbourhoods around it, in rows that are `pitch` apart.
void spread_cell(std::uint16_t* centre, std::ptrdiff_t pitch, int state) {
  if (state != 1) {
    *centre |= dying_centre;
    return;
  }
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) centre[dy * pitch + dx] |= neighbour_bit(-dx, -dy);
  }
}

}  // namespace

TouchTable::TouchTable(const Catalysis& job, std::uint64_t memory)
    : job_(job),
      bytes_(ceil_div(std::ssize(job.shapes), 8)),
      footprints_(job.options.active.rule.states() > 2 ? 2 * dying_centre : dying_centre) {
  CellBox room;
  for (const CatalystShape& shape : job.shapes) room = hull(room, shape.room.reached_box());
  corners_ = oriented(room, Orientation::rot180);
  const std::int64_t row_words = ceil_div(room.width * bytes_, 8);
  require_memory("the table of the catalysts' touches",
                 static_cast<double>(footprints_.size() * sizeof(Word)) *
                     static_cast<double>(room.height * row_words),
                 memory);

  // Read backwards, the cells of a room are the corners around a cell.
  std::vector<std::vector<std::uint16_t>> seen_from_corners;
  for (const CatalystShape& shape : job.shapes) {
    std::vector<std::uint16_t>& seen = seen_from_corners.emplace_back(room.width * room.height);
    for (const CellState& cell : shape.room.cells()) {
      spread_cell(&seen[(cell.y - room.y) * room.width + cell.x - room.x], room.width, 1);
    }
    std::ranges::reverse(seen);
  }
  const Table table = stepping_tables(job.options.active.rule)[0];
  for (unsigned run = 1; run < footprints_.size(); ++run) {
    stop_point();
    for (std::int32_t row = 0; row < room.height; ++row) {
      std::vector<std::uint64_t> words(row_words);
      for (std::size_t shape = 0; shape < job.shapes.size(); ++shape) {
        for (std::int64_t x = 0; x < room.width; ++x) {
          const std::size_t bit = x * bytes_ * 8 + shape;
          const unsigned catalyst = seen_from_corners[shape][row * room.width + x];
          words[bit / 64] |= std::uint64_t{makes_a_difference(table, run, catalyst)} << bit % 64;
        }
      }
      for (std::int32_t i = 0; i < row_words; ++i) {
        if (words[i] != 0) footprints_[run].push_back({words[i], row, 8 * i});
      }
    }
  }
}

class TouchTable::Scan {
 public:
  /// `window` holds every cell of the run that matters, and its neighbours.
  Scan(const TouchTable& table, const Branch& branch, const CellBox& window, std::uint64_t memory)
      : table_(table),
        branch_(branch),
        window_(window),
        pitch_((window.width + table.corners_.width) * table.bytes_ + 8) {
    const std::int64_t rows = window.height + table.corners_.height;
    require_memory("the map of placements", static_cast<double>(rows * (pitch_ + 4 * window.width)),
                   memory);
    touched_.resize(rows * pitch_);
    now_.resize(window.width * window.height);
    before_.resize(now_.size());
  }

  std::vector<Touch> touches() && {
    for (int generation = branch_.first + 1; generation <= branch_.last(); ++generation) {
      if (generation % 16 == 0) stop_point();
      look_at(branch_.at(generation - 1).cells, generation);
    }
    return std::move(touches_);
  }

 private:
  void look_at(const CellList& cells, int generation) {
    const CellBox inner = grown(window_, -1);
    now_.swap(before_);
    std::ranges::fill(now_, 0);
    for (const auto& [x, y, state] : cells) {
      if (!contains(inner, x, y)) continue;
      spread_cell(&now_[(y - window_.y) * window_.width + x - window_.x], window_.width, state);
    }
    for (std::int64_t y = 1; y + 1 < window_.height; ++y) {
      const std::uint16_t* const now = &now_[y * window_.width];
      const std::uint16_t* const before = &before_[y * window_.width];
      for (std::int64_t x = 1; x + 1 < window_.width; ++x) {
        if (now[x] != before[x]) stamp(now[x], {x, y}, generation);
      }
    }
  }

  void stamp(unsigned neighbourhood, Cell cell, int generation) {
    std::uint8_t* const first = &touched_[cell.y * pitch_ + cell.x * table_.bytes_];
    for (const auto& [bits, row, byte] : table_.footprints_[neighbourhood]) {
      std::uint8_t* const place = first + row * pitch_ + byte;
      std::uint64_t known = 0;
      std::memcpy(&known, place, sizeof known);
      std::uint64_t fresh = bits & ~known;
      if (fresh == 0) continue;
      known |= fresh;
      std::memcpy(place, &known, sizeof known);
      for (; fresh != 0; fresh &= fresh - 1) {
        const auto bit = static_cast<std::uint32_t>(8 * byte + std::countr_zero(fresh));
        const auto each = static_cast<std::uint32_t>(8 * table_.bytes_);
        offer(bit % each, cell + Cell{bit / each, row}, generation);
      }
    }
  }

  void offer(std::uint32_t shape, Cell in_map, int generation) {
    const Catalysis& job = table_.job_;
    const Cell corner = in_map + top_left(window_) + top_left(table_.corners_);
    if (!contains(job.area, corner.x, corner.y)) return;
    const Touch touch{generation,
                      {shape, static_cast<std::int32_t>(corner.y - job.area.y),
                       static_cast<std::int32_t>(corner.x - job.area.x)}};
    if (branch_.may_add(touch, job)) touches_.push_back(touch);
  }

  const TouchTable& table_;
  const Branch& branch_;
  CellBox window_;
  std::int64_t pitch_;
  std::vector<std::uint8_t> touched_;
  std::vector<std::uint16_t> now_;  // The neighbourhood of each cell.
  std::vector<std::uint16_t> before_;
  std::vector<Touch> touches_;
};

std::vector<Touch> TouchTable::touches_of(const Branch& branch, std::uint64_t memory) const {
  CellBox run;
  for (const Moment& moment : branch.moments) run = hull(run, box_around(moment.cells));
  const CellBox seen = intersection(run, grown(job_.rooms, 1));
  if (is_empty(seen)) return {};
  return Scan(*this, branch, grown(seen, 2), memory).touches();
}

}  // namespace swarlife::inline experiments
