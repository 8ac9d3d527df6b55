#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>

#include "pattern/access.hpp"
#include "pattern/fold.hpp"
#include "pattern/layers.hpp"
#include "pattern/measure.hpp"
#include "pattern/state_source.hpp"
#include "render/cell_counts.hpp"
#include "render/viewport_walk.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {
namespace {

/// The root spreads the low densities, which are the common ones, over more shades.
std::uint8_t shade_of(float share_of_peak) {
  return static_cast<std::uint8_t>(1.5F +
                                   (full_shade - 1) * std::sqrt(std::min(share_of_peak, 1.0F)));
}

/// Turns the numbers of live cells into shades.
void shade_counts(Raster& raster, int shift) {
  // Few patterns fill more than these shares of a pixel of 1, 4, 16 or 64 cells.
  constexpr std::array peak_counts{1.0F, 3.0F, 9.0F, 28.0F};
  std::array<std::uint8_t, 65> shades{};
  for (std::size_t count = 1; count < shades.size(); ++count) {
    shades[count] = shade_of(static_cast<float>(count) / peak_counts[shift]);
  }
  for (std::uint8_t& pixel : raster.pixels) pixel = shades[pixel];
}

/// What the nodes of a tree tell, for cells that have no tree: visits each square of side 2^level
/// that has live cells in `window`, with its column, its row and the share that lives.
void for_each_square(const CellSource& source, const CellBox& window, int level,
                     const auto& visit) {
  std::int64_t row = 0;
  FlatMap<std::int64_t, std::int64_t> populations;
  const auto finish_row = [&] {
    for (const auto& [column, population] : populations) {
      visit(Cell{column, row}, std::ldexp(static_cast<float>(population), -2 * level));
    }
    populations.clear();
  };
  source.read_blocks(window, [&](Cell corner, const Block& block) {
    if (corner.y >> level != row) finish_row();
    row = corner.y >> level;
    populations[corner.x >> level] += population_of(block);
  });
  finish_row();
}

}  // namespace

// Both kinds of picture come from a source if the pattern has one, and the tree is then empty.
// Otherwise each square of the tree gets a value once, and a far view shows those.

class Rasteriser::Densities {
 public:
  explicit Densities(const Pattern& pattern)
      : pattern_(pattern),
        source_(PatternAccess::source(pattern)),
        tree_(PatternAccess::tree(source_ != nullptr ? Pattern() : pattern).tree),
        frame_(PatternAccess::frame(pattern)),
        densities_(*tree_, Remember::nodes_and_leaves),
        peaks_(1 + (source_ != nullptr ? level_around(source_->frame()) : tree_->level)) {
    const auto noted = [&](float density, int level) {
      peaks_[level] = std::max(peaks_[level], density);
      return density;
    };
    const auto of_leaf = [&](NodeId leaf) {
      const auto population = static_cast<float>(population_of(tree_->leaves[leaf]));
      return noted(population / (block_side * block_side), block_level);
    };
    densities_(tree_->root, tree_->level, of_leaf, [&](const auto& quarters, int level) {
      const float sum = quarters[0] + quarters[1] + quarters[2] + quarters[3];
      return noted(std::max(sum / 4, std::numeric_limits<float>::min()), level);
    });
  }

  [[nodiscard]] Raster draw(const Viewport& viewport) const {
    Raster raster(viewport.width, viewport.height);
    const ViewportWalk view(viewport, frame_.x, frame_.y);
    if (view.unit_level() == 0) {
      const auto draw_cells = [&](Cell at, const Block& block) {
        add_cell_counts(raster, viewport.shift, block, at.x, at.y);
      };
      source_ != nullptr ? view.read(*source_, source_->frame(), draw_cells)
                         : view.read(*tree_, draw_cells);
      shade_counts(raster, viewport.shift);
    } else if (source_ == nullptr) {
      view.walk(*tree_, [&](NodeId id, int level, std::int64_t x, std::int64_t y) {
        raster.at(x, y) = shade_of(densities_.at(id, level) / peaks_[level]);
      });
    } else if (const auto seen = view.part_seen(source_->frame())) {
      const float peak = peak_of_source(seen->level);
      for_each_square(*source_, seen->window, seen->level, [&](Cell square, float density) {
        raster.at(seen->offset.x + square.x, seen->offset.y + square.y) = shade_of(density / peak);
      });
    }
    return raster;
  }

