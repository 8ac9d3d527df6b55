#include "swarlife/pattern.hpp"

#include <algorithm>
#include <bit>
#include <variant>

#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/cell_hash.hpp"
#include "pattern/layers.hpp"
#include "pattern/measure.hpp"
#include "pattern/reading_order.hpp"
#include "pattern/reshape.hpp"
#include "pattern/tidy.hpp"
#include "support/budget.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {

namespace {

using OwnSource = std::unique_ptr<const CellSource>;

/// A tree of the cells in `window`. The source's frame starts at (x, y).
Pattern stored_part(const CellSource& source, const CellBox& window, const BigInt& x,
                    const BigInt& y) {
  RowBuilder builder;
  if (window == source.frame()) {
    constexpr double always_fits = 1 << 26;
    const double bytes = source.blocks() * sizeof(Block) + source.nodes() * sizeof(Quad);
    if (bytes > always_fits && dynamic_cast<const Soup*>(&source) != nullptr) {
      require_memory("the soup", bytes, memory_budget(0));
    }
    builder.reserve(static_cast<std::size_t>(source.blocks()));
  }
  source.read_blocks(window, [&](Cell corner, const Block& block) {
    builder.add(corner.x / block_side, corner.y / block_side, part_within(window, corner, block));
  });
  return std::move(builder).finish(x, y);
}

}  // namespace

struct Pattern::Storage {
  std::variant<Tree, OwnSource> cells;
};

Pattern PatternAccess::make(Tree tree, const BigInt& x, const BigInt& y) {
  Pattern pattern;
  if (tree.root == 0) return pattern;
  pattern.storage_ = std::make_shared<const Pattern::Storage>(Pattern::Storage{std::move(tree)});
  return pattern.translated(x, y);
}

Pattern PatternAccess::make(OwnSource source, const BigInt& x, const BigInt& y) {
  Pattern pattern;
  if (source->blocks() == 0) return pattern;
  pattern.storage_ = std::make_shared<const Pattern::Storage>(Pattern::Storage{std::move(source)});
  return pattern.translated(x, y);
}

Pattern as_tree(const Pattern& pattern) {
  const CellSource* cells = PatternAccess::source(pattern);
  if (cells == nullptr) return pattern;
  if (LayerAccess::stack(pattern) != nullptr) return for_each_layer(pattern, as_tree);
  const Box frame = PatternAccess::frame(pattern);
  return stored_part(*cells, cells->frame(), frame.x, frame.y);
}

PlacedTree PatternAccess::tree(const Pattern& pattern) {
  if (source(pattern) != nullptr) return tree(as_tree(pattern.live()));
  return {{pattern.storage_, &std::get<Tree>(pattern.storage_->cells)}, pattern.x_, pattern.y_};
}

const CellSource* PatternAccess::source(const Pattern& pattern) {
  const OwnSource* own = std::get_if<OwnSource>(&pattern.storage_->cells);
  return own == nullptr ? nullptr : own->get();
}

const Soup* PatternAccess::soup(const Pattern& pattern) {
  return dynamic_cast<const Soup*>(source(pattern));
}

Box PatternAccess::frame(const Pattern& pattern) {
  if (const CellSource* cells = source(pattern)) {
    return {pattern.x_, pattern.y_, cells->frame().width, cells->frame().height};
  }
  return tree(pattern).frame();
}

Pattern::Pattern() : storage_(std::make_shared<const Storage>()) {}

Pattern Pattern::from_cells(std::span<const Cell> cells) {
  Canvas canvas;
  for (const Cell cell : cells) canvas.set(cell);
  return canvas.finish();
}

Pattern Pattern::soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed) {
  return PatternAccess::make(std::make_unique<Soup>(width, height, density, seed), 0, 0);
}

bool Pattern::empty() const {
  if (PatternAccess::source(*this) == nullptr) return PatternAccess::tree(*this).tree->root == 0;
  const Soup* cells = PatternAccess::soup(*this);
  if (cells == nullptr) return population() == 0;
  StopCounter stops;
  for (std::int64_t y = 0; y < cells->height(); ++y) {
    for (std::int64_t x = 0; x < cells->width(); x += 64) {
      stops.tick();
      std::uint64_t word = 0;
      cells->read_row(x, y, {&word, 1});
      if (word != 0) return false;
    }
  }
  return true;
}

BigInt Pattern::population() const {
  if (const CellSource* source = PatternAccess::source(*this)) return source->count().population;
  return population_of(*PatternAccess::tree(*this).tree);
}

std::optional<Box> Pattern::bounding_box() const {
  if (const CellSource* source = PatternAccess::source(*this)) {
    const CellBox box = source->count().box;
    return is_empty(box) ? std::nullopt : std::optional(swarlife::translated(to_box(box), x_, y_));
  }
  const PlacedTree placed = PatternAccess::tree(*this);
  const std::optional<Box> box = bounding_box_of(*placed.tree);
  return box ? std::optional(swarlife::translated(*box, placed.x, placed.y)) : std::nullopt;
}

