#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/spool.hpp"
#include "pattern/builder.hpp"

namespace swarlife {

class Input;

/// Builds a pattern from cells that arrive row by row, left to right, from (0, 0) on.
/// It holds 16 rows as words, so its time does not depend on the empty space between cells.
class RunBuilder {
 public:
  /// Growth is checked against the budget of `input`, which `sharers` builders split evenly.
  explicit RunBuilder(const Input& input, std::uint64_t sharers = 1);

  /// Sets the cells (64 * column + i, y) for each bit i.
  void add_word(std::int64_t column, std::int64_t y, std::uint64_t bits);

  void add_run(std::int64_t x, std::int64_t y, std::int64_t length);

  /// Cell (0, 0) lands on (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  struct Word {
    std::int64_t column;
    std::uint64_t bits;
  };

  void add_block(std::int64_t column, const Block& block);
  void finish_band();
  void check_size(std::uint64_t bytes_to_come = 0) const;

  const Input& input_;
  std::uint64_t sharers_;
  RowBuilder blocks_;
  std::optional<Spool<Block>> spool_;  ///< Takes its place if the input spools.
  std::array<std::vector<Word>, block_side> rows_;
  std::int64_t band_ = 0;
  std::uint64_t words_ = 0;
  /// What the tree will take for the blocks so far, once the nodes above them exist.
  std::uint64_t tree_bytes_ = 0;
  std::uint64_t widest_band_ = 0;
};

}  // namespace swarlife
