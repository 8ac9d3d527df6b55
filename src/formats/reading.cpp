#include "formats/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "formats/rule_folders.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "rule/marks.hpp"
#include "rule/spelling.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

constexpr int states_of_super = 26;

}  // namespace

bool is_rule(std::string_view text) {
  try {
    Rule::find(text);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Directive directive_of(std::string_view line) {
  std::size_t end = 1;
  while (end < line.size() && is_letter(line[end])) ++end;
  return {lowercase(line.substr(1, end - 1)), trimmed(line.substr(end))};
}

std::optional<std::string_view> rule_on_line(std::string_view line) {
  const Directive directive = directive_of(line);
  if (directive.tag == "r" || (directive.tag == "rule" && is_rule(directive.value))) {
    return directive.value;
  }
  if (take_prefix(line, "#r") && line.find_first_of(decimal_digits) != std::string_view::npos &&
      is_rule(line)) {
    return line;
  }
  return std::nullopt;
}

std::string_view take_integer_text(std::string_view& text) {
  std::string_view rest = trimmed(text);
  if (take_prefix(rest, ",")) rest = trimmed(rest);
  const std::string_view start = rest;
  if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
  if (take_digits(rest).empty()) return {};
  text = rest;
  return start.substr(0, start.size() - rest.size());
}

bool is_coordinate_pair(std::string_view text) {
  take_integer_text(text);
  return !take_integer_text(text).empty() && trimmed(text).empty();
}

BigInt parse_integer(std::string_view text, std::string_view what) {
  std::string_view magnitude = text;
  const bool negative = take_prefix(magnitude, "-");
  if (!negative) take_prefix(magnitude, "+");
  if (magnitude.size() > limits::digits) {
    throw Error(
        fmt::format("the {} has over {} digits, which is past the limit", what, limits::digits));
  }
  if (!consists_of(magnitude, decimal_digits)) {
    throw Error(fmt::format("the {} {} is not a whole number", what, excerpt(text)));
  }
  const BigInt value(std::string(magnitude), 10);
  return negative ? BigInt(-value) : value;
}

BigInt parse_generation(std::string_view text) {
  std::string number(text);
  std::erase(number, ',');
  BigInt generation = parse_integer(number, "generation");
  if (generation < 0) throw Error(fmt::format("the generation {} is negative", excerpt(text)));
  return generation;
}

std::int64_t with_digit(std::int64_t count, char digit) {
  count = 10 * count + (digit - '0');
  if (count > limits::extent) throw Error("a run count is past the limit of 10^15");
  return count;
}

void fail_on_extent() {
  throw Error("the pattern is wider or higher than the limit of 10^15 cells");
}

void fail_on_lost_line_ends() {
  throw Error("the pattern has been run together on one line, and this format needs its line ends");
}

void fail_at_character(std::string_view rest, std::string_view format) {
  std::string_view after = rest;
  take_character(after);
  const std::string_view character = rest.substr(0, rest.size() - after.size());
  const std::string shown = static_cast<unsigned char>(rest[0]) < ' '
                                ? fmt::format("the control code {}", static_cast<int>(rest[0]))
                                : excerpt(character);
  throw Error(fmt::format("{} does not belong in {}{}", shown, format,
                          after.empty() ? "" : ", at " + excerpt(rest)));
}

Cell default_corner(const Grid& grid, std::int64_t width, std::int64_t height) {
  if (!is_bounded(grid)) return {};
  const bool fits = width > 0 && height > 0 && grid_contains(grid, {width - 1, height - 1});
  return fits ? Cell{-(width / 2), -(height / 2)} : corner_of(grid);
}

Reading::Reading(Input& input, const ReadOptions& options, RowChoice rows, std::string folder,
                 std::optional<RuleShelf> bundle)
    : input_(input),
      options_(options),
      rows_(std::move(rows)),
      folder_(std::move(folder)),
      bundle_(std::move(bundle)) {
  if (options.rule) document_.rule = *options.rule;
}

std::optional<RowRange> Reading::wanted_rows() const {
  if (!rows_) return std::nullopt;
  return rows_(document_.rule);
}

void Reading::warn(const std::string& message) const {
  if (options_.warn) options_.warn(message);
}

void Reading::note_second_pattern() {
  if (std::exchange(has_second_pattern_, true)) return;
  warn(fmt::format("another pattern starts on line {}; only the first is read", input_.line()));
}

void Reading::set_rule(std::string_view text) {
  if (rule_text_ == text) return;
  rule_text_ = text;
  awaited_rule_line_.reset();
  has_marks_ = has_marked_states(text);
  if (options_.rule) return;
  if (!may_name_a_file(text)) {
    document_.rule = Rule::parse(text);
    return;
  }
  awaited_rule_line_ = input_.line();
  has_marks_ = false;
  document_.rule = RuleAccess::on_grid(Rule(), grid_of(text));
  // Room for 256 states would slow down every file that says `Life`.
  const std::optional<Rule> guess = well_known_rule(text);
  is_rule_guessed_ = guess.has_value();
  if (guess) document_.rule = *guess;
}

void Reading::add_rule_line(std::string_view line) {
  own_rule_file_.append(line).push_back('\n');
  input_.check_pattern_size(own_rule_file_.size());
}

void Reading::find_rule() {
  if (!awaited_rule_line_) return;
  std::vector<std::string> folders = options_.rule_folders;
  if (!folder_.empty()) folders.insert(folders.begin(), folder_);
  RuleSearch search = search_of_folders(folders, input_.budget());
  search.own_file = own_rule_file_;
  if (bundle_) search.shelves.insert(search.shelves.begin(), *bundle_);
  input_.blame_line(*std::exchange(awaited_rule_line_, std::nullopt));
  document_.rule = parse_rule(rule_text_.value_or(""), search);
  input_.blame_line(0);
}

int Reading::states() const {
  if (awaits_rule() && !is_rule_guessed_) return most_states;
  return std::max(document_.rule.states(), has_marks_ ? states_of_super : 2);
}

bool Reading::may_be_in_capitals() const {
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  return states() == 2 && (!awaits_rule() || std::ranges::none_of(*rule_text_, is_lower_case));
}

void Reading::require_state(int state) const {
  if (state < (awaits_rule() ? most_states : states())) return;
  if (state >= most_states) throw Error("a cell has a state above 255");
  throw Error(lack_of_state(document_.rule, state));
}

void Reading::apply_rule_to_states() {
  Pattern& pattern = document_.pattern;
  if (has_marks_ && has_live_states(pattern)) pattern = stacked(layers_of(pattern), true);
  const Pattern written = std::exchange(pattern, pattern.under(document_.rule));
  if (!has_marks_ || pattern.same_states(written)) return;
  warn(fmt::format("dropped the marks that {} lacks", document_.rule.text()));
  if (!document_.rule.has_marks() && !written.in_state(wall_state).empty()) {
    warn(
        "the cells of state 6 are walls that kill their neighbours; without them the pattern may "
        "run differently than in Golly");
  }
}

void Reading::add_comment(std::string_view text) {
  input_.count_comment(text);
  std::string comment = printable(text);
  comment.erase(comment.find_last_not_of(' ') + 1);
  if (!comment.empty() || !document_.comments.empty())
    document_.comments.push_back(std::move(comment));
}

void Reading::add_comment_line() {
  const char mark = input_.text()[0];
  const std::size_t start = input_.verbatim().find(mark);
  std::string_view text = start == std::string_view::npos ? input_.text().substr(1)
                                                          : input_.verbatim().substr(start + 1);
  const bool has_tag = mark == '#' && !text.empty() && (text.size() == 1 || is_blank(text[1]));
  const char tag = has_tag ? to_lower(text[0]) : '\0';
  if (tag == 'n' || tag == 'o') {
    return add_comment((tag == 'n' ? "Name: " : "Author: ") + std::string(trimmed(text.substr(1))));
  }
  if (tag == 'c' || tag == 'd') text.remove_prefix(1);
  take_prefix(text, " ");
  add_comment(text);
}

Document Reading::finish() && {
  auto& comments = document_.comments;
  while (!comments.empty() && comments.back().empty()) comments.pop_back();
  find_rule();
  apply_rule_to_states();
  Pattern& pattern = document_.pattern;
  if (is_bounded(document_.rule.grid())) {
    const Pattern inside = cropped_to_grid(pattern, document_.rule.grid());
    if (!PatternAccess::share_storage(inside, pattern)) {
      const BigInt dropped = pattern.population() - inside.population();
      warn(fmt::format("dropped {} live {} outside the grid {}", dropped.get_str(),
                       dropped == 1 ? "cell" : "cells", grid_text(document_.rule.grid())));
    }
    pattern = inside;
  }
  if (const std::optional<RowRange> rows = wanted_rows()) {
    const Box frame = frame_of_all_states(pattern);
    pattern = pattern.cropped({frame.x, rows->top, frame.width, rows->height});
  }
  return std::move(document_);
}

}  // namespace swarlife
