#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace swarlife {

/// Joins squares that arrive row by row, left to right, into the squares above them, and holds two
/// rows at each height. `join(height, children)` gives the Id of a square at that height; 0 is
/// empty.
template <class Id>
class RowJoiner {
 public:
  /// `column` and `row` count squares of that height, and are not negative.
  template <class Join>
  void place(std::size_t height, std::int64_t column, std::int64_t row, Id id, const Join& join) {
    Pending& pending = pending_[height];
    if (row / 2 != pending.row) {
      join_pending(height, join);
      pending.row = row / 2;
    }
    pending.halves[row % 2].push_back({column, id});
  }

  struct Root {
    Id id;
    std::size_t height;
    std::int64_t column;
    std::int64_t row;
  };

  /// Joins until one square holds all, and has `least_height` or more. Something was placed.
  template <class Join>
  Root finish(std::size_t least_height, const Join& join) {
    for (std::size_t height = 0;; ++height) {
      std::size_t left = 0;
      for (const Pending& pending : pending_) left += pending.count();
      const Pending& pending = pending_[height];
      if (left == 1 && pending.count() == 1 && height >= least_height) {
        const int half = pending.halves[0].empty() ? 1 : 0;
        const Entry top = pending.halves[half].front();
        return {top.id, height, top.column, 2 * pending.row + half};
      }
      join_pending(height, join);
    }
  }

 private:
  struct Entry {
    std::int64_t column;
    Id id;
  };

  /// The upper and lower row of children that wait to become row `row` of the height above.
  struct Pending {
    std::int64_t row = 0;
    std::array<std::vector<Entry>, 2> halves;

    [[nodiscard]] std::size_t count() const { return halves[0].size() + halves[1].size(); }
  };

  template <class Join>
  void join_pending(std::size_t height, const Join& join) {
    auto& halves = pending_[height].halves;
    std::array<std::size_t, 2> next{};
    const auto parent_column = [&](std::size_t half) {
      return next[half] < halves[half].size() ? halves[half][next[half]].column / 2
                                              : std::numeric_limits<std::int64_t>::max();
    };
    while (next[0] < halves[0].size() || next[1] < halves[1].size()) {
      const std::int64_t column = std::min(parent_column(0), parent_column(1));
      std::array<Id, 4> children{};
      for (const std::size_t half : {0, 1}) {
        while (parent_column(half) == column) {
          const Entry& entry = halves[half][next[half]++];
          children[2 * half + entry.column % 2] = entry.id;
        }
      }
      place(height + 1, column, pending_[height].row, join(height + 1, children), join);
    }
    for (auto& half : halves) half.clear();
  }

  std::vector<Pending> pending_ = std::vector<Pending>(64);
};

}  // namespace swarlife
