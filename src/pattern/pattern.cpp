#include "swarlife/pattern.hpp"

#include <algorithm>
#include <bit>
#include <variant>

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/cell_hash.hpp"
#include "pattern/measure.hpp"
#include "pattern/reshape.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

struct Pattern::Storage {
  std::variant<Tree, Soup> cells;
};

Pattern PatternAccess::make(Tree tree, const BigInt& x, const BigInt& y) {
  Pattern pattern;
  if (tree.root == 0) return pattern;
  pattern.storage_ = std::make_shared<const Pattern::Storage>(Pattern::Storage{std::move(tree)});
  return pattern.translated(x, y);
}

PlacedTree PatternAccess::tree(const Pattern& pattern) {
  if (const Soup* cells = soup(pattern)) {
    return tree(pattern_from_rows(pattern.x_, pattern.y_, cells->width(), cells->height(),
                                  [&](std::int64_t y, auto row) { cells->read_row(0, y, row); }));
  }
  return {{pattern.storage_, &std::get<Tree>(pattern.storage_->cells)}, pattern.x_, pattern.y_};
}

const Soup* PatternAccess::soup(const Pattern& pattern) {
  return std::get_if<Soup>(&pattern.storage_->cells);
}

Box PatternAccess::frame(const Pattern& pattern) {
  if (const Soup* cells = soup(pattern)) {
    return {pattern.x_, pattern.y_, cells->width(), cells->height()};
  }
  const BigInt side = power_of_two(tree(pattern).tree->level);
  return {pattern.x_, pattern.y_, side, side};
}

Pattern::Pattern() : storage_(std::make_shared<const Storage>()) {}

Pattern Pattern::from_cells(std::span<const Cell> cells) {
  Canvas canvas;
  for (const Cell cell : cells) canvas.set(cell);
  return canvas.finish();
}

Pattern Pattern::soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed) {
  Pattern pattern;
  pattern.storage_ = std::make_shared<const Storage>(Storage{Soup(width, height, density, seed)});
  return density == 0 ? Pattern() : pattern;
}

bool Pattern::empty() const {
  const Soup* cells = PatternAccess::soup(*this);
  if (cells == nullptr) return PatternAccess::tree(*this).tree->root == 0;
  for (std::int64_t y = 0; y < cells->height(); ++y) {
    for (std::int64_t x = 0; x < cells->width(); x += 64) {
      std::uint64_t word = 0;
      cells->read_row(x, y, {&word, 1});
      if (word != 0) return false;
    }
  }
  return true;
}

BigInt Pattern::population() const { return population_of(*PatternAccess::tree(*this).tree); }

std::optional<Box> Pattern::bounding_box() const {
  const PlacedTree placed = PatternAccess::tree(*this);
  std::optional<Box> box = bounding_box_of(*placed.tree);
  if (box) {
    box->x += placed.x;
    box->y += placed.y;
  }
  return box;
}

std::uint64_t Pattern::hash() const {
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
  if (population() > 1 << 28 || !is_small(box->x) || !is_small(box->y) ||
      !is_small(box->x + box->width) || !is_small(box->y + box->height)) {
    throw Error("the pattern is too large or too far away to list its cells");
  }
  std::vector<Cell> found;
  for_each_block(*this, 0, 0, [&](Cell corner, const Block& block) {
    for (int y = 0; y < block_side; ++y) {
      for (unsigned bits = block[y]; bits != 0; bits &= bits - 1) {
        found.push_back({corner.x + std::countr_zero(bits), corner.y + y});
      }
    }
  });
  std::sort(found.begin(), found.end(),
            [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
  return found;
}

Pattern Pattern::translated(const BigInt& dx, const BigInt& dy) const {
  Pattern moved = *this;
  moved.x_ += dx;
  moved.y_ += dy;
  return moved;
}

Pattern Pattern::cropped(const Box& box) const {
  const auto encloses = [&](const Box& inner) {
    return box.x <= inner.x && inner.x + inner.width <= box.x + box.width && box.y <= inner.y &&
           inner.y + inner.height <= box.y + box.height;
  };
  const Box frame = PatternAccess::frame(*this);
  if (encloses(frame)) return *this;
  if (PatternAccess::soup(*this) != nullptr) {
    const BigInt x = std::max(box.x, frame.x);
    const BigInt y = std::max(box.y, frame.y);
    const BigInt width = std::min<BigInt>(box.x + box.width, frame.x + frame.width) - x;
    const BigInt height = std::min<BigInt>(box.y + box.height, frame.y + frame.height) - y;
    if (width <= 0 || height <= 0) return {};
    return pattern_from_rows(x, y, width.get_si(), height.get_si(), [&](std::int64_t at, auto row) {
      read_window(*this, x, y + at, width.get_si(), 1, row);
    });
  }
  if (const std::optional<Box> used = bounding_box(); !used || encloses(*used)) return *this;
  const Box inside{box.x - x_, box.y - y_, box.width, box.height};
  return PatternAccess::make(cropped_tree(*PatternAccess::tree(*this).tree, inside), x_, y_);
}

bool Pattern::operator==(const Pattern& other) const {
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
