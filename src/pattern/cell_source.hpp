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
#include "swarlife/geometry.hpp"

namespace swarlife {

using BlockVisit = std::function<void(Cell corner, const Block& block)>;

/// The cells that lie in `box`, of a block whose top-left cell is `corner`.
Block part_within(const CellBox& box, Cell corner, Block block);

struct CellCount {
  std::int64_t population = 0;
  CellBox box{};  ///< The smallest around the live cells.

  void add(Cell corner, const Block& block);
};

/// Its cells lie in a frame whose top-left cell is (0, 0). Threads may read it at once.
template <class Cells>
class BlockSource {
 public:
  BlockSource(std::int64_t width, std::int64_t height) : frame_{0, 0, width, height} {}
  BlockSource(const BlockSource&) = delete;
  BlockSource& operator=(const BlockSource&) = delete;
  virtual ~BlockSource() = default;

  [[nodiscard]] const CellBox& frame() const { return frame_; }

  /// Visits the non-empty blocks that meet `window`, which lies in the frame, row by row and left
  /// to right. Their corners are multiples of 16.
  virtual void read_blocks(const CellBox& window,
                           const std::function<void(Cell, const Cells&)>& visit) const = 0;

 private:
  CellBox frame_;
};

/// Live cells, with what a Pattern must know of them.
class CellSource : public BlockSource<Block> {
 public:
  /// Without `known`, the first call of count() reads all cells.
  CellSource(std::int64_t width, std::int64_t height, std::optional<CellCount> known = {})
      : BlockSource(width, height), count_(known) {}

  [[nodiscard]] CellCount count() const;
  [[nodiscard]] std::uint64_t hash() const;

  /// About how many non-empty blocks there are, and how many nodes a tree has above them.
  [[nodiscard]] virtual double blocks() const = 0;
  [[nodiscard]] virtual double nodes() const { return blocks() / 3; }

 private:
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

/// A bitmap that `read` gives a whole row at a time, as for pattern_from_rows().
class BoardSource final : public RowSource {
 public:
  using Read = std::function<void(std::int64_t y, std::span<std::uint64_t> words)>;

  BoardSource(std::int64_t width, std::int64_t height, const CellCount& count, Read read)
      : RowSource(width, height, count), read_(std::move(read)) {}

  void read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const override;
  [[nodiscard]] double blocks() const override;

 private:
  Read read_;
};

/// The count of cells with this population and bounding box, in a frame that starts at (x, y).
CellCount count_in_frame(const BigInt& population, const std::optional<Box>& box, const BigInt& x,
                         const BigInt& y);

}  // namespace swarlife
