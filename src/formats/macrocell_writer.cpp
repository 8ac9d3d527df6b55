#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/writing.hpp"
#include "pattern/access.hpp"
#include "pattern/reshape.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

struct WordHash {
  std::size_t operator()(std::uint64_t word) const noexcept { return mix_bits(word); }
};

/// Writes each distinct square once, children first. Squares are known by their line's number.
class NodeWriter {
 public:
  NodeWriter(TextBuffer& out, const Tree& tree)
      : out_(out),
        tree_(tree),
        block_numbers_(tree.leaves.size()),
        node_numbers_(tree.nodes.size()) {}

  NodeId write(NodeId id, int level) {
    NodeId& number = (level == block_level ? block_numbers_ : node_numbers_)[id];
    if (id == 0 || number != 0) return number;
    Quad children{};
    for (int i = 0; i < 4; ++i) {
      children[i] = level == block_level ? write_leaf(tree_.leaves[id], i)
                                         : write(tree_.nodes[id][i], level - 1);
    }
    const auto [entry, is_new] = quads_.try_emplace(children, count_ + 1);
    if (is_new) {
      ++count_;
      put_node_line(out_, level, {children[0], children[1], children[2], children[3]});
    }
    return number = entry->second;
  }

 private:
  NodeId write_leaf(const Block& block, int quadrant) {
    std::uint64_t cells = 0;
    for (int y = 0; y < leaf_side; ++y) {
      const std::uint64_t row = block[quadrant / 2 * leaf_side + y] >> (quadrant % 2 * leaf_side);
      cells |= (row & 0xff) << (leaf_side * y);
    }
    if (cells == 0) return 0;
    const auto [entry, is_new] = leaves_.try_emplace(cells, count_ + 1);
    if (is_new) {
      ++count_;
      put_leaf_line(out_, cells);
    }
    return entry->second;
  }

  TextBuffer& out_;
  const Tree& tree_;
  std::vector<NodeId> block_numbers_;
  std::vector<NodeId> node_numbers_;
  tsl::robin_map<std::uint64_t, NodeId, WordHash> leaves_;
  tsl::robin_map<Quad, NodeId, QuadHash> quads_;
  NodeId count_ = 0;
};

}  // namespace

int level_around_origin(const Box& box) {
  const BigInt reach = std::max({BigInt(-box.x), BigInt(box.x + box.width), BigInt(1 - box.y),
                                 BigInt(box.y + box.height - 1)});
  return std::max(block_level, bit_length(reach - 1) + 1);
}

void put_macrocell_heading(TextBuffer& out, const Document& document) {
  out.put("[M2] (swarlife)\n#R " + document.rule.text() + '\n');
  if (document.generation != 0) out.put("#G " + document.generation.get_str() + '\n');
  put_comments(out, "#C", document.comments);
}

void put_leaf_line(TextBuffer& out, std::uint64_t cells) {
  for (; cells != 0; cells >>= leaf_side) {
    for (std::uint64_t row = cells & 0xff; row != 0; row >>= 1) out.put(".*"[row & 1]);
    out.put('$');
  }
  out.put('\n');
}

void put_node_line(TextBuffer& out, int level, const std::array<std::int64_t, 4>& children) {
  out.put_number(level);
  for (const std::int64_t child : children) {
    out.put(' ');
    out.put_number(child);
  }
  out.put('\n');
}

void write_macrocell(TextBuffer& out, const Document& document, const Box& box,
                     const WarningHandler& warn) {
  put_macrocell_heading(out, document);
  const PlacedTree placed = PatternAccess::tree(document.pattern);
  const int level = level_around_origin(box);
  if (level <= max_tree_level) {
    const BigInt half = power_of_two(level - 1);
    const Tree centred = square_of(*placed.tree, -half - placed.x, 1 - half - placed.y, level);
    NodeWriter(out, centred).write(centred.root, level);
    return;
  }
  const BigInt half = power_of_two(placed.tree->level - 1);
  out.put(fmt::format("#OFFSET {} {}\n", BigInt(placed.x + half).get_str(),
                      BigInt(placed.y + half - 1).get_str()));
  NodeWriter(out, *placed.tree).write(placed.tree->root, placed.tree->level);
  warn(fmt::format(
      "the pattern lies over 2^{} cells from the origin; only swarlife will open it there",
      max_tree_level - 1));
}

}  // namespace swarlife
