// Finding and replacing. Both make each cell of a result from a small window of the source whose
// top-left corner lies on it. So a node of the result depends on its own node of the source and the
// three to the east and south, and each distinct group of four is worked out once.

#include "pattern/find.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <bit>
#include <functional>
#include <utility>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/reshape.hpp"
#include "pattern/tidy.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

constexpr std::int64_t widest_window = 1024;

/// A square bitmap whose side is a multiple of 64.
class Sheet {
 public:
  explicit Sheet(std::int64_t side) : side_(side), words_(side * side / 64) {}

  [[nodiscard]] std::int64_t side() const { return side_; }
  void clear() { std::fill(words_.begin(), words_.end(), 0); }

  /// The word that holds the cell (x, y).
  std::uint64_t& word(std::int64_t x, std::int64_t y) { return words_[(y * side_ + x) / 64]; }

  /// The 64 cells from (x, y) on.
  [[nodiscard]] std::uint64_t cells_from(std::int64_t x, std::int64_t y) const {
    const std::uint64_t* first = &words_[(y * side_ + x) / 64];
    return x % 64 == 0 ? first[0] : first[0] >> x % 64 | first[1] << (64 - x % 64);
  }

  [[nodiscard]] bool has_cells_in_row(std::int64_t y) const {
    const auto row = words_.begin() + y * side_ / 64;
    return std::any_of(row, row + side_ / 64, [](std::uint64_t word) { return word != 0; });
  }

 private:
  std::int64_t side_;
  std::vector<std::uint64_t> words_;
};

/// Fills an empty result from a source that has the same corner and twice the side.
using WindowRule = std::function<void(const Sheet& source, Sheet& result)>;

class WindowSweep {
 public:
  WindowSweep(const Pattern& pattern, const Box& window, WindowRule rule)
      : base_level_(std::max({6, bit_length(window.width - 1), bit_length(window.height - 1)})),
        rule_(std::move(rule)),
        source_sheet_(std::int64_t{2} << base_level_),
        result_sheet_(std::int64_t{1} << base_level_) {
    const PlacedTree placed = PatternAccess::tree(pattern);
    source_ = *placed.tree;
    x_ = placed.x;
    y_ = placed.y;
    // Windows that start north or west of the tree reach into it.
    do {
      x_ -= power_of_two(source_.level);
      y_ -= power_of_two(source_.level);
      grow_tree(source_, 3);
    } while (source_.level <= base_level_);
    known_.resize(source_.level + 1);
  }

  Pattern sweep() && {
    result_.level = source_.level;
    result_.root = sweep_group({source_.root, 0, 0, 0}, source_.level);
    return tidy_pattern(std::move(result_), x_, y_);
  }

 private:
  void draw(const Quad& children, int child_level, std::int64_t left, std::int64_t top) {
    for (int i = 0; i < 4; ++i) {
      if (children[i] == 0) continue;
      const std::int64_t x = left + (std::int64_t{i % 2} << child_level);
      const std::int64_t y = top + (std::int64_t{i / 2} << child_level);
      if (child_level > block_level) {
        draw(source_.nodes[children[i]], child_level - 1, x, y);
        continue;
      }
      for (int row = 0; row < block_side; ++row) {
        source_sheet_.word(x, y + row) |= std::uint64_t{source_.leaves[children[i]][row]} << x % 64;
      }
    }
  }

  NodeId store(int level, std::int64_t x, std::int64_t y) {
    if (level == block_level) {
      Block block{};
      for (int row = 0; row < block_side; ++row) {
        block[row] = static_cast<std::uint16_t>(result_sheet_.word(x, y + row) >> x % 64);
      }
      return result_.add_leaf(block);
    }
    const std::int64_t half = std::int64_t{1} << (level - 1);
    Quad children{};
    for (int i = 0; i < 4; ++i) children[i] = store(level - 1, x + i % 2 * half, y + i / 2 * half);
    return result_.add_node(children);
  }

  NodeId sweep_group(const Quad& group, int level) {
    if (is_all_zero(group)) return 0;
    if (const auto found = known_[level].find(group); found != known_[level].end()) {
      return found->second;
    }
    if (level == base_level_) {
      source_sheet_.clear();
      result_sheet_.clear();
      draw(group, level, 0, 0);
      rule_(source_sheet_, result_sheet_);
      return known_[level][group] = store(level, 0, 0);
    }
    const auto child = [&](NodeId id, int index) { return source_.nodes[id][index]; };
    Quad children{};
    for (int i = 0; i < 4; ++i) {
      children[i] = sweep_group(subgroup(group, i % 2, i / 2, child), level - 1);
    }
    return known_[level][group] = result_.add_node(children);
  }

  int base_level_;
  WindowRule rule_;
  Sheet source_sheet_;
  Sheet result_sheet_;
  Tree source_;
  Tree result_;
  BigInt x_;
  BigInt y_;
  std::vector<FlatMap<Quad, NodeId>> known_;  // By level.
};

