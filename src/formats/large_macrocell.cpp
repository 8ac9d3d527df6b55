// Reads a macrocell file whose lines are too many to hold. It knows what swarlife and Golly write
// for two states, without timelines.

#include <fmt/core.h>

#include <algorithm>

#include "formats/block_spool.hpp"
#include "formats/macrocell_lines.hpp"
#include "formats/reading.hpp"
#include "pattern/access.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class LargeMacrocellReader {
 public:
  explicit LargeMacrocellReader(Reading& reading) : reading_(reading), input_(reading.input()) {
    lines_.push_back({});
    leaves_.push_back({});
    nodes_.push_back({});
  }

  void read() {
    while (input_.next()) {
      std::string_view text = input_.text();
      if (text.empty() || (lines_.size() == 1 && take_prefix(text, "[m2]"))) continue;
      if (text[0] == '#') {
        read_directive(text);
      } else if (reading_.states() > 2) {
        input_.refuse_pattern();
      } else {
        add(is_digit(text[0]) ? read_node(text) : Line{parse_leaf(text), 0, leaf_level});
      }
    }
    const Line root = lines_[lines_.size() - 1];
    if (root.level < highest_level_ || highest_count_ > 1) {
      throw Error("the file is truncated: no node joins its parts into one pattern");
    }
    if (root.level < block_level) input_.refuse_pattern();
    const BigInt half = power_of_two(root.level - 1);
    reading_.document().pattern = pattern_at(root).translated(-half, 1 - half);
  }

 private:
  struct Line {
    std::uint64_t content;  ///< The cells of an 8x8 square, or an index into leaves_ or nodes_.
    float blocks;           ///< With shared ones counted each time.
    int level;
  };

  /// A node or a block in a row of them.
  struct Placed {
    std::int64_t column;
    NodeId id;
  };

  [[nodiscard]] std::uint64_t tree_bytes() const {
    return leaves_.size() * sizeof(Block) + nodes_.size() * sizeof(Quad);
  }

  void read_directive(std::string_view text) {
    const auto [tag, value] = directive_of(text);
    if (const auto rule = rule_on_line(text)) return reading_.set_rule(*rule);
    if (tag == "frames" || tag == "offset") input_.refuse_pattern();
    if (tag != "g") return reading_.add_comment_line();
    reading_.document().generation = parse_generation(value);
  }

  Line read_node(std::string_view text) {
    const auto numbers = parse_node(text);
    if (numbers[0] < block_level || numbers[0] > max_tree_level) input_.refuse_pattern();
    Line line{0, 0, static_cast<int>(numbers[0])};
    std::array<std::uint64_t, 4> parts{};
    for (int i = 0; i < 4; ++i) {
      if (numbers[i + 1] == 0) continue;
      const Line child = numbers[i + 1] < lines_.size() ? lines_[numbers[i + 1]] : Line{};
      if (child.level != line.level - 1) {
        throw Error(fmt::format("{} is no node of level {}", numbers[i + 1], line.level - 1));
      }
      parts[i] = child.content;
      line.blocks = std::min(line.blocks + child.blocks, 1e30F);
    }
    if (parts == decltype(parts){}) return line;
    if (line.level == block_level) {
      leaves_.push_back(block_of(parts));
      return {leaves_.size() - 1, 1, block_level};
    }
    Quad children{};
    std::ranges::copy(parts, children.begin());
    nodes_.push_back(children);
    line.content = nodes_.size() - 1;
    return line;
  }

  void add(const Line& line) {
    lines_.push_back(line);
    if (line.level > highest_level_) highest_count_ = 0;
    highest_level_ = std::max(highest_level_, line.level);
    if (line.level == highest_level_) ++highest_count_;
    input_.check_spooled_size(tree_bytes());
    if (lines_.size() >= std::uint64_t{1} << 32) throw Error("the file has over 2^32 nodes");
  }

  /// Cells that share much, as those of the hash engine do, are of use only as a tree.
  Pattern pattern_at(const Line& root) {
    constexpr int highest_spooled_level = 58;
    constexpr double much_sharing = 16;
    const double spooled_bytes = static_cast<double>(root.blocks) * sizeof(Block);
    const bool is_small = tree_bytes() <= input_.budget() / 8;
    if (is_small || root.level > highest_spooled_level || !input_.may_spool(spooled_bytes) ||
        spooled_bytes > much_sharing * static_cast<double>(tree_bytes())) {
      return load_tree(root);
    }
    BlockSpool spool;
    if (root.content != 0)
      spool_row({{0, static_cast<NodeId>(root.content)}}, root.level, 0, spool);
    return std::move(spool).finish(0, 0);
  }

  Pattern load_tree(const Line& root) {
    require_memory("the pattern", static_cast<double>(tree_bytes()), input_.budget());
    Tree tree{.root = static_cast<NodeId>(root.content), .level = root.level};
    tree.leaves.resize(leaves_.size());
    tree.nodes.resize(nodes_.size());
    for (std::size_t i = 0; i < tree.leaves.size(); ++i) tree.leaves[i] = leaves_[i];
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) tree.nodes[i] = nodes_[i];
    return PatternAccess::make(std::move(tree), 0, 0);
  }

  void spool_row(const std::vector<Placed>& squares, int level, std::int64_t row,
                 BlockSpool& spool) {
    if (level == block_level) {
      for (const Placed& block : squares) spool.add(block.column, row, leaves_[block.id]);
      return;
    }
    std::array<std::vector<Placed>, 2> halves;
    for (const Placed& square : squares) {
      const Quad children = nodes_[square.id];
      for (int i = 0; i < 4; ++i) {
        if (children[i] != 0) halves[i / 2].push_back({2 * square.column + i % 2, children[i]});
      }
    }
    for (const int lower : {0, 1}) {
      if (!halves[lower].empty()) spool_row(halves[lower], level - 1, 2 * row + lower, spool);
    }
  }

  Reading& reading_;
  Input& input_;
  DiskArray<Line> lines_;
  DiskArray<Block> leaves_;
  DiskArray<Quad> nodes_;
  int highest_level_ = 0;
  std::uint64_t highest_count_ = 0;
};

}  // namespace

void read_large_macrocell(Reading& reading) { LargeMacrocellReader(reading).read(); }

}  // namespace swarlife
