#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formats/reading.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A square of at most 8x8 cells: bit 8y + x is the cell (x, y).
using SmallSquare = std::uint64_t;

constexpr int leaf_level = 3;
constexpr int leaf_side = 1 << leaf_level;

SmallSquare parse_leaf(std::string_view text) {
  SmallSquare cells = 0;
  unsigned x = 0;
  unsigned y = 0;
  bool is_bad = false;
  // The order of the three characters cannot be predicted, so the loop has no branch.
  for (const char c : text) {
    const bool is_live = c == '*';
    const bool ends_row = c == '$';
    is_bad |= (is_live & ((x | y) >= leaf_side)) | !(is_live | ends_row | (c == '.'));
    cells |= static_cast<SmallSquare>(is_live) << (leaf_side * y + x) % 64;
    y += static_cast<unsigned>(ends_row);
    x = (x + 1) & (static_cast<unsigned>(ends_row) - 1);
  }
  if (!is_bad) return cells;
  const std::size_t stray = text.find_first_not_of(".*$");
  if (stray != std::string_view::npos) fail_at_character(text.substr(stray), "a macrocell leaf");
  throw Error("a live cell lies outside its 8x8 leaf");
}

/// The level and four children of a node line.
std::array<std::uint64_t, 5> parse_node(std::string_view text) {
  constexpr std::uint64_t beyond_any_limit = std::uint64_t{1} << 40;
  std::array<std::uint64_t, 5> numbers{};
  std::size_t at = 0;
  for (std::uint64_t& number : numbers) {
    while (at < text.size() && is_blank(text[at])) ++at;
    if (at == text.size())
      throw Error("the line is truncated: a node has a level and four children");
    if (!is_digit(text[at])) fail_at_character(text.substr(at), "a macrocell node");
    for (; at < text.size() && is_digit(text[at]); ++at) {
      number = 10 * number + static_cast<std::uint64_t>(text[at] - '0');
      if (number > beyond_any_limit) throw Error("a number in a macrocell node is too large");
    }
  }
  if (at < text.size()) fail_at_character(trimmed(text.substr(at)), "a macrocell node");
  return numbers;
}

