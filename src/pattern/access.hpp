#pragma once

// How the rest of the library gets blocks of cells into and out of a Pattern.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "pattern/soup.hpp"
#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/placement.hpp"
#include "swarlife/rule.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {

/// A tree whose top-left cell is (x, y).
struct PlacedTree {
  std::shared_ptr<const Tree> tree;
  BigInt x;
  BigInt y;

  [[nodiscard]] Box frame() const;
};

struct PatternAccess {
  static Pattern make(Tree tree, const BigInt& x, const BigInt& y);
  /// The source's frame starts at (x, y).
  static Pattern make(std::unique_ptr<const CellSource> source, const BigInt& x, const BigInt& y);
  /// A source is read in full here; check storage_bytes() first.
  static PlacedTree tree(const Pattern& pattern);
  /// Null if the pattern is stored as a tree.
  static const CellSource* source(const Pattern& pattern);
  /// Null unless the pattern is a soup that is made on demand.
  static const Soup* soup(const Pattern& pattern);
  static bool share_storage(const Pattern& a, const Pattern& b) { return a.storage_ == b.storage_; }
  /// A box that holds all live cells, found without looking at them.
  static Box frame(const Pattern& pattern);
};

/// The non-empty blocks that the pattern has once its shared subtrees are expanded.
double expanded_blocks(const Pattern& pattern);

/// Whether going through all its blocks in reading order takes about as long as a copy would.
bool is_readable_by_rows(const Pattern& pattern);

/// At most how many tiles of this size hold or touch the pattern's live cells.
double most_tiles_for(const Pattern& pattern, std::int64_t width, std::int64_t height);

/// The box, grown to the left and upwards so that it starts a multiple of 2^level from (x, y).
Box on_block_grid(const Box& box, const BigInt& x, const BigInt& y, int level = block_level);

/// Visits the non-empty blocks, with their offsets from (x, y): those of a tree in Z order, those
/// of a source row by row. The offsets of all live cells must fit in 61 bits.
void for_each_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                    const std::function<void(Cell, const Block&)>& visit);

constexpr std::int64_t words_for(std::int64_t width) { return (width + 63) / 64; }

/// Overwrites `rows` with the window at (x, y): `height` rows of words_for(width) words, lowest
/// bit first. Takes time in proportion to the window.
void read_window(const Pattern& pattern, const BigInt& x, const BigInt& y, std::int64_t width,
                 std::int64_t height, std::span<std::uint64_t> rows);

}  // namespace swarlife
