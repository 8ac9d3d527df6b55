#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/square_lines.hpp"
#include "formats/writing.hpp"
#include "pattern/access.hpp"
#include "pattern/fold.hpp"
#include "pattern/layers.hpp"
#include "pattern/reading_order.hpp"
#include "pattern/reshape.hpp"
#include "pattern/row_joiner.hpp"
#include "pattern/state_source.hpp"
#include "rule/ranges/range_rule.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// The lowest root that covers the box. One of level L spans -2^(L-1) <= x, y - 1 < 2^(L-1).
int level_around_origin(const Box& box) {
  const BigInt reach =
      std::max({BigInt(-box.x), end_x(box), BigInt(1 - box.y), BigInt(end_y(box) - 1)});
  return std::max(block_level, bit_length(reach - 1) + 1);
}

/// Writes a row of squares at a time, from the top down, and holds a few rows.
void write_squares_by_rows(SquareLines& lines, const Pattern& pattern, int level, bool has_states) {
  RowJoiner<SquareLines::Number> joiner;
  const auto join = [&](std::size_t height, const auto& children) {
    return lines.add_node(block_level + static_cast<int>(height), children);
  };
  const auto place = [&](Cell corner, const auto& block) {
    joiner.place(0, corner.x / block_side, corner.y / block_side, lines.add_block(block), join);
  };
  const std::int64_t half = std::int64_t{1} << (level - 1);
  if (has_states) {
    for_each_aligned_block<StateBlock>(pattern, -half, 1 - half, place);
  } else {
    for_each_aligned_block<Block>(pattern, -half, 1 - half, place);
  }
  joiner.finish(level - block_level, join);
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

/// Children first.
template <class Leaf>
void write_tree(SquareLines& lines, const Quadtree<Leaf>& tree) {
  folded<SquareLines::Number>(
      tree, Remember::nodes_and_leaves,
      [&](NodeId leaf) { return lines.add_block(tree.leaves[leaf]); },
      [&](const auto& children, int level) { return lines.add_node(level, children); });
}

void write_with_offset(TextBuffer& out, SquareLines& lines, const Pattern& pattern, bool has_states,
                       const WarningHandler& warn) {
  if (has_states) {
    const StateTree tree = state_tree_of(pattern);
    put_offset(out, tree.x, tree.y, tree.level, warn);
    return write_tree(lines, tree);
  }
  const PlacedTree placed = PatternAccess::tree(pattern);
  put_offset(out, placed.x, placed.y, placed.tree->level, warn);
  write_tree(lines, *placed.tree);
}

void put_macrocell_heading(TextBuffer& out, const Document& document) {
  out.put("[M2] (swarlife)\n#R " + document.rule.text() + '\n');
  if (document.generation != 0) out.put("#G " + document.generation.get_str() + '\n');
  put_comments(out, "#C", document.comments);
  for (const std::string_view line : rule_file_lines(document.rule)) {
    out.put(fmt::format("{}{}\n", rule_file_mark, line));
  }
}

}  // namespace

void write_macrocell(TextBuffer& out, const Document& document, const Box& box,
                     const WarningHandler& warn, std::uint64_t room) {
  put_macrocell_heading(out, document);
  const bool is_golly_rule = RuleAccess::is_known_to_golly(document.rule);
  if (is_golly_rule && is_range_notation(document.rule.text())) {
    warn("Golly cannot open a macrocell under a Larger than Life rule; an .rle file it can");
  } else if (is_golly_rule && document.rule.alternates()) {
    warn("Golly cannot open a macrocell under a rule with B0 but not S8; an .rle file it can");
  }
  if (is_empty(box)) return;
  const Pattern& pattern = document.pattern;
  const int level = level_around_origin(box);
  const bool has_states =
      document.rule.states() > 2 || document.rule.family() == Rule::Family::table;
  SquareLines lines(out, room / 2);
  if (level > max_tree_level) return write_with_offset(out, lines, pattern, has_states, warn);
  const auto can_go_by_rows = [&] {
    return level <= widest_level_by_rows && is_readable_by_rows(pattern.occupied());
  };
  // The tree, its copy around the origin with what makes that, and a number for every square.
  const double bytes = (has_states ? 24 : 8) * bytes_of_all_layers(pattern);
  if (2 * bytes > static_cast<double>(room) && can_go_by_rows()) {
    return write_squares_by_rows(lines, pattern, level, has_states);
  }
  const BigInt half = power_of_two(level - 1);
  Tree centred;
  StateTree centred_states;
  try {
    if (has_states) {
      centred_states = state_tree_of(pattern, -half, 1 - half, level);
    } else {
      const PlacedTree placed = PatternAccess::tree(pattern);
      centred = square_of(*placed.tree, -half - placed.x, 1 - half - placed.y, level);
    }
  } catch (const std::bad_alloc&) {
    if (!can_go_by_rows()) throw;
    return write_squares_by_rows(lines, pattern, level, has_states);
  }
  if (has_states) return write_tree(lines, centred_states);
  write_tree(lines, centred);
}

}  // namespace swarlife