/// Spreads the four bytes of `rows` to the low halves of four 16-bit lanes.
constexpr std::uint64_t spread_rows(std::uint64_t rows) {
  rows = (rows & 0xffff) | (rows & 0xffff'0000) << 16;
  return (rows & 0x0000'00ff'0000'00ff) | (rows & 0x0000'ff00'0000'ff00) << 8;
}

Block block_of(const std::array<SmallSquare, 4>& quarters) {
  Block block{};
  for (int y = 0; y < block_side; y += 4) {
    const int left = y / leaf_side * 2;
    const int shift = y % leaf_side * leaf_side;
    const std::uint64_t rows = spread_rows(quarters[left] >> shift) |
                               spread_rows(quarters[left + 1] >> shift) << leaf_side;
    for (int i = 0; i < 4; ++i) block[y + i] = static_cast<std::uint16_t>(rows >> (block_side * i));
  }
  return block;
}

/// The states that a file of Golly's timeline recorded on the way.
struct Timeline {
  BigInt start;
  BigInt step;
  std::map<BigInt, BigInt> nodes;
};

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading), input_(reading.input()) {}

  void read() {
    while (input_.next()) {
      std::string_view text = input_.text();
      if (text.empty()) continue;
      if (is_digit(text[0])) {
        read_node(text);
      } else if (text[0] == '#') {
        read_directive(text);
      } else if (text[0] != '[' || entries_.size() > 1 || !take_prefix(text, "[m2]")) {
        add_small(leaf_level, parse_leaf(text));
      }
    }
    check_size();
    if (entries_.size() > 1) place(entries_[root_number()]);
  }

 private:
  /// A line of the file. Up to leaf_level its id is an index into small_, above it into the tree.
  struct Entry {
    NodeId id = 0;
    std::uint16_t level = 0;
    bool is_used = false;
  };

  void check_size() {
    input_.check_pattern_size(tree_.bytes() + entries_.size() * sizeof(Entry) +
                              small_.size() * sizeof(SmallSquare));
    if (entries_.size() >= std::size_t{1} << 31) throw Error("the file has over 2^31 nodes");
  }

  void add(int level, NodeId id) {
    entries_.push_back({id, static_cast<std::uint16_t>(level)});
    if (entries_.size() % 1024 == 0) check_size();
  }

  void add_small(int level, SmallSquare cells) {
    small_.push_back(cells);
    add(level, static_cast<NodeId>(small_.size() - 1));
  }

  NodeId child(std::uint64_t number, int level) {
    if (number >= entries_.size()) {
      throw Error(fmt::format("node {} is used before it is defined", number));
    }
    Entry& entry = entries_[number];
    if (entry.level != level && number != 0) {
      throw Error(
          fmt::format("a node of level {} needs children of level {}, but node {} has level {}",
                      level + 1, level, number, entry.level));
    }
    entry.is_used = true;
    return entry.id;
  }

  void read_node(std::string_view text) {
    const auto numbers = parse_node(text);
    if (numbers[0] == 0 || numbers[0] > max_tree_level) {
      throw Error(
          fmt::format("level {} is outside the limits of 1 to {}", numbers[0], max_tree_level));
    }
    const auto level = static_cast<int>(numbers[0]);
    if (level > block_level) {
      Quad children{};
      for (int i = 0; i < 4; ++i) children[i] = child(numbers[i + 1], level - 1);
      return add(level, tree_.add_node(children));
    }
    std::array<SmallSquare, 4> quarters{};
    for (int i = 0; i < 4; ++i) {
      const std::uint64_t number = numbers[i + 1];
      quarters[i] = level > 1 ? small_[child(number, level - 1)] : cell_in_state(number);
    }
    if (level == block_level) return add(level, tree_.add_leaf(block_of(quarters)));
    const int half = 1 << (level - 1);
    add_small(level, quarters[0] | quarters[1] << half |
                         (quarters[2] | quarters[3] << half) << (leaf_side * half));
  }

  SmallSquare cell_in_state(std::uint64_t state) {
    return reading_.is_alive(static_cast<int>(std::min<std::uint64_t>(state, 256))) ? 1 : 0;
  }

  void read_directive(std::string_view text) {
    auto [tag, value] = directive_of(text);
    if (const auto rule = rule_on_line(text)) {
      reading_.set_rule(*rule);
    } else if (tag == "g") {
      reading_.document().generation = parse_generation(value);
    } else if (tag == "frames") {
      read_timeline(value);
    } else if (tag == "frame" && timeline_) {
      const BigInt frame = parse_integer(take_integer_text(value), "frame");
      input_.count_comment(text);
      timeline_->nodes[frame] = parse_integer(take_integer_text(value), "frame's node");
    } else if (tag == "offset" && is_coordinate_pair(value)) {
      x_ = parse_integer(take_integer_text(value), "offset");
      y_ = parse_integer(take_integer_text(value), "offset");
    } else {
      reading_.add_comment_line();
    }
  }

  /// `count start base^exponent`, where the last may be a plain number.
  void read_timeline(std::string_view text) {
    take_integer_text(text);
    text = trimmed(text);
    const std::string_view start = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(start.size());
    BigInt step = parse_integer(take_integer_text(text), "timeline's step");
    const BigInt exponent = take_prefix(text, "^") ? parse_integer(text, "timeline's step") : 1;
    if (step <= 0 || exponent < 0 || exponent * bit_length(step) > 1 << 20) {
      throw Error("the timeline's step is out of range");
    }
    mpz_pow_ui(step.get_mpz_t(), step.get_mpz_t(), exponent.get_ui());
    timeline_ = {parse_generation(start), step, {}};
  }

  /// The last node, unless it was written earlier as a frame of a timeline.
  std::size_t root_number() {
    const std::size_t last = entries_.size() - 1;
    if (!timeline_) {
      check_complete();
      return last;
    }
    const BigInt elapsed = reading_.document().generation - timeline_->start;
    const auto frame = timeline_->nodes.find(elapsed / timeline_->step);
    if (frame == timeline_->nodes.end() || elapsed % timeline_->step != 0) return last;
    if (frame->second < 0 || frame->second > last) throw Error("a frame's node is not defined");
    return frame->second.get_ui();
  }

  /// Children come before their parents, so a file that was cut short leaves orphans.
  void check_complete() const {
    int highest_orphan = 0;
    for (std::size_t i = 1; i + 1 < entries_.size(); ++i) {
      if (!entries_[i].is_used) highest_orphan = std::max<int>(highest_orphan, entries_[i].level);
    }
    if (highest_orphan >= entries_.back().level) {
      throw Error("the file is truncated: no node joins its parts into one pattern");
    }
    if (highest_orphan > 0)
      reading_.warn("some nodes are not part of the pattern; the file may be truncated");
  }

  void place(const Entry& root) {
    const bool is_small_square = root.level < block_level;
    tree_.root = is_small_square ? tree_.add_leaf(block_of({small_[root.id]})) : root.id;
    tree_.level = std::max<int>(root.level, block_level);
    const BigInt half = power_of_two(root.level) / 2;
    reading_.document().pattern = PatternAccess::make(std::move(tree_), x_ - half, y_ - half + 1);
  }

  Reading& reading_;
  Input& input_;
  Tree tree_;
  std::vector<Entry> entries_{Entry{}};
  std::vector<SmallSquare> small_{0};
  std::optional<Timeline> timeline_;
  BigInt x_;
  BigInt y_;
};

}  // namespace

void read_macrocell(Reading& reading) { MacrocellReader(reading).read(); }

}  // namespace swarlife
