#pragma once

// A pattern that has sent out ships never repeats as a whole, but its parts do. Two cells can
// affect one cell only if they are at most two steps apart. So link such cells, and link each cell
// to its neighbours of the generation before: each linked part has then evolved just as it would
// have alone, and a part that returns to its first cells is periodic.

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife::inline analysis {

/// A box by its first and last cell.
struct Extent {
  Cell least{std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::max()};
  Cell most{std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::min()};

  void include(const Extent& other);
};

/// Cells that, left alone, reappear `move` further on after `period` generations.
struct Part {
  std::vector<Cell> cells;
  std::int64_t period = 0;
  Cell move;
  Extent extent;  ///< Around all its cells during the first period.
};

/// Follows successive generations on the unbounded plane. Each is given as cells sorted by rows.
class PartTracker {
 public:
  PartTracker(std::vector<Cell> cells, bool even_periods_only);

  void observe(std::vector<Cell> cells);

  /// Makes the present generation the first, but keeps the links. Sparks that stood apart at the
  /// old start have died by now, and the later ones are linked to their makers.
  void restart();

  /// The generations observed since the first.
  [[nodiscard]] std::int64_t age() const { return age_; }

  [[nodiscard]] bool all_periodic() const { return all_periodic_; }

  /// The parts as they were in the first generation. Needs all_periodic().
  [[nodiscard]] std::vector<Part> parts();

 private:
  using Label = std::uint32_t;

  struct Group {
    Label parent = 0;
    Extent extent{};  ///< Since the first generation.
    Part part{};      ///< Without cells. Its period is 0 until the group has repeated.
  };

  struct Generation {
    std::vector<Cell> cells;
    std::vector<Label> labels;
  };

  Label root_of(Label label);
  void join(Label first, Label second);
  void link_close_cells();
  void find_periods();

  bool even_periods_only_;
  std::vector<Group> groups_;
  Generation first_;
  Generation present_;
  std::int64_t age_ = 0;
  bool all_periodic_ = false;
};

}  // namespace swarlife::inline analysis
