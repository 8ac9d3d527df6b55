#include "formats/square_lines.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <new>

#include "formats/macrocell_lines.hpp"

namespace swarlife {
namespace {

/// Two tables of 24-byte buckets that are half full, and the old one while one doubles.
constexpr std::uint64_t bytes_per_known_square = 120;

}  // namespace

SquareLines::SquareLines(TextBuffer& out, std::uint64_t room)
    : out_(out),
      most_known_(std::bit_floor(std::max<std::uint64_t>(room / bytes_per_known_square, 1024))) {}

template <class Map>
SquareLines::Number SquareLines::look_up(Map& known, const typename Map::key_type& square) {
  if (count_ >= std::numeric_limits<NodeId>::max()) return count_ + 1;
  if (known.size() >= most_known_) known.clear();
  try {
    return known.try_emplace(square, static_cast<NodeId>(count_ + 1)).first->second;
  } catch (const std::bad_alloc&) {
    most_known_ = std::max<std::size_t>(known.size(), 1);
    return count_ + 1;
  }
}

SquareLines::Number SquareLines::add_leaf(std::uint64_t cells) {
  if (cells == 0) return 0;
  if (const Number number = look_up(leaves_, cells); number <= count_) return number;
  for (; cells != 0; cells >>= leaf_side) {
    for (std::uint64_t row = cells & 0xff; row != 0; row >>= 1) out_.put(".*"[row & 1]);
    out_.put('$');
  }
  out_.put('\n');
  return ++count_;
}

SquareLines::Number SquareLines::add_block(const Block& block) {
  std::array<Number, 4> children{};
  for (int i = 0; i < 4; ++i) {
    std::uint64_t cells = 0;
    for (int y = 0; y < leaf_side; ++y) {
      const std::uint64_t row = block[i / 2 * leaf_side + y] >> (i % 2 * leaf_side);
      cells |= (row & 0xff) << (leaf_side * y);
    }
    children[i] = add_leaf(cells);
  }
  return add_node(block_level, children);
}

SquareLines::Number SquareLines::add_states(const std::uint8_t* corner, int level) {
  std::array<Number, 4> children{};
  for (int i = 0; i < 4; ++i) {
    const std::uint8_t* quarter = corner + ((i / 2 * block_side + i % 2) << (level - 1));
    children[i] = level == 1 ? *quarter : add_states(quarter, level - 1);
  }
  if (children == decltype(children){}) return 0;
  if (level > 1) return add_node(level, children);
  const Number number =
      look_up(leaves_, children[0] | children[1] << 8 | children[2] << 16 | children[3] << 24);
  return number <= count_ ? number : put_node(level, children);
}

SquareLines::Number SquareLines::add_node(int level, const std::array<Number, 4>& children) {
  Quad quad{};
  std::ranges::copy(children, quad.begin());
  const Number number = look_up(quads_, quad);
  return number <= count_ ? number : put_node(level, children);
}

SquareLines::Number SquareLines::put_node(int level, const std::array<Number, 4>& children) {
  out_.put_number(level);
  for (const Number child : children) {
    out_.put(' ');
    out_.put_number(child);
  }
  out_.put('\n');
  return ++count_;
}

}  // namespace swarlife
