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
      bytes_(static_cast<std::int64_t>(std::bit_ceil((job.shapes.size() + 7) / 8))),
      footprints_(job.options.active.rule.states() > 2 ? 2 * dying_centre : dying_centre) {
  const CellBox& room = job.any_room;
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
    changed_.resize(window.width);
  }

  std::vector<Touch> touches() && {
    int generation = branch_.first + 1;
    if (branch_.parent) {
      // The parent's run is the same so far, and has listed what it touches now.
      look_at<false>(generation++);
      const std::vector<Touch>& known = branch_.parent->touches;
      const Touch& own = branch_.placed.back();
      for (auto tie = std::ranges::upper_bound(known, own);
           tie != known.end() && tie->generation == own.generation; ++tie) {
        offer(*tie);
      }
    }
    for (; generation <= branch_.last(); ++generation) {
      if (generation % 16 == 0) stop_point();
      look_at<true>(generation);
    }
    return std::move(touches_);
  }

 private:
  template <bool Offers>
  void look_at(int generation) {
    const CellBox& corners = table_.corners_;
    useful_ = branch_.useful_places(generation, table_.job_);
    // All cells of the useful rooms. From one generation to the next they only get fewer.
    const CellBox seen = intersection(grown(useful_, std::max(corners.width, corners.height) - 1),
                                      grown(window_, -1));
    const CellBox read = intersection(grown(seen, 1), grown(window_, -1));
    now_.swap(before_);
    std::ranges::fill(now_, 0);
    for (const auto& [x, y, state] : branch_.at(generation - 1).cells) {
      if (!contains(read, x, y)) continue;
      spread_cell(&now_[(y - window_.y) * window_.width + x - window_.x], window_.width, state);
    }
    for (std::int64_t y = seen.y - window_.y; y < end_y(seen) - window_.y; ++y) {
      const std::uint16_t* const now = &now_[y * window_.width];
      const std::uint16_t* const before = &before_[y * window_.width];
      std::size_t count = 0;
      for (std::int64_t x = seen.x - window_.x, end = x + seen.width; x < end; ++x) {
        changed_[count] = static_cast<std::int32_t>(x);
        count += now[x] != before[x] && now[x] != 0 ? 1 : 0;
      }
      for (const std::int32_t x : std::span(changed_).first(count)) {
        stamp<Offers>(now[x], {x, y}, generation);
      }
    }
  }

  template <bool Offers>
  void stamp(unsigned neighbourhood, Cell cell, int generation) {
    const std::int64_t pitch = pitch_;
    std::uint8_t* const first = &touched_[cell.y * pitch + cell.x * table_.bytes_];
    for (const auto [bits, row, byte] : table_.footprints_[neighbourhood]) {
      std::uint8_t* const place = first + row * pitch + byte;
      std::uint64_t known = 0;
      std::memcpy(&known, place, sizeof known);
      const std::uint64_t fresh = bits & ~known;
      if (Offers && fresh == 0) continue;
      known |= bits;
      std::memcpy(place, &known, sizeof known);
      if (Offers) offer_bits(fresh, 8 * byte, cell + Cell{0, row}, generation);
    }
  }

  void offer_bits(std::uint64_t bits, int first_bit, Cell in_map, int generation) {
    const CellBox& area = table_.job_.area;
    const Cell start = in_map + top_left(window_) + top_left(table_.corners_) - top_left(area);
    if (start.y < 0 || start.y >= area.height) return;
    const auto each = static_cast<std::uint32_t>(8 * table_.bytes_);
    for (; bits != 0; bits &= bits - 1) {
      const auto bit = static_cast<std::uint32_t>(first_bit + std::countr_zero(bits));
      const std::int64_t x = start.x + (bit >> std::countr_zero(each));
      if (x < 0 || x >= area.width) continue;
      offer({generation,
             {bit & (each - 1), static_cast<std::int32_t>(start.y), static_cast<std::int32_t>(x)}});
    }
  }

  void offer(const Touch& touch) {
    const Catalysis& job = table_.job_;
    if (overlap(job.room(touch.place), useful_) && branch_.may_add(touch, job)) {
      touches_.push_back(touch);
    }
  }

  const TouchTable& table_;
  const Branch& branch_;
  CellBox window_;
  std::int64_t pitch_;
  std::vector<std::uint8_t> touched_;
  std::vector<std::uint16_t> now_;  // The neighbourhood of each cell.
  std::vector<std::uint16_t> before_;
  std::vector<std::int32_t> changed_;
  CellBox useful_;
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
