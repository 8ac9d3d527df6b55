// The files of Mirek's Cellebration.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/reading.hpp"
#include "formats/state_runs.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::size_t longest_rule = 1000;

/// The family "Rules table" lists the neighbourhood (1 is Moore), whether the centre counts,
/// whether all odd states are alive, and then for each state its successors at 0 to 9 live
/// neighbours. Returns the rule if the table is a two-state one, perhaps with marks as in
/// LifeHistory.
std::optional<std::string> rule_of_table(std::string_view text) {
  constexpr std::size_t heading = 3;
  constexpr std::size_t row = 10;
  constexpr std::size_t states_before_wall = 6;
  std::vector<int> table;
  for (auto number = take_integer_text(text); !number.empty(); number = take_integer_text(text)) {
    if (number.size() > 1 || table.size() > 100) return std::nullopt;
    table.push_back(number[0] - '0');
  }
  const std::size_t states = std::max<std::size_t>((table.size() + row - 1 - heading) / row, 2);
  table.resize(heading + row * states);
  const bool has_marks = states > 2;
  if (table[0] != 1 || table[1] != 0 || (has_marks && table[2] != 1)) return std::nullopt;
  std::array<std::string, 2> halves{"B", "/S"};
  for (std::size_t state = 0; state < std::min(states, states_before_wall); ++state) {
    std::string half = halves[state % 2].substr(0, 1 + state % 2);
    for (std::size_t count = 0; count <= 8; ++count) {
      if (table[heading + row * state + count] % 2 == 1) half += std::to_string(count);
    }
    if (state >= 2 && half != halves[state % 2]) return std::nullopt;
    halves[state % 2] = half;
  }
  return halves[0] + halves[1] + (has_marks ? "History" : "");
}

/// The families whose rules are written as Golly's are. The last two name theirs, as WireWorld.
bool is_known_game(std::string_view key) {
  constexpr std::array<std::string_view, 6> known{
      "", "life", "generations", "largerthanlife", "specialrules", "userdll"};
  return std::ranges::find(known, key) != known.end();
}

class MCellReader {
 public:
  explicit MCellReader(Reading& reading) : reading_(reading), input_(reading.input()) {}

  void read() {
    while (input_.next()) {
      const std::string_view text = input_.text();
      if (text.starts_with('#')) {
        read_directive(text);
      } else if (!text.empty()) {
        throw Error("every line of an MCell file starts with '#', unlike " + excerpt(text));
      }
    }
    if (!builder_) throw Error("the file is empty or truncated: it has no #L line");
    if (count_ != 0 || prefix_ != 0) throw Error("the file is truncated: it ends inside a run");
    place(std::move(*builder_).finish(0, 0));
  }

 private:
  void read_directive(std::string_view text) {
    const auto [tag, value] = directive_of(text);
    if (tag == "l") {
      if (!builder_) settle_rule();
      read_cells(value, builder_ ? *builder_ : builder_.emplace(reading_));
    } else if (tag == "d" || tag == "c") {
      reading_.add_comment_line();
    } else if (tag == "game") {
      game_ = value;
    } else if ((tag == "rule" || tag == "golly") && rule_line_ == 0) {
      rule_ = value;
      rule_line_ = input_.line();
      has_golly_rule_ = tag == "golly";
    } else if (tag == "rule" && rule_.ends_with(',') && rule_.size() < longest_rule) {
      rule_ += value;
    } else if (tag == "board") {
      board_ = value;
    } else if (tag == "wrap") {
      wraps_ = value == "1";
    } else {
      return;
    }
    if (builder_ && tag != "l" && tag != "d" && tag != "c") {
      throw Error("the rule and the board must come before the cells");
    }
  }

  void settle_rule() {
    input_.blame_line(rule_line_);
    std::string game = has_golly_rule_ ? "" : name_key(game_);
    if (const auto rule = game == "rulestable" ? rule_of_table(rule_) : std::nullopt) {
      rule_ = *rule;
      game.clear();
    }
    if (!reading_.has_given_rule() && !is_known_game(game)) {
      throw Error(fmt::format("the MCell rule family {} is not supported", excerpt(game_)));
    }
    const bool needs_grid = !board_.empty() && rule_.find(':') == std::string::npos;
    reading_.set_rule(needs_grid ? rule_ + (wraps_ ? ":T" : ":P") + board_ : rule_);
    reading_.find_rule();
    input_.blame_line(0);
  }

  void read_cells(std::string_view text, StateRunBuilder& builder) {
    for (; !text.empty(); text.remove_prefix(1)) {
      const char c = text[0];
      if (is_state_letter(c)) {
        const int state = state_of(std::exchange(prefix_, 0), c);
        const std::int64_t start = advance(next_.x);
        // States that the rule lacks are only colours.
        builder.add_run(start, next_.y, next_.x - start, state < reading_.states() ? state : 1);
      } else if (prefix_ != 0 || !take_other_symbol(c)) {
        fail_at_character(text, "MCell data");
      }
    }
  }

  bool take_other_symbol(char c) {
    if (is_digit(c)) {
      count_ = with_digit(count_, c);
    } else if (c == '.') {
      advance(next_.x);
    } else if (c == '$') {
      advance(next_.y);
      next_.x = 0;
    } else if (c >= 'a' && c <= 'j') {
      prefix_ = c - 'a' + 1;
    } else {
      return is_blank(c);
    }
    return true;
  }

  /// Moves on by the pending count and returns the position before.
  std::int64_t advance(std::int64_t& position) {
    const std::int64_t length = std::max<std::int64_t>(std::exchange(count_, 0), 1);
    return std::exchange(position, advanced(position, length));
  }

  /// On a board the cells are centred, rounding down and to the right.
  void place(const Pattern& pattern) {
    const Grid& grid = reading_.document().rule.grid();
    const Box box = pattern.occupied().bounding_box().value_or(Box{});
    const auto shift = [](std::int64_t side, const BigInt& size) {
      return side == 0 ? BigInt(0) : BigInt((side + 1 - size) / 2 - side / 2);
    };
    reading_.document().pattern =
        pattern.translated(shift(grid.width, box.width), shift(grid.height, box.height));
  }

  Reading& reading_;
  Input& input_;
  std::optional<StateRunBuilder> builder_;  // From the first line of cells on.
  std::string game_;
  std::string rule_ = "B3/S23";
  std::int64_t rule_line_ = 0;
  std::string board_;
  bool has_golly_rule_ = false;
  bool wraps_ = false;
  Cell next_;
  std::int64_t count_ = 0;
  int prefix_ = 0;
};

}  // namespace

void read_mcell(Reading& reading) { MCellReader(reading).read(); }

}  // namespace swarlife
