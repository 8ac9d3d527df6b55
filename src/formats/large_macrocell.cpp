// Reads a macrocell file whose lines are too many to hold. It knows what swarlife and Golly write,
// without timelines.

#include <fmt/core.h>

#include <algorithm>

#include "formats/macrocell_lines.hpp"
#include "formats/reading.hpp"
#include "formats/spool.hpp"
#include "formats/state_squares.hpp"
#include "pattern/access.hpp"
#include "pattern/row_walk.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A square below block_level is known by a word. Here that is its cells.
struct TwoStateSquares {
  using Cells = Block;
  using Whole = Tree;
  static constexpr int lowest_node = block_level;

  static std::uint64_t of_leaf(SmallSquare cells) { return cells; }
  static Block block(const std::array<std::uint64_t, 4>& parts) { return block_of(parts); }
  static Pattern pattern(Tree tree) { return PatternAccess::make(std::move(tree), 0, 0); }
};

/// Here it is an index into a file.
class ManyStateSquares {
 public:
  using Cells = StateBlock;
  using Whole = StateTree;
  static constexpr int lowest_node = 1;

  ManyStateSquares() { small_.push_back({}); }

  std::uint64_t of_leaf(SmallSquare cells) { return add(small_states_of(cells)); }

  std::uint64_t of_node(int level, const std::array<std::uint64_t, 4>& parts) {
    if (level > 1) return add(joined_states(level, quarters(parts)));
    Quad states{};
    std::ranges::copy(parts, states.begin());
    return add(small_states_of(states));
  }

  [[nodiscard]] StateBlock block(const std::array<std::uint64_t, 4>& parts) const {
    return state_block_of(quarters(parts));
  }

  static Pattern pattern(const StateTree& tree) { return pattern_of(tree); }

 private:
  std::uint64_t add(const SmallStates& cells) {
    if (cells == SmallStates{}) return 0;
    small_.push_back(cells);
    return small_.size() - 1;
  }

  [[nodiscard]] std::array<SmallStates, 4> quarters(const std::array<std::uint64_t, 4>& ids) const {
    return {small_[ids[0]], small_[ids[1]], small_[ids[2]], small_[ids[3]]};
  }

  DiskArray<SmallStates> small_;
};

/// False if the line is part of a square.
bool read_other_line(Reading& reading, std::string_view text) {
  if (text.empty() || read_macrocell_setting(reading)) return true;
  if (text[0] != '#') return false;
  const auto [tag, value] = directive_of(text);
  if (tag == "frames" || tag == "offset") reading.input().refuse_pattern();
  reading.add_comment_line();
  return true;
}

template <class Squares>
class LargeMacrocellReader {
 public:
  explicit LargeMacrocellReader(Reading& reading) : reading_(reading), input_(reading.input()) {
    lines_.push_back({});
    leaves_.push_back({});
    nodes_.push_back({});
  }

  /// The input stands at the first square.
  void read() {
    do {
      const std::string_view text = input_.text();
      if (read_other_line(reading_, text)) continue;
      add(is_digit(text[0]) ? read_node(text)
                            : Line{squares_.of_leaf(parse_leaf(text)), 0, leaf_level});
    } while (input_.next());
    const Line root = lines_[lines_.size() - 1];
    if (root.level < highest_level_ || highest_count_ > 1) {
      throw Error("the file is truncated: no node joins its parts into one pattern");
    }
    if (root.level < block_level) input_.refuse_pattern();
    const BigInt half = power_of_two(root.level - 1);
    reading_.document().pattern = pattern_at(root).translated(-half, 1 - half);
  }

 private:
  using Cells = typename Squares::Cells;

  struct Line {
    std::uint64_t content;  ///< As Squares has it, or an index into leaves_ or nodes_.
    float blocks;           ///< With shared ones counted each time.
    int level;
  };

