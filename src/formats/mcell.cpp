// The files of Mirek's Cellebration.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "formats/reading.hpp"
#include "formats/state_runs.hpp"
#include "rule/families/families.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::size_t longest_rule = 1 << 14;

/// The start of HistoricalLife. Golly takes any such table for LifeHistory, in other numbers.
constexpr std::string_view historical_life =
    "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
constexpr std::array history_states{0, 1, 2, 5, 4, 3, 6, 1, 4};

/// The families whose rules are written as Golly's are. The last two name theirs, as WireWorld.
bool is_spelled_as_in_golly(std::string_view key) {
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
    const Pattern pattern = std::move(*builder_).finish(0, 0);
    if (game_key_ == "margolus" && pattern.highest_state() < 2)
      reading_.set_rule(rule_ + grid_suffix());
    place(pattern);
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
    } else if (tag == "rule" && !has_golly_rule_ && is_mcell_game(game_)) {
      if (rule_.size() > longest_rule) throw Error("the rule is too long");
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

  [[nodiscard]] bool is_one_dimensional() const { return game_key_.starts_with("1d"); }

  /// MCell scrolls the rows of a one-dimensional rule, so they must never come round to the first.
  [[nodiscard]] std::string grid_suffix() const {
    if (board_.empty() || rule_.find(':') != npos) return "";
    if (wraps_ && is_one_dimensional())
      return ":T" + board_.substr(0, board_.find_first_of("xX")) + ",0";
    return (wraps_ ? ":T" : ":P") + board_;
  }

  void settle_rule() {
    input_.blame_line(rule_line_);
    game_key_ = has_golly_rule_ ? "" : name_key(game_);
    std::erase_if(rule_, [&](char c) { return is_mcell_game(game_key_) && is_blank(c); });
    is_historical_ = game_key_ == "rulestable" && rule_.starts_with(historical_life);
    if (is_historical_) {
      reading_.set_rule("LifeHistory" + grid_suffix());
    } else if (is_mcell_game(game_key_)) {
      reading_.set_rule(fmt::format("{},{}{}", game_, rule_, grid_suffix()));
    } else if (is_spelled_as_in_golly(game_key_) || reading_.has_given_rule()) {
      reading_.set_rule(rule_ + grid_suffix());
    } else {
      throw Error(fmt::format("the MCell rule family {} is not supported", excerpt(game_)));
    }
    reading_.find_rule();
    input_.blame_line(0);
  }

  /// A state that the rule lacks is only a colour, unless the rule tells all states apart.
  [[nodiscard]] int state_in_rule(int state) const {
    if (is_historical_ && state < std::ssize(history_states)) return history_states[state];
    if (state < reading_.states()) return state;
    if (game_key_ == "margolus" && !reading_.has_given_rule()) return 2;
    const bool is_table =
        is_mcell_game(game_key_) && reading_.document().rule.family() == Rule::Family::table;
    return is_table && !is_one_dimensional() ? state : 1;
  }

  void read_cells(std::string_view text, StateRunBuilder& builder) {
    for (; !text.empty(); text.remove_prefix(1)) {
      const char c = text[0];
      if (is_state_letter(c)) {
        const int state = state_of(std::exchange(prefix_, 0), c);
        const std::int64_t start = advance(next_.x);
        builder.add_run(start, next_.y, next_.x - start, state_in_rule(state));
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

  /// On a board the cells are centred, rounding down and to the right. A row starts at the top.
  void place(const Pattern& pattern) {
    const Grid& grid = reading_.document().rule.grid();
    const Box box = pattern.occupied().bounding_box().value_or(Box{});
    const auto shift = [](std::int64_t side, const BigInt& size) {
      return side == 0 ? BigInt(0) : BigInt((side + 1 - size) / 2 - side / 2);
    };
    reading_.document().pattern = pattern.translated(
        shift(grid.width, box.width),
        is_one_dimensional() ? corner_of(grid).y : shift(grid.height, box.height));
  }

  Reading& reading_;
  Input& input_;
  std::optional<StateRunBuilder> builder_;  // From the first line of cells on.
  std::string game_;
  std::string game_key_;
  std::string rule_ = "B3/S23";
  std::int64_t rule_line_ = 0;
  std::string board_;
  bool has_golly_rule_ = false;
  bool is_historical_ = false;
  bool wraps_ = false;
  Cell next_;
  std::int64_t count_ = 0;
  int prefix_ = 0;
};

}  // namespace

void read_mcell(Reading& reading) { MCellReader(reading).read(); }

}  // namespace swarlife
