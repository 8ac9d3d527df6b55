#pragma once

// Cells that a Pattern reads on demand, where a tree of them might not fit in memory: a soup, an
// engine's board while it is saved, a file that was too large to hold. Population, bounding box,
// hash, windows and the writers take them a band of blocks at a time; all else builds the tree.

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

using BlockVisit = std::function<void(Cell corner, const Block& block)>;

/// The cells that lie in `box`, of a block whose top-left cell is `corner`.
Block part_within(const CellBox& box, Cell corner, Block block);

struct CellCount {
  std::int64_t population = 0;
  CellBox box{};  ///< The smallest around the live cells.

  void add(const CellCount& other) {
    population += other.population;
    box = hull(box, other.box);
  }
  void add(Cell corner, const Block& block);
};

/// Its cells lie in a frame whose top-left cell is (0, 0). Threads may read it at once.
class CellSource {
 public:
  /// Without `known`, the first call of count() reads all cells.
  CellSource(std::int64_t width, std::int64_t height, std::optional<CellCount> known = {})
      : frame_{0, 0, width, height}, count_(known) {}
  virtual ~CellSource() = default;

  [[nodiscard]] const CellBox& frame() const { return frame_; }

  /// Visits the non-empty blocks that meet `window`, which lies in the frame, row by row and left
  /// to right. Their corners are multiples of 16.
  virtual void read_blocks(const CellBox& window, const BlockVisit& visit) const = 0;

  /// The count's box if there is a count already, and else the frame.
  [[nodiscard]] CellBox known_box() const;

  [[nodiscard]] CellCount count() const;
  [[nodiscard]] std::uint64_t hash() const;

  /// About how many non-empty blocks there are, and how many nodes a tree has above them.
  [[nodiscard]] virtual double blocks() const = 0;
  [[nodiscard]] virtual double nodes() const { return blocks() / 3; }

 private:
  CellBox frame_;
  mutable std::mutex mutex_;
  mutable std::optional<CellCount> count_;
};

/// A source that is a bitmap.
class RowSource : public CellSource {
 public:
  using CellSource::CellSource;

  /// Fills `words` with row y from column x on, lowest bit first. Here x is a multiple of 64, and
  /// the words start in the frame.
  virtual void read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const = 0;

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override;
};

/// Fills `words` with row y of a bitmap, lowest bit first, with no bit set beyond its width.
using RowReader = std::function<void(std::int64_t y, std::span<std::uint64_t> words)>;

/// A bitmap that lies in `frame`, as a pattern. Rows are read once, in order.
Pattern pattern_from_rows(const CellBox& frame, RowReader read_row);

/// The same without a copy, for a bitmap that has been counted.
Pattern view_of_rows(const CellBox& frame, const CellCount& count, RowReader read_row);

}  // namespace swarlife
