#include "formats/runs.hpp"

#include <algorithm>
#include <utility>

#include "formats/input.hpp"
#include "pattern/access.hpp"
#include "pattern/reshape.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

constexpr std::int64_t no_column = std::numeric_limits<std::int64_t>::max();
constexpr int blocks_per_word = 64 / block_side;

/// A block and its share of the nodes above it, among neighbours.
constexpr std::uint64_t bytes_per_block = sizeof(Block) + sizeof(Quad) / 2;

/// What RowBuilder needs for each block of a band that waits for the next one.
constexpr std::uint64_t bytes_per_waiting_block = 48;

constexpr std::uint64_t words_between_checks = 1024;

class BandWalker {
 public:
  using Visit = std::function<void(std::int64_t, std::span<const BandBlock>)>;

  BandWalker(const Tree& tree, const Visit& visit)
      : tree_(tree), visit_(visit), squares_(tree.level + 1) {}

  void walk(std::int64_t x, std::int64_t y) {
    squares_[tree_.level] = {{x, tree_.root}};
    walk_strip(tree_.level, y);
  }

 private:
  struct Square {
    std::int64_t x;
    NodeId id;
  };

  /// squares_[level] is one row of nodes. Its upper halves are walked first, then its lower ones.
  void walk_strip(int level, std::int64_t top) {
    if (level == block_level) {
      blocks_.clear();
      for (const Square& leaf : squares_[level])
        blocks_.push_back({leaf.x, &tree_.leaves[leaf.id]});
      return visit_(top, blocks_);
    }
    const std::int64_t half = std::int64_t{1} << (level - 1);
    std::vector<Square>& halves = squares_[level - 1];
    for (const int lower : {0, 1}) {
      halves.clear();
      for (const Square& square : squares_[level]) {
        for (const int right : {0, 1}) {
          const NodeId child = tree_.nodes[square.id][2 * lower + right];
          if (child != 0) halves.push_back({square.x + right * half, child});
        }
      }
      if (!halves.empty()) walk_strip(level - 1, top + lower * half);
    }
  }

  const Tree& tree_;
  const Visit& visit_;
  std::vector<std::vector<Square>> squares_;
  std::vector<BandBlock> blocks_;
};

/// `offset` is that of the source's frame.
void for_each_band_of(const CellSource& source, Cell offset, const BandWalker::Visit& visit) {
  std::int64_t top = 0;
  std::vector<Block> cells;
  std::vector<BandBlock> blocks;
  const auto finish_band = [&] {
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].cells = &cells[i];
    if (!blocks.empty()) visit(offset.y + top, blocks);
    cells.clear();
    blocks.clear();
  };
  source.read_blocks(source.count().box, [&](Cell corner, const Block& block) {
    if (corner.y != top) finish_band();
    top = corner.y;
    cells.push_back(block);
    blocks.push_back({offset.x + corner.x, nullptr});
  });
  finish_band();
}

}  // namespace

RunBuilder::RunBuilder(const Input& input, std::uint64_t sharers)
    : input_(input), sharers_(sharers) {
  if (input.spools()) spool_.emplace();
}

void RunBuilder::keep_rows(std::int64_t first, std::int64_t end) {
  first_row_ = first;
  end_row_ = end;
}

void RunBuilder::add_word(std::int64_t column, std::int64_t y, std::uint64_t bits) {
  if (bits == 0 || y < first_row_ || y >= end_row_) return;
  if (y / block_side != band_) {
    finish_band();
    band_ = y / block_side;
  }
  std::vector<Word>& row = rows_[y % block_side];
  if (!row.empty() && row.back().column == column) {
    row.back().bits |= bits;
    return;
  }
  row.push_back({column, bits});
  if (++words_ % words_between_checks == 0) check_size();
}

void RunBuilder::add_run(std::int64_t x, std::int64_t y, std::int64_t length) {
  if (y < first_row_ || y >= end_row_) return;
  if (const auto blocks = static_cast<std::uint64_t>(length / block_side);
      blocks > words_between_checks) {
    check_size(blocks * (bytes_per_block + bytes_per_waiting_block));
  }
  for (const std::int64_t end = x + length; x < end; x = (x / 64 + 1) * 64) {
    add_word(x / 64, y, low_bits(end - x) << (x % 64));
  }
}

void RunBuilder::check_size(std::uint64_t bytes_to_come) const {
  if (spool_) input_.check_spooled_size(spool_->bytes() + bytes_to_come);
  std::uint64_t bytes = (spool_ ? 0 : tree_bytes_) + widest_band_ * bytes_per_waiting_block;
  for (const std::vector<Word>& row : rows_) bytes += row.capacity() * sizeof(Word);
  input_.check_pattern_size((bytes + bytes_to_come) * sharers_);
}

void RunBuilder::add_block(std::int64_t column, const Block& block) {
  if (spool_) return spool_->add(column, band_, block);
  blocks_.add(column, band_, block);
}

void RunBuilder::finish_band() {
  std::array<const Word*, block_side> next{};
  std::int64_t column = no_column;
  for (int y = 0; y < block_side; ++y) {
    rows_[y].push_back({no_column, 0});
    next[y] = rows_[y].data();
    column = std::min(column, next[y]->column);
  }
  for (std::uint64_t count = 1; column != no_column; ++count) {
    std::array<Block, blocks_per_word> blocks{};
    std::int64_t following = no_column;
    std::uint64_t used = 0;
    for (int y = 0; y < block_side; ++y) {
      const std::uint64_t bits = next[y]->column == column ? (next[y]++)->bits : 0;
      for (int i = 0; i < blocks_per_word; ++i) {
        blocks[i][y] = static_cast<std::uint16_t>(bits >> (i * block_side));
      }
      used |= bits;
      following = std::min(following, next[y]->column);
    }
    const std::uint64_t before = blocks_.bytes();
    for (int i = 0; used != 0; ++i, used >>= block_side) {
      if (static_cast<std::uint16_t>(used) != 0) add_block(column * blocks_per_word + i, blocks[i]);
    }
    // A block far from its neighbour has a chain of nodes to itself.
    const auto gap =
        static_cast<std::uint64_t>(following == no_column ? 0 : following - column - 1);
    tree_bytes_ += blocks_.bytes() - before + std::bit_width(gap) * sizeof(Quad);
    widest_band_ = std::max(widest_band_, count * blocks_per_word);
    if (count % words_between_checks == 0) check_size();
    column = following;
  }
  for (std::vector<Word>& row : rows_) row.clear();
}

Pattern RunBuilder::finish(const BigInt& x, const BigInt& y) && {
  finish_band();
  check_size();
  return spool_ ? std::move(*spool_).finish(x, y) : std::move(blocks_).finish(x, y);
}

void for_each_band(const Pattern& pattern, const Box& box, const BandWalker::Visit& visit) {
  constexpr int deepest = 60;
  if (const CellSource* source = PatternAccess::source(pattern)) {
    const Box frame = translated(PatternAccess::frame(pattern), -box.x, -box.y);
    return for_each_band_of(*source, {frame.x.get_si(), frame.y.get_si()}, visit);
  }
  const PlacedTree placed = PatternAccess::tree(pattern);
  if (placed.tree->root == 0) return;
  const BigInt x = placed.x - box.x;
  const BigInt y = placed.y - box.y;
  if (placed.tree->level <= deepest)
    return BandWalker(*placed.tree, visit).walk(x.get_si(), y.get_si());
  BandWalker(square_of(*placed.tree, -x, -y, deepest), visit).walk(0, 0);
}

}  // namespace swarlife