 private:
  [[nodiscard]] float peak_of_source(int level) const {
    const std::lock_guard lock(mutex_);
    float& peak = peaks_[level];
    if (peak > 0) return peak;
    for_each_square(*source_, source_->frame(), level,
                    [&](Cell /*square*/, float density) { peak = std::max(peak, density); });
    return peak;
  }

  Pattern pattern_;
  const CellSource* source_;
  std::shared_ptr<const Tree> tree_;
  Box frame_;
  Fold<float> densities_;
  // The highest density at each level gets the full shade. Sparse circuitry then shows as well as
  // a soup does, and panning changes no shade.
  mutable std::vector<float> peaks_;
  mutable std::mutex mutex_;  // For peak_of_source().
};

/// Where states share a pixel the lowest shows, since in most rules that is the one that moves: the
/// live cell among the dying, the electron on its wire.
class Rasteriser::States {
 public:
  explicit States(const Pattern& pattern)
      : source_(is_read_on_demand(pattern) ? states_of(pattern) : PlacedStates{}),
        tree_(source_.source ? StateTree{{}, source_.x, source_.y} : state_tree_of(pattern)),
        has_marks_(has_marks(pattern)),
        states_(tree_, Remember::nodes_and_leaves) {
    states_(
        tree_.root, tree_.level, [&](NodeId leaf) { return foremost_in(tree_.leaves[leaf]); },
        [&](const auto& quarters, int /*level*/) { return foremost_in(quarters); });
  }

  [[nodiscard]] Raster draw(const Viewport& viewport) const {
    Raster raster(viewport.width, viewport.height);
    const ViewportWalk view(viewport, tree_.x, tree_.y);
    const StateSource* const source = source_.source.get();
    if (view.unit_level() == 0) {
      const auto draw_cells = [&](Cell at, const StateBlock& block) {
        draw_block(raster, viewport.shift, block, at);
      };
      source != nullptr ? view.read(*source, source->frame, draw_cells)
                        : view.read(tree_, draw_cells);
    } else if (source == nullptr) {
      view.walk(tree_, [&](NodeId id, int level, std::int64_t x, std::int64_t y) {
        raster.at(x, y) = states_.at(id, level);
      });
    } else {
      view.read(*source, source->frame, [&](Cell at, const StateBlock& block) {
        raster.at(at.x, at.y) = foremost(raster.at(at.x, at.y), foremost_in(block));
      });
    }
    return raster;
  }

 private:
  [[nodiscard]] std::uint8_t foremost(std::uint8_t a, std::uint8_t b) const {
    // Taking 1 sends state 0 to the back. Marks, the even states, then go behind all odd ones.
    const auto rank = [&](unsigned state) {
      return (state - 1) | (has_marks_ ? (~state & 1) << 8 : 0);
    };
    return rank(a) < rank(b) ? a : b;
  }

  template <std::size_t Count>
  [[nodiscard]] std::uint8_t foremost_in(const std::array<std::uint8_t, Count>& states) const {
    std::uint8_t first = 0;
    for (const std::uint8_t state : states) first = foremost(first, state);
    return first;
  }

  void draw_block(Raster& raster, int shift, const StateBlock& block, Cell at) const {
    const CellBox all{0, 0, std::int64_t{raster.width} << shift,
                      std::int64_t{raster.height} << shift};
    const CellBox shown = intersection(CellBox{at.x, at.y, block_side, block_side}, all);
    for (std::int64_t row = shown.y; row < end_y(shown); ++row) {
      for (std::int64_t column = shown.x; column < end_x(shown); ++column) {
        std::uint8_t& pixel = raster.at(column >> shift, row >> shift);
        pixel = foremost(pixel, block[(row - at.y) * block_side + column - at.x]);
      }
    }
  }

  PlacedStates source_;
  StateTree tree_;
  bool has_marks_;
  Fold<std::uint8_t> states_;
};

Rasteriser::Rasteriser(const Pattern& pattern) : densities_(std::make_shared<Densities>(pattern)) {
  if (LayerAccess::stack(pattern) != nullptr) states_ = std::make_shared<States>(pattern);
}

Raster Rasteriser::draw(const Viewport& viewport) const { return densities_->draw(viewport); }

Raster Rasteriser::draw_states(const Viewport& viewport) const {
  if (states_) return states_->draw(viewport);
  Raster raster = draw(viewport);
  for (std::uint8_t& pixel : raster.pixels) pixel = pixel != 0 ? 1 : 0;
  return raster;
}

}  // namespace swarlife::inline render
