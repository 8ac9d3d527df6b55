#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/dense/row_layout.hpp"
#include "engine/dense/strip.hpp"
#include "engine/engine.hpp"
#include "os/team.hpp"

namespace swarlife {

/// Brings the rows that lie just beyond a part of a board from whoever holds them. Rows go from
/// top to bottom, in a form that depends only on the board's width.
class HaloLink {
 public:
  HaloLink() = default;
  HaloLink(const HaloLink&) = delete;
  HaloLink& operator=(const HaloLink&) = delete;
  virtual ~HaloLink() = default;

  /// Starts to send the part's first rows up and its last rows down, and to receive the last rows
  /// of the part above and the first of the part below. Past a dead edge nothing need arrive.
  virtual void start(std::span<const std::uint64_t> first_rows,
                     std::span<const std::uint64_t> last_rows, std::span<std::uint64_t> above,
                     std::span<std::uint64_t> below) = 0;

  /// Waits until all four are done.
  virtual void finish() = 0;
};

/// Some or all rows of a plane or a torus, whose top-left cell is (0, 0).
struct BoardPart {
  std::int64_t width = 1;
  std::int64_t height = 1;
  bool wraps = false;
  std::int64_t first_row = 0;
  std::int64_t rows = height;
  /// Generations between exchanges of halos; 0 lets the board choose. Linked parts must agree on
  /// it, and each must have at least that many rows.
  int depth = 0;
  HaloLink* link = nullptr;  ///< Needed unless the part is the whole. Used on the caller's thread.
};

/// One bit a cell, stepped by the kernel on as many threads as pay.
class Board {
 public:
  struct CellAddress {
    std::size_t strip;
    Strip::Line line;
    RowLayout::Place place;
  };

  /// Throws MemoryError, before it allocates, if the part does not fit the budget.
  Board(const BoardPart& part, const EngineSettings& settings);

  /// The depth that suits the caches, and the meetings of threads.
  static int best_depth(std::int64_t width, std::int64_t rows, int lanes, unsigned threads);

  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Takes the part's rows from a pattern in which the board's top-left cell is `corner`.
  void load(const Pattern& pattern, Cell corner);

  /// `parity` is that of the generation that the board holds.
  void advance(std::int64_t generations, int parity);

  /// Fills words_for(width) words with one of the part's rows, lowest bit first.
  void read_row(std::int64_t y, std::span<std::uint64_t> plain) const;
  void write_row(std::int64_t y, std::span<const std::uint64_t> plain);

  /// Of the part's cells. The board's top-left cell is (0, 0) for the one, `corner` for the other.
  [[nodiscard]] CellCount count() const;
  [[nodiscard]] std::uint64_t hash(Cell corner) const;

  [[nodiscard]] CellAddress address_of(Cell cell) const;
  [[nodiscard]] bool alive(const CellAddress& cell) const {
    return (word_of(cell) >> cell.place.bit & 1) != 0;
  }
  void set(const CellAddress& cell, bool alive) {
    std::uint64_t& word = word_of(cell);
    word = (word & ~(std::uint64_t{1} << cell.place.bit)) | std::uint64_t{alive} << cell.place.bit;
  }

 private:
  /// Where one row of a halo comes from.
  struct HaloRow {
    enum class Source : std::uint8_t { nowhere, own_strip, other_strip, link };

    Strip::Line to;
    int distance;  // From the band: 1 is next to it.
    Source source;
    std::size_t strip;
    // In another strip, `row` is a place in its ends. For the link, it is negative above the part
    // and from 0 below it.
    Strip::Line from;
  };

  struct Halo {
    std::vector<HaloRow> rows;  // Those that the strip does not copy for itself, nearest first.
    bool needs_link = false;
    /// Copies of the strip's first and last `depth_` rows, for other strips. A row in place is
    /// spread over several times as many cache lines. One copy is read while the other is written.
    std::array<std::vector<std::uint64_t>, 2> ends;
  };

  [[nodiscard]] std::uint64_t& word_of(const CellAddress& cell) const {
    return strips_[cell.strip].words(cell.line)[cell.place.word * kernel_.lanes()];
  }
  [[nodiscard]] std::size_t strip_at(std::int64_t y) const;
  [[nodiscard]] std::vector<std::int64_t> strip_heights() const;
  [[nodiscard]] Halo plan_halo(const Strip& strip) const;
  /// Within a job of the team: does `work` on every strip, and waits for the others. A thread
  /// starts with a strip of its own, which is in its cache, and then takes any that is left.
  template <class Work>
  void share_strips(unsigned member, const Work& work) const {
    for (std::size_t strip = member; strip < strips_.size();) {
      work(strip);
      if (strips_.size() == threads_) break;
      strip = threads_ + strips_taken_.fetch_add(1, std::memory_order_relaxed);
    }
    team_.meet(member, [&] { strips_taken_.store(0, std::memory_order_relaxed); });
  }

  void copy_ends(std::size_t strip, int copy);
  void fill_halo(std::size_t strip, int generations, int copy, bool from_link);
  void advance_linked(int generations, int parity);

  BoardPart part_;
  Kernel kernel_;
  RowLayout layout_;
  unsigned threads_ = 1;
  int depth_ = 1;
  std::uint64_t bytes_ = 0;
  std::vector<Strip> strips_;
  std::vector<Halo> halos_;
  std::array<std::vector<std::uint64_t>, 2> sent_;      // The first rows, and the last.
  std::array<std::vector<std::uint64_t>, 2> received_;  // From above, and from below.
  mutable Team team_;
  mutable std::atomic<std::size_t> strips_taken_{0};
};

}  // namespace swarlife
