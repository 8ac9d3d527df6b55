#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/runs.hpp"
#include "formats/square_lines.hpp"
#include "formats/state_squares.hpp"
#include "formats/writing.hpp"
#include "pattern/access.hpp"
#include "pattern/regridder.hpp"
#include "pattern/reshape.hpp"
#include "pattern/row_joiner.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Writes the squares of a tree, children first.
class TreeWriter {
 public:
  TreeWriter(SquareLines& lines, const Tree& tree)
      : lines_(lines),
        tree_(tree),
        block_numbers_(tree.leaves.size()),
        node_numbers_(tree.nodes.size()) {}

  SquareLines::Number write(NodeId id, int level) {
    SquareLines::Number& number = (level == block_level ? block_numbers_ : node_numbers_)[id];
    if (id == 0 || number != 0) return number;
    if (level == block_level) return number = lines_.add_block(tree_.leaves[id]);
    std::array<SquareLines::Number, 4> children{};
    for (int i = 0; i < 4; ++i) children[i] = write(tree_.nodes[id][i], level - 1);
    return number = lines_.add_node(level, children);
  }

 private:
  SquareLines& lines_;
  const Tree& tree_;
  std::vector<SquareLines::Number> block_numbers_;
  std::vector<SquareLines::Number> node_numbers_;
};

/// The lowest root that covers the box. One of level L spans -2^(L-1) <= x, y - 1 < 2^(L-1).
int level_around_origin(const Box& box) {
  const BigInt reach =
      std::max({BigInt(-box.x), end_x(box), BigInt(1 - box.y), BigInt(end_y(box) - 1)});
  return std::max(block_level, bit_length(reach - 1) + 1);
}

/// Writes a row of squares at a time, from the top down, and holds a few rows.
void write_squares_by_rows(SquareLines& lines, const Pattern& pattern, const Box& box, int level) {
  RowJoiner<SquareLines::Number> joiner;
  const auto join = [&](std::size_t height, const auto& children) {
    return lines.add_node(block_level + static_cast<int>(height), children);
  };
  Regridder regridder([&](Cell corner, const Block& block) {
    joiner.place(0, corner.x / block_side, corner.y / block_side, lines.add_block(block), join);
  });
  const std::int64_t half = std::int64_t{1} << (level - 1);
  const Cell offset{box.x.get_si() + half, box.y.get_si() + half - 1};
  for_each_band(pattern, box, [&](std::int64_t top, std::span<const BandBlock> blocks) {
    for (const BandBlock& block : blocks) {
      regridder.add({offset.x + block.x, offset.y + top}, *block.cells);
    }
  });
  regridder.finish();
  joiner.finish(level - block_level, join);
}

/// Going by rows takes next to no memory, but it visits a shared subtree each time that it occurs.
bool can_go_by_rows(const Pattern& pattern, int level) {
  constexpr int highest_level = 58;
  constexpr double most_blocks_per_stored_byte = 0.5;
  return level <= highest_level &&
         expanded_blocks(pattern) <= most_blocks_per_stored_byte * storage_bytes(pattern);
}

/// For a root too far away to be centred on the origin.
void put_offset(TextBuffer& out, const BigInt& x, const BigInt& y, int level,
                const WarningHandler& warn) {
  const BigInt half = power_of_two(level - 1);
  out.put(
      fmt::format("#OFFSET {} {}\n", BigInt(x + half).get_str(), BigInt(y + half - 1).get_str()));
  warn(fmt::format(
      "the pattern lies over 2^{} cells from the origin; only swarlife will open it there",
      max_tree_level - 1));
}

void write_squares_of_states(TextBuffer& out, const Pattern& pattern, int level,
                             const WarningHandler& warn) {
  if (level <= max_tree_level) {
    const BigInt half = power_of_two(level - 1);
    return put_state_squares(out, state_tree_of(pattern, -half, 1 - half, level));
  }
  const StateTree tree = state_tree_of(pattern);
  put_offset(out, tree.x, tree.y, tree.level, warn);
  put_state_squares(out, tree);
}

}  // namespace

void put_macrocell_heading(TextBuffer& out, const Document& document) {
  out.put("[M2] (swarlife)\n#R " + document.rule.text() + '\n');
  if (document.generation != 0) out.put("#G " + document.generation.get_str() + '\n');
  put_comments(out, "#C", document.comments);
  for (const std::string_view line : rule_file_lines(document.rule)) {
    out.put(fmt::format("{}{}\n", rule_file_mark, line));
  }
}

void write_macrocell(TextBuffer& out, const Document& document, const Box& box,
                     const WarningHandler& warn, std::uint64_t room) {
  // The tree, its copy around the origin with what makes that, and a number for every square.
  constexpr double bytes_per_tree_byte = 8;
  put_macrocell_heading(out, document);
  if (document.rule.alternates()) {
    warn("Golly cannot open a macrocell under a rule with B0 but not S8; an .rle file it can");
  }
  if (is_empty(box)) return;
  const Pattern& pattern = document.pattern;
  const int level = level_around_origin(box);
  if (document.rule.states() > 2 || document.rule.family() == Rule::Family::table) {
    return write_squares_of_states(out, pattern, level, warn);
  }
  SquareLines lines(out, room / 2);
  if (level > max_tree_level) {
    const PlacedTree placed = PatternAccess::tree(pattern);
    put_offset(out, placed.x, placed.y, placed.tree->level, warn);
    TreeWriter(lines, *placed.tree).write(placed.tree->root, placed.tree->level);
    return;
  }
  const bool is_tight =
      2 * bytes_per_tree_byte * storage_bytes(pattern) > static_cast<double>(room);
  if (is_tight && can_go_by_rows(pattern, level)) {
    return write_squares_by_rows(lines, pattern, box, level);
  }
  Tree centred;
  try {
    const PlacedTree placed = PatternAccess::tree(pattern);
    const BigInt half = power_of_two(level - 1);
    centred = square_of(*placed.tree, -half - placed.x, 1 - half - placed.y, level);
  } catch (const std::bad_alloc&) {
    if (!can_go_by_rows(pattern, level)) throw;
    return write_squares_by_rows(lines, pattern, box, level);
  }
  TreeWriter(lines, centred).write(centred.root, level);
}

}  // namespace swarlife