std::uint64_t Pattern::hash() const {
  if (has_live_states(*this)) {
    const Layers layers = layers_of(*this);
    std::uint64_t sum = 0;
    for (std::size_t i = layers.size(); i-- > 0;) {
      sum = cell_hash::add(cell_hash::multiply(sum, layer_hash_base), layers[i].hash());
    }
    return sum;
  }
  if (const CellSource* source = PatternAccess::source(*this)) {
    return cell_hash::moved(source->hash(), x_, y_);
  }
  const PlacedTree placed = PatternAccess::tree(*this);
  return cell_hash::moved(cell_hash::of_tree(*placed.tree), placed.x, placed.y);
}

bool Pattern::alive(const BigInt& x, const BigInt& y) const {
  std::uint64_t word = 0;
  read_window(*this, x, y, 1, 1, {&word, 1});
  return word != 0;
}

std::vector<Cell> Pattern::cells() const {
  const std::optional<Box> box = bounding_box();
  if (!box) return {};
  if (population() > 1 << 28 || !to_cell_box(*box)) {
    throw Error("the pattern is too large or too far away to list its cells");
  }
  std::vector<Cell> found;
  found.reserve(population().get_ui());
  const Cell corner{box->x.get_si(), box->y.get_si()};
  StopCounter stops;
  for_each_run<Block>(*this, box->x, box->y, [&](Cell first, std::int64_t length, int) {
    stops.tick();
    for (std::int64_t i = 0; i < length; ++i) found.push_back(corner + first + Cell{i, 0});
  });
  return found;
}

Pattern Pattern::translated(const BigInt& dx, const BigInt& dy) const {
  Pattern moved = *this;
  moved.x_ += dx;
  moved.y_ += dy;
  return moved;
}

Pattern Pattern::cropped(const Box& box) const {
  if (layers_)
    return for_each_layer(*this, [&](const Pattern& layer) { return layer.cropped(box); });
  const Box frame = PatternAccess::frame(*this);
  if (contains(box, frame)) return *this;
  const Box kept = intersection(box, frame);
  if (is_empty(kept)) return {};
  // A soup's bounding box would take a look at all its cells.
  if (PatternAccess::soup(*this) == nullptr && contains(box, bounding_box().value_or(Box{}))) {
    return *this;
  }
  if (const CellSource* cells = PatternAccess::source(*this)) {
    return stored_part(*cells, to_cell_box(swarlife::translated(kept, -x_, -y_)).value(), x_, y_);
  }
  // A small box lies in 2x2 nodes of its own size, so only those are copied.
  const Tree& source = *PatternAccess::tree(*this).tree;
  const int level = std::max({block_level, bit_length(kept.width), bit_length(kept.height)});
  const bool is_small_part = level + 1 < source.level;
  const BigInt left = is_small_part ? BigInt((kept.x - x_) >> level << level) : 0;
  const BigInt top = is_small_part ? BigInt((kept.y - y_) >> level << level) : 0;
  Tree tree = is_small_part ? square_of(source, left, top, level + 1) : source;
  crop_tree(tree, swarlife::translated(kept, -x_ - left, -y_ - top));
  return tidy_pattern(std::move(tree), x_ + left, y_ + top);
}

Pattern Pattern::oriented(Orientation orientation) const {
  if (orientation == Orientation::identity) return *this;
  if (layers_) {
    return for_each_layer(*this, [&](const Pattern& layer) { return layer.oriented(orientation); });
  }
  const PlacedTree placed = PatternAccess::tree(*this);
  const Box frame = swarlife::oriented(placed.frame(), orientation);
  Tree tree = *placed.tree;
  orient_tree(tree, orientation);
  return PatternAccess::make(std::move(tree), frame.x, frame.y);
}

bool Pattern::operator==(const Pattern& other) const {
  if (has_live_states(*this) || has_live_states(other)) {
    return has_live_states(*this) == has_live_states(other) && same_states(other);
  }
  if (storage_ == other.storage_ && x_ == other.x_ && y_ == other.y_) return true;
  const PlacedTree mine = PatternAccess::tree(*this);
  const PlacedTree theirs = PatternAccess::tree(other);
  if (mine.x == theirs.x && mine.y == theirs.y && mine.tree->level == theirs.tree->level) {
    return same_cells(*mine.tree, *theirs.tree);
  }
  return bounding_box() == other.bounding_box() &&
         same_cells(*mine.tree, square_of(*theirs.tree, mine.x - theirs.x, mine.y - theirs.y,
                                          mine.tree->level));
}

}  // namespace swarlife
