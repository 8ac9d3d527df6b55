#include "analysis/cell_rows.hpp"

#include <algorithm>
#include <climits>
#include <tuple>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "pattern/layers.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Words = std::span<const CellRows::Word>;

/// Removes the words of the first state from `words`, and returns them.
Words take_state(Words& words) {
  if (words.empty() || words.front().state == words.back().state) return std::exchange(words, {});
  const Words first(words.begin(),
                    std::ranges::upper_bound(words, words[0].state, {}, &CellRows::Word::state));
  words = words.subspan(first.size());
  return first;
}

template <typename Combine>
void append_combined(Words a, Words b, int state, CellRows& result, Combine combine) {
  const auto first_row = [](Words words) {
    return words.empty() ? RowCursor::nowhere : words.front().y;
  };
  while (!a.empty() || !b.empty()) {
    const std::int64_t y = std::min(first_row(a), first_row(b));
    RowCursor left(a, y);
    RowCursor right(b, y);
    for (std::int64_t x = -RowCursor::nowhere; !left.empty() || !right.empty(); x += 64) {
      x = std::max(x, std::min(left.start(), right.start()));
      result.append(y, x, combine(left.take(x, 64), right.take(x, 64)), state);
    }
  }
}

template <typename Combine>
CellRows combined(Words a, Words b, Combine combine) {
  const auto first_state = [](Words words) { return words.empty() ? INT_MAX : words[0].state; };
  CellRows result;
  result.reserve(a.size() + b.size());
  while (!a.empty() || !b.empty()) {
    const int state = std::min(first_state(a), first_state(b));
    const auto take = [&](Words& words) {
      return first_state(words) == state ? take_state(words) : Words();
    };
    append_combined(take(a), take(b), state, result, combine);
  }
  return result;
}

}  // namespace

