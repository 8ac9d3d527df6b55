#include "analysis/cell_rows.hpp"

#include <algorithm>
#include <tuple>

#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Words = std::span<const CellRows::Word>;

template <typename Combine>
CellRows combined(Words a, Words b, Combine combine) {
  const auto first_row = [](Words words) {
    return words.empty() ? RowCursor::nowhere : words.front().y;
  };
  CellRows result;
  result.reserve(a.size() + b.size());
  while (!a.empty() || !b.empty()) {
    const std::int64_t y = std::min(first_row(a), first_row(b));
    RowCursor left(a, y);
    RowCursor right(b, y);
    for (std::int64_t x = -RowCursor::nowhere; !left.empty() || !right.empty(); x += 64) {
      x = std::max(x, std::min(left.start(), right.start()));
      result.append(y, x, combine(left.take(x, 64), right.take(x, 64)));
    }
  }
  return result;
}

}  // namespace

std::size_t CellRows::Hash::operator()(const CellRows& cells) const {
  std::uint64_t hash = 0;
  for (const Word& word : cells.words_) {
    const auto place =
        static_cast<std::uint64_t>(word.y) << 32 ^ static_cast<std::uint64_t>(word.x);
    hash = (std::rotl(hash, 23) + word.bits + place * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  }
  return mix_bits(hash);
}

CellRows::CellRows(std::span<const Cell> cells) {
  const auto by_rows = [](Cell a, Cell b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); };
  std::vector<Cell> sorted;
  if (!std::is_sorted(cells.begin(), cells.end(), by_rows)) {
    sorted.assign(cells.begin(), cells.end());
    std::sort(sorted.begin(), sorted.end(), by_rows);
    cells = sorted;
  }
  reserve(std::min<std::size_t>(cells.size(), 64));
  for (const Cell cell : cells) append(cell.y, cell.x, 1);
}

CellRows CellRows::from_words(std::vector<Word>& words) {
  std::sort(words.begin(), words.end(), Word::Earlier());
  return from_sorted_words(words);
}

CellRows CellRows::from_sorted_words(std::span<const Word> words) {
  CellRows result;
  result.reserve(words.size());
  Word window;  // The cells that a later word may still overlap.
  for (const Word& word : words) {
    const std::int64_t passed = word.y == window.y && window.bits != 0 ? word.x - window.x : 64;
    result.append(window.y, window.x, window.bits & low_bits(passed));
    window = {word.y, word.x, word.bits | (passed < 64 ? window.bits >> passed : 0)};
  }
  result.append(window.y, window.x, window.bits);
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

std::int64_t CellRows::population_of(std::span<const Word> words) {
  std::int64_t count = 0;
  for (const Word& word : words) count += bits_set_in(std::array{word.bits});
  return count;
}

bool CellRows::alive(Cell cell) const {
  const auto after = std::ranges::partition_point(words_, [&](const Word& word) {
    return std::tie(word.y, word.x) <= std::tie(cell.y, cell.x);
  });
  if (after == words_.begin()) return false;
  const Word& word = *(after - 1);
  return word.y == cell.y && cell.x - word.x < 64 && (word.bits >> (cell.x - word.x) & 1) != 0;
}

CellBox CellRows::box() const {
  if (words_.empty()) return {};
  std::int64_t first = words_.front().x;
  std::int64_t end = first;
  for (const Word& word : words_) {
    first = std::min(first, word.x);
    end = std::max(end, word.x + 64 - std::countl_zero(word.bits));
  }
  return {first, words_.front().y, end - first, words_.back().y + 1 - words_.front().y};
}

std::vector<Cell> CellRows::cells() const {
  std::vector<Cell> cells;
  cells.reserve(population());
  for_each([&](Cell cell) { cells.push_back(cell); });
  return cells;
}

CellRows CellRows::cropped(const CellBox& box) const {
  CellRows result;
  const auto first = std::ranges::lower_bound(words_, box.y, {}, &Word::y);
  for (auto word = first; word != words_.end() && word->y < end_y(box); ++word) {
    const std::uint64_t inside = low_bits(end_x(box) - word->x) & ~low_bits(box.x - word->x);
    result.append(word->y, word->x, word->bits & inside);
  }
  return result;
}

std::optional<Cell> CellRows::move_to(const CellRows& other) const {
  if (words_.size() != other.words_.size()) return std::nullopt;
  if (words_.empty()) return Cell{};
  const Cell move{other.words_[0].x - words_[0].x, other.words_[0].y - words_[0].y};
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const Word moved{words_[i].y + move.y, words_[i].x + move.x, words_[i].bits};
    if (moved != other.words_[i]) return std::nullopt;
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

}  // namespace swarlife::inline analysis