  [[nodiscard]] std::uint64_t tree_bytes(std::size_t leaf_bytes) const {
    return leaves_.size() * leaf_bytes + nodes_.size() * sizeof(Quad);
  }

  Line child(std::uint64_t number, int level) const {
    if (level == 0) {
      reading_.require_state(static_cast<int>(std::min<std::uint64_t>(number, 256)));
      return {number, 0, 0};
    }
    const Line line = number < lines_.size() ? lines_[number] : Line{};
    if (number != 0 && line.level != level) {
      throw Error(fmt::format("{} is no node of level {}", number, level));
    }
    return line;
  }

  Line read_node(std::string_view text) {
    const auto numbers = parse_node(text);
    if (numbers[0] < Squares::lowest_node || numbers[0] > max_tree_level) input_.refuse_pattern();
    Line line{0, 0, static_cast<int>(numbers[0])};
    std::array<std::uint64_t, 4> parts{};
    for (int i = 0; i < 4; ++i) {
      const Line part = child(numbers[i + 1], line.level - 1);
      parts[i] = part.content;
      line.blocks = std::min(line.blocks + part.blocks, 1e30F);
    }
    if (parts == decltype(parts){}) return line;
    if constexpr (Squares::lowest_node < block_level) {
      if (line.level < block_level) return {squares_.of_node(line.level, parts), 0, line.level};
    }
    if (line.level == block_level) {
      leaves_.push_back(squares_.block(parts));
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
    input_.check_spooled_size(tree_bytes(sizeof(Block)));
    if (lines_.size() >= std::uint64_t{1} << 32) throw Error("the file has over 2^32 nodes");
  }

  /// Cells that share much, as those of the hash engine do, are of use only as a tree.
  Pattern pattern_at(const Line& root) {
    const bool is_small = tree_bytes(sizeof(Cells)) <= input_.budget() / 32;
    if (is_small || root.level > widest_level_by_rows ||
        !input_.may_spool(static_cast<double>(root.blocks) * sizeof(Block)) ||
        !shares_little(root.blocks, static_cast<double>(tree_bytes(sizeof(Block))))) {
      return load_tree(root);
    }
    Spool<Cells> spool;
    walk_rows(
        static_cast<NodeId>(root.content), root.level - block_level, all_rows,
        [&](NodeId id) { return nodes_[id]; },
        [&](std::int64_t row, std::span<const RowSquare> blocks) {
          for (const RowSquare& block : blocks) spool.add(block.column, row, leaves_[block.id]);
        });
    return std::move(spool).finish(0, 0);
  }

  Pattern load_tree(const Line& root) {
    // States are then split into layers, which take as much again at most.
    const double copies = sizeof(Cells) > sizeof(Block) ? 2 : 1;
    require_memory("the pattern", copies * static_cast<double>(tree_bytes(sizeof(Cells))),
                   input_.budget());
    typename Squares::Whole tree{.root = static_cast<NodeId>(root.content), .level = root.level};
    tree.leaves.resize(leaves_.size());
    tree.nodes.resize(nodes_.size());
    for (std::size_t i = 0; i < tree.leaves.size(); ++i) tree.leaves[i] = leaves_[i];
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) tree.nodes[i] = nodes_[i];
    return Squares::pattern(std::move(tree));
  }

  Reading& reading_;
  Input& input_;
  Squares squares_;
  DiskArray<Line> lines_;
  DiskArray<Cells> leaves_;
  DiskArray<Quad> nodes_;
  int highest_level_ = 0;
  std::uint64_t highest_count_ = 0;
};

}  // namespace

void read_large_macrocell(Reading& reading) {
  while (reading.input().next()) {
    std::string_view text = reading.input().text();
    if (take_prefix(text, "[m2]") || read_other_line(reading, text)) continue;
    if (reading.states() > 2) return LargeMacrocellReader<ManyStateSquares>(reading).read();
    return LargeMacrocellReader<TwoStateSquares>(reading).read();
  }
}

}  // namespace swarlife
