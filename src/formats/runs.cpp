#include "formats/runs.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/input.hpp"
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

}  // namespace

RunBuilder::RunBuilder(const Input& input, std::uint64_t sharers)
    : input_(input), sharers_(sharers) {
  if (input.spools()) spool_.emplace();
}

void RunBuilder::add_word(std::int64_t column, std::int64_t y, std::uint64_t bits) {
  if (bits == 0) return;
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
  if (spool_) return spool_->add({column * block_side, band_ * block_side}, block);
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

}  // namespace swarlife
