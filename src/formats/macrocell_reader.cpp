#include <map>
#include <optional>
#include <utility>

#include "formats/macrocell_lines.hpp"
#include "formats/macrocell_squares.hpp"
#include "formats/reading.hpp"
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
      if (take_prefix(text, "[m2]")) {
        has_lost_lines = text.find("*$") != npos;
      } else if (!read_other_line(text)) {
        // The first square settles which kind all are.
        const bool has_states =
            reading_.states() > 2 || (reading_.awaits_rule() && is_digit(text[0]));
        return has_states ? read_squares<StateBlock>() : read_squares<Block>();
      }
    }
    if (has_lost_lines) fail_on_lost_line_ends();
  }

 private:
  template <class Cells>
  void read_squares() {
    if (input_.spools()) return read_into(MacrocellSquares<Cells, true>(reading_));
    read_into(MacrocellSquares<Cells, false>(reading_));
  }

  template <class Squares>
  void read_into(Squares&& squares) {
    do {
      const std::string_view text = input_.text();
      if (!text.empty() && is_digit(text[0])) {
        squares.add_node(parse_node(text));
      } else if (!read_other_line(text)) {
        squares.add_leaf(parse_leaf(text));
      }
    } while (input_.next());
    if (!timeline_) check_complete(squares.highest_orphan(), squares.level(squares.last()));
    const std::size_t root = root_number(squares.last());
    const BigInt half = power_of_two(squares.level(root)) / 2;
    reading_.document().pattern =
        std::forward<Squares>(squares).finish(root).translated(x_ - half, y_ - half + 1);
  }

  /// False if the line is a square.
  bool read_other_line(std::string_view text) {
    if (text.starts_with("@RULE")) {
      do {
        reading_.add_rule_line(input_.text());
      } while (input_.next());
    } else if (!text.starts_with('#')) {
      return text.empty();
    } else if (reading_.awaits_rule() && text.starts_with(rule_file_mark)) {
      reading_.add_rule_line(text.substr(rule_file_mark.size()));
    } else if (const auto rule = rule_on_line(text)) {
      reading_.set_rule(*rule);
    } else {
      read_directive(text);
    }
    return true;
  }

  void read_directive(std::string_view text) {
    auto [tag, value] = directive_of(text);
    if (tag == "g") {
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
    const std::string_view start = take_front(text, text.find_first_of(" \t"));
    BigInt step = parse_integer(take_integer_text(text), "timeline's step");
    const BigInt exponent = take_prefix(text, "^") ? parse_integer(text, "timeline's step") : 1;
    if (step <= 0 || exponent < 0 || exponent * bit_length(step) > 2 * max_tree_level) {
      throw Error("the timeline's step is out of range");
    }
    step = pow(step, exponent.get_ui());
    timeline_ = {parse_generation(start), step, {}};
  }

  /// The last node, unless it was written earlier as a frame of a timeline.
  std::size_t root_number(std::size_t last) {
    if (!timeline_) return last;
    const BigInt elapsed = reading_.document().generation - timeline_->start;
    const auto frame = timeline_->nodes.find(elapsed / timeline_->step);
    if (frame == timeline_->nodes.end() || elapsed % timeline_->step != 0) return last;
    if (frame->second < 0 || frame->second > last) throw Error("a frame's node is not defined");
    return frame->second.get_ui();
  }

  /// Children come before their parents, so a file that was cut short leaves orphans.
  void check_complete(int highest_orphan, int root_level) const {
    if (highest_orphan >= root_level) {
      throw Error("the file is truncated: no node joins its parts into one pattern");
    }
    if (highest_orphan > 0)
      reading_.warn("some nodes are not part of the pattern; the file may be truncated");
  }

  Reading& reading_;
  Input& input_;
  std::optional<Timeline> timeline_;
  BigInt x_;
  BigInt y_;
};

}  // namespace

void read_macrocell(Reading& reading) { MacrocellReader(reading).read(); }

}  // namespace swarlife
