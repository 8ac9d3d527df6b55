#pragma once

#include <optional>

#include "engine/dense/board.hpp"
#include "mpi/cluster.hpp"
#include "swarlife/sources.hpp"

namespace swarlife::mpi {

/// Shares out the rows of a board as evenly as can be. With more ranks than rows, some get none.
class Partition {
 public:
  Partition(std::int64_t height, int ranks)
      : height_(height), holders_(std::min<std::int64_t>(ranks, height)) {}

  /// The ranks below this number hold rows.
  [[nodiscard]] int holders() const { return static_cast<int>(holders_); }

  [[nodiscard]] std::int64_t fewest_rows() const { return height_ / holders_; }

  /// Counted from the board's top row.
  [[nodiscard]] RowRange rows_of(int rank) const {
    return {first_row(rank), first_row(rank + 1) - first_row(rank)};
  }

  [[nodiscard]] int holder_of(std::int64_t y) const {
    return static_cast<int>(((y + 1) * holders_ - 1) / height_);
  }

 private:
  [[nodiscard]] std::int64_t first_row(std::int64_t rank) const {
    return std::min(rank, holders_) * height_ / holders_;
  }

  std::int64_t height_;
  std::int64_t holders_;
};

/// Throws Error, naming the grid, unless it is a finite plane or a plain torus.
void require_divisible(const Rule& rule);

/// One rank's rows of a board, joined to those of the ranks above and below.
class Slab final : private HaloLink {
 public:
  /// All ranks make theirs together. Throws SharedFailure.
  Slab(const Cluster& cluster, const EngineSettings& settings);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Partition& partition() const { return partition_; }
  [[nodiscard]] RowRange rows() const { return partition_.rows_of(cluster_.rank()); }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t bytes() const { return board_ ? board_->bytes() : 0; }

  // These touch this rank's rows alone.
  void load(const Pattern& pattern);
  void read_row(std::int64_t y, std::span<std::uint64_t> row) const { board_->read_row(y, row); }
  void write_row(std::int64_t y, std::span<const std::uint64_t> row) { board_->write_row(y, row); }

  // All ranks call these together, and get the answer for the whole board.
  void advance(std::int64_t generations, int parity);
  [[nodiscard]] CellCount count() const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  void start(std::span<const std::uint64_t> first_rows, std::span<const std::uint64_t> last_rows,
             std::span<std::uint64_t> above, std::span<std::uint64_t> below) override;
  void finish() override { cluster_.world().wait(); }

  [[nodiscard]] int agree_on_depth(const EngineSettings& settings) const;

  const Cluster& cluster_;
  Grid grid_;
  Partition partition_;
  int depth_;
  std::optional<Board> board_;
};

/// What a message between two ranks holds.
enum Tag { halo_going_up, halo_going_down, rows_for_leader };

}  // namespace swarlife::mpi
