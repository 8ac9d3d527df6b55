#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/reading.hpp"
#include "formats/state_squares.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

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
    bool has_lost_lines = false;
    while (input_.next()) {
      std::string_view text = input_.text();
      if (text.empty()) continue;
      if (is_digit(text[0])) {
        read_node(text);
      } else if (read_macrocell_setting(reading_)) {
        continue;
      } else if (text[0] == '#') {
        read_directive(text);
      } else if (text[0] != '[' || entries_.size() > 1 || !take_prefix(text, "[m2]")) {
        read_leaf(text);
      } else {
        has_lost_lines = text.find("*$") != npos;
      }
    }
    if (has_lost_lines && entries_.size() == 1) fail_on_lost_line_ends();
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

  void check_size() const {
    input_.check_pattern_size(tree_.bytes() + entries_.size() * sizeof(Entry) +
                              small_.size() * sizeof(SmallSquare) + states_.bytes());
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

  [[noreturn]] void fail_on_child(std::uint64_t number, int level) const {
    if (number >= entries_.size()) {
      throw Error(fmt::format("node {} is used before it is defined", number));
    }
    throw Error(
        fmt::format("a node of level {} needs children of level {}, but node {} has level {}",
                    level + 1, level, number, entries_[number].level));
  }

  NodeId child(std::uint64_t number, int level) {
    if (number >= entries_.size()) fail_on_child(number, level);
    Entry& entry = entries_[number];
    // Empty children come at random, so they get no branch of their own.
    if (static_cast<std::uint64_t>(entry.level ^ level) * number != 0) fail_on_child(number, level);
    entry.is_used = true;
    return entry.id;
  }

  /// The first square settles which kind all are.
  bool has_states() {
    if (entries_.size() == 1) has_states_ = reading_.states() > 2;
    return has_states_;
  }

  void read_leaf(std::string_view text) {
    if (has_states()) return add(leaf_level, states_.add(small_states_of(parse_leaf(text))));
    add_small(leaf_level, parse_leaf(text));
  }

  void read_node(std::string_view text) {
    const auto numbers = parse_node(text);
    if (numbers[0] == 0 || numbers[0] > max_tree_level) {
      throw Error(
          fmt::format("level {} is outside the limits of 1 to {}", numbers[0], max_tree_level));
    }
    const auto level = static_cast<int>(numbers[0]);
    if (has_states() || level > block_level) {
      Quad children{};
      for (int i = 0; i < 4; ++i) {
        children[i] = level > 1 ? child(numbers[i + 1], level - 1) : state(numbers[i + 1]);
      }
      return add(level, has_states_ ? states_.add(level, children) : tree_.add_node(children));
    }
    std::array<SmallSquare, 4> quarters{};
    for (int i = 0; i < 4; ++i) {
      const std::uint64_t number = numbers[i + 1];
      quarters[i] = level > 1 ? small_[child(number, level - 1)] : state(number);
    }
    if (level == block_level) return add(level, tree_.add_leaf(block_of(quarters)));
    const int half = 1 << (level - 1);
    add_small(level, quarters[0] | quarters[1] << half |
                         (quarters[2] | quarters[3] << half) << (leaf_side * half));
  }

  [[nodiscard]] NodeId state(std::uint64_t number) const {
    reading_.require_state(static_cast<int>(std::min<std::uint64_t>(number, 256)));
    if (number > 1 && !has_states_)
      throw Error("a rule with more states must come before the cells");
    return static_cast<NodeId>(number);
  }

  void read_directive(std::string_view text) {
    auto [tag, value] = directive_of(text);
    if (tag == "frames") {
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
    if (step <= 0 || exponent < 0 || exponent * bit_length(step) > 2 * max_tree_level) {
      throw Error("the timeline's step is out of range");
    }
    step = pow(step, exponent.get_ui());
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
    const BigInt half = power_of_two(root.level) / 2;
    if (has_states_) {
      reading_.document().pattern =
          std::move(states_).finish(root.id, root.level, x_ - half, y_ - half + 1);
      return;
    }
    const bool is_small_square = root.level < block_level;
    tree_.root = is_small_square ? tree_.add_leaf(block_of({small_[root.id]})) : root.id;
    tree_.level = std::max<int>(root.level, block_level);
    reading_.document().pattern = PatternAccess::make(std::move(tree_), x_ - half, y_ - half + 1);
  }

  Reading& reading_;
  Input& input_;
  Tree tree_;
  StateSquares states_;  // In place of tree_ and small_.
  bool has_states_ = false;
  std::vector<Entry> entries_{Entry{}};
  std::vector<SmallSquare> small_{0};
  std::optional<Timeline> timeline_;
  BigInt x_;
  BigInt y_;
};

}  // namespace

void read_macrocell(Reading& reading) {
  if (reading.input().spools()) return read_large_macrocell(reading);
  MacrocellReader(reading).read();
}

}  // namespace swarlife