void require_small_window(const Box& window) {
  if (window.width <= widest_window && window.height <= widest_window) return;
  throw Error(
      fmt::format("find and replace look for parts of up to {0} by {0} cells, not {1} by {2}",
                  widest_window, with_commas(window.width), with_commas(window.height)));
}

std::vector<Cell> cells_within(const Box& window, const Pattern& pattern) {
  return pattern.translated(-window.x, -window.y).cells();
}

/// Those of the 64 places from (x, y) on where all of `live` are alive and all of `dead` are dead.
std::uint64_t matches_from(const Sheet& source, std::int64_t x, std::int64_t y,
                           std::span<const Cell> live, std::span<const Cell> dead) {
  std::uint64_t matches = ~std::uint64_t{0};
  for (const Cell cell : live) {
    if ((matches &= source.cells_from(x + cell.x, y + cell.y)) == 0) return 0;
  }
  for (const Cell cell : dead) {
    if ((matches &= ~source.cells_from(x + cell.x, y + cell.y)) == 0) return 0;
  }
  return matches;
}

/// The places at which all of `live` are alive and all of `dead` are dead. Both lie in `window`.
Pattern places_of(const Pattern& pattern, const Box& window, const Pattern& live,
                  const Pattern& dead) {
  const std::vector<Cell> ones = cells_within(window, live);
  const std::vector<Cell> zeros = cells_within(window, dead);
  const auto match = [&](const Sheet& source, Sheet& result) {
    for (std::int64_t y = 0; y < result.side(); ++y) {
      for (std::int64_t x = 0; x < result.side(); x += 64) {
        result.word(x, y) = matches_from(source, x, y, ones, zeros);
      }
    }
  };
  return WindowSweep(pattern, window, match).sweep().translated(-window.x, -window.y);
}

Layers layers_without_marks(const Pattern& pattern) {
  return layers_of(has_marks(pattern) ? pattern.live() : pattern);
}

}  // namespace

Pattern stamped_by_windows(const Pattern& places, const Pattern& stamp) {
  // A cell of the result looks back along each cell of the stamp.
  const Pattern reversed = stamp.oriented(Orientation::rot180);
  const std::optional<Box> window = reversed.bounding_box();
  if (!window) return {};
  require_small_window(*window);
  const std::vector<Cell> offsets = cells_within(*window, reversed);
  const auto draw = [&](const Sheet& source, Sheet& result) {
    for (std::int64_t y = 0; y < source.side(); ++y) {
      if (!source.has_cells_in_row(y)) continue;
      for (const Cell offset : offsets) {
        if (y < offset.y || y - offset.y >= result.side()) continue;
        for (std::int64_t x = 0; x < result.side(); x += 64) {
          result.word(x, y - offset.y) |= source.cells_from(x + offset.x, y);
        }
      }
    }
  };
  return WindowSweep(places, *window, draw).sweep().translated(-window->x, -window->y);
}

Pattern Pattern::find(const Pattern& part, int margin) const {
  const std::optional<Box> box = part.bounding_box();
  if (!box) throw Error("cannot look for an empty pattern");
  if (margin < 0) throw Error("a margin cannot be negative");
  const Box window = grown(*box, margin);
  require_small_window(window);
  const Pattern shape = part.live();
  Pattern places = places_of(*this, window, shape, dilated(shape, margin) - shape);
  if (!has_live_states(*this) && !has_live_states(part)) return places;
  Layers mine = layers_without_marks(*this);
  Layers wanted = layers_without_marks(part);
  mine.resize(std::max(mine.size(), wanted.size()));
  wanted.resize(mine.size());
  for (std::size_t i = 0; i < mine.size(); ++i) {
    if (!wanted[i].empty()) {
      places = places & places_of(mine[i], window, wanted[i], shape - wanted[i]);
    } else if (!mine[i].empty()) {
      places = places - stamped(mine[i], shape.oriented(Orientation::rot180));
    }
  }
  return places;
}

Pattern find_masked(const Pattern& pattern, const Pattern& part, int margin, const Pattern& dead) {
  return pattern.find(part, margin) -
         stamped(pattern, (dead.live() - part).oriented(Orientation::rot180));
}

Pattern Pattern::replaced(const Pattern& part, const Pattern& replacement, int margin) const {
  const Pattern places = find(part, margin);
  const auto stamp = [&](const Pattern& layer) { return stamped(places, layer); };
  // Where copies overlap their bits add up, which must not make a state that nobody asked for.
  Pattern copies = stamp(replacement.live());
  for (int state = 2, last = replacement.highest_state(); state <= last; ++state) {
    if (const Pattern cells = replacement.in_state(state); !cells.empty()) {
      copies = copies.painted(stamp(cells), state);
    }
  }
  return (*this - stamp(part.live())) | stacked(layers_of(copies), has_marks(replacement));
}

}  // namespace swarlife