std::size_t CellRows::Hash::operator()(const CellRows& cells) const {
  std::uint64_t hash = 0;
  for (const Word& word : cells.words_) {
    const auto place = static_cast<std::uint64_t>(word.y) << 32 ^
                       static_cast<std::uint64_t>(word.x) ^
                       static_cast<std::uint64_t>(word.state) << 24;
    hash = (std::rotl(hash, 23) + word.bits + place * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  }
  return mix_bits(hash);
}

CellRows CellRows::from_states(std::span<const CellState> cells) {
  std::vector<Word> words;
  words.reserve(cells.size());
  for (const auto& [x, y, state] : cells) words.push_back({y, x, 1, state});
  return from_words(words);
}

CellRows CellRows::from_words(std::vector<Word>& words) {
  std::sort(words.begin(), words.end(), Word::Earlier());
  CellRows result;
  result.reserve(words.size());
  Word window;  // The cells that a later word may still overlap.
  for (const Word& word : words) {
    const bool goes_on = word.y == window.y && word.state == window.state && window.bits != 0;
    const std::int64_t passed = goes_on ? word.x - window.x : 64;
    result.append(window.y, window.x, window.bits & low_bits(passed), window.state);
    window = {word.y, word.x, word.bits | (passed < 64 ? window.bits >> passed : 0), word.state};
  }
  result.append(window.y, window.x, window.bits, window.state);
  return result;
}

void CellRows::move(Cell by) {
  for (Word& word : words_) {
    word.x += by.x;
    word.y += by.y;
  }
}

CellRows CellRows::moved(Cell by) const {
  CellRows result = *this;
  result.move(by);
  return result;
}

std::int64_t CellRows::population() const {
  std::int64_t count = 0;
  for (const Word& word : words_) count += bits_set_in(std::array{word.bits});
  return count;
}

bool CellRows::has(Cell cell, int state) const {
  const auto after = std::ranges::partition_point(words_, [&](const Word& word) {
    return std::tie(word.state, word.y, word.x) <= std::tie(state, cell.y, cell.x);
  });
  if (after == words_.begin()) return false;
  const Word& word = *(after - 1);
  return word.state == state && word.y == cell.y && cell.x - word.x < 64 &&
         (word.bits >> (cell.x - word.x) & 1) != 0;
}

CellBox CellRows::box() const {
  if (words_.empty()) return {};
  Cell first{words_[0].x, words_[0].y};
  Cell end = first;
  for (const Word& word : words_) {
    first = {std::min(first.x, word.x), std::min(first.y, word.y)};
    end = {std::max(end.x, end_x(word.box())), std::max(end.y, word.y + 1)};
  }
  return {first.x, first.y, end.x - first.x, end.y - first.y};
}

std::vector<CellState> CellRows::cell_states() const {
  std::vector<CellState> cells;
  cells.reserve(population());
  for (const Word& word : words_) {
    for (std::uint64_t bits = word.bits; bits != 0; bits &= bits - 1) {
      cells.push_back({word.x + std::countr_zero(bits), word.y, word.state});
    }
  }
  if (has_more_states()) {
    std::ranges::sort(cells, {}, [](const CellState& cell) { return std::pair(cell.y, cell.x); });
  }
  return cells;
}

Pattern CellRows::pattern() const {
  if (has_more_states()) return Pattern::from_cell_states(cell_states());
  Canvas canvas;
  for (const Word& word : words_) canvas.set_bits(word.x, word.y, word.bits);
  return canvas.finish();
}

CellRows CellRows::cropped(const CellBox& box) const {
  CellRows result;
  for (Words rest = words_; !rest.empty();) {
    const Words own = take_state(rest);
    for (auto word = std::ranges::lower_bound(own, box.y, {}, &Word::y);
         word != own.end() && word->y < end_y(box); ++word) {
      const std::uint64_t inside = low_bits(end_x(box) - word->x) & ~low_bits(box.x - word->x);
      result.append(word->y, word->x, word->bits & inside, word->state);
    }
  }
  return result;
}

CellRows CellRows::occupied(int margin) const {
  CellRows all = *this;
  if (has_more_states()) {
    for (Word& word : all.words_) word.state = 1;
    all = from_words(all.words_);
  }
  if (margin == 0) return all;
  // Each round doubles the length of the lines that the cells have become, down and then across.
  for (const Cell way : {Cell{0, 1}, Cell{1, 0}}) {
    for (int length = 1, step = 0; length <= 2 * margin; length += step) {
      step = std::min(length, 2 * margin + 1 - length);
      all = all | all.moved(step * way);
    }
  }
  all.move({-margin, -margin});
  return all;
}

CellRows CellRows::in_first_state() const {
  CellRows result;
  result.words_.assign(words_.begin(), std::ranges::upper_bound(words_, 1, {}, &Word::state));
  return result;
}

CellRows CellRows::without_later_states_of(const CellRows& other) const {
  CellRows left = *this;
  CellRows next;
  next.reserve(words_.size());
  for (Words rest = other.words_; !rest.empty() && !left.empty();) {
    const Words own = take_state(rest);
    if (own[0].state == 1) continue;
    next.clear();
    append_combined(left.words_, own, 1, next,
                    [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
    std::swap(left, next);
  }
  return left;
}

CellRows CellRows::within(const CellRows& area) const {
  CellRows result;
  for (Words rest = words_; !rest.empty();) {
    const Words own = take_state(rest);
    append_combined(own, area.words_, own[0].state, result, std::bit_and<std::uint64_t>());
  }
  return result;
}

std::optional<Cell> CellRows::move_to(const CellRows& other) const {
  if (words_.size() != other.words_.size()) return std::nullopt;
  if (words_.empty()) return Cell{};
  const Cell move{other.words_[0].x - words_[0].x, other.words_[0].y - words_[0].y};
  for (std::size_t i = 0; i < words_.size(); ++i) {
    if (words_[i].moved(move) != other.words_[i]) return std::nullopt;
  }
  return move;
}

CellRows operator|(const CellRows& a, const CellRows& b) {
  return combined(a.words_, b.words_, [](std::uint64_t x, std::uint64_t y) { return x | y; });
}

CellRows operator&(const CellRows& a, const CellRows& b) {
  return combined(a.words_, b.words_, [](std::uint64_t x, std::uint64_t y) { return x & y; });
}

CellRows operator-(const CellRows& a, const CellRows& b) {
  return combined(a.words_, b.words_, [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
}

CellRows operator^(const CellRows& a, const CellRows& b) {
  return combined(a.words_, b.words_, [](std::uint64_t x, std::uint64_t y) { return x ^ y; });
}

CellRows rows_of(const Pattern& pattern) {
  if (has_live_states(pattern)) return CellRows::from_states(pattern.cell_states());
  std::vector<CellRows::Word> words;
  words.reserve(2 * block_side);
  for_each_block(pattern, 0, 0, [&](Cell corner, const Block& block) {
    for (int y = 0; y < block_side; ++y) {
      if (block[y] != 0) words.push_back({corner.y + y, corner.x, block[y]});
    }
  });
  return CellRows::from_words(words);
}

}  // namespace swarlife::inline analysis
