#include "formats/rle_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <string>

#include "formats/reading.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view separators = ",; \t";

void skip(std::string_view& text, std::string_view characters) {
  take_front(text, text.find_first_not_of(characters));
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(separators));
}

/// Removes a word and the separators behind it.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = take_front(text, text.find_first_of(separators));
  skip(text, separators);
  return word;
}

/// Removes `key =` and returns the key in lower case. Otherwise it changes and returns nothing.
std::string take_key(std::string_view& text) {
  constexpr std::size_t longest_key = 20;
  std::size_t length = 0;
  while (length < std::min(text.size(), longest_key) && is_letter(text[length])) ++length;
  std::string_view rest = text.substr(length);
  skip(rest, " \t");
  if (length == 0 || !take_prefix(rest, "=")) return {};
  skip(rest, " \t");
  std::string key = lowercase(text.substr(0, length));
  text = rest;
  return key;
}

/// Behind the first key, `rule` needs no equals sign.
std::string take_later_key(std::string_view& text) {
  std::string key = take_key(text);
  if (!key.empty() || !(take_prefix(text, "rule ") || take_prefix(text, "rule:"))) return key;
  skip(text, " \t");
  return "rule";
}

/// A word that can only be cells.
bool is_cell_word(std::string_view word) {
  return word.find('$') != npos || (word.find('!') != npos && could_be_runs(word)) ||
         (consists_of(word, "0123456789bo") && word.find('o') != npos);
}

/// A value may hold blanks and commas. Once it has `least` characters, it ends at the next key, at
/// cells or at a remark.
std::string_view take_value(std::string_view& text, std::size_t least = 0) {
  const std::string_view all = text;
  for (;;) {
    const std::size_t start = all.size() - text.size();
    const std::size_t end = start + take_word(text).size();
    std::string_view key = text;
    if (text.empty() ||
        (end >= least && (!take_later_key(key).empty() || is_cell_word(first_word(text)) ||
                          text[0] == '#' || text[0] == '('))) {
      return all.substr(0, end);
    }
  }
}

/// The length of the longest well-known name of several words that starts the text, or 0. Those
/// words may look like keys, cells or remarks: `Two-dots rule 1`, `Hexrule b2o`, `notlife
/// (Wright)`.
std::size_t long_name_at(std::string_view text) {
  constexpr int most_words = 6;
  std::size_t length = 0;
  std::string_view rest = text;
  if (has_any_of(take_word(rest), "/")) return 0;
  for (int words = 2; words <= most_words && !rest.empty(); ++words) {
    const std::size_t start = text.size() - rest.size();
    const std::size_t end = start + take_word(rest).size();
    if (well_known_rule(text.substr(0, end))) length = end;
  }
  return length;
}

/// Whether `behind`, which follows a whole rule, can only be a remark. Text that may be part of the
/// rule is never skipped.
bool is_remark(std::string_view rule, std::string_view behind) {
  constexpr auto parts =
      std::to_array<std::string_view>({"b", "s", "h", "ht", "v", "l", "le", "lv", "li", "lo", "lb",
                                       "lr", "history", "super", "investigator"});
  const std::string_view gap = behind.substr(0, behind.find_first_not_of(separators));
  const std::string word = lowercase(first_word(behind.substr(gap.size())));
  const bool is_year = word.size() == 4 && consists_of(word, "0123456789") &&
                       (word.starts_with("19") || word.starts_with("20"));
  if (word == "by") return true;
  // A name may go on in any words, and a list of fields in any field.
  if (has_any_of(rule, ",") && !has_any_of(rule, ":")) {
    return !has_any_of(gap, ",") && word.size() > 2 &&
           consists_of(word, "abcdefghijklmnopqrstuvwxyz");
  }
  if (may_name_a_file(rule) && !has_any_of(rule, ":")) return is_year && has_any_of(gap, ",");
  if (!has_any_of(gap, " \t") || has_any_of(word, "0123456789/:|+*@"))
    return is_year && has_any_of(gap, " ");
  return std::ranges::find(parts, word) == parts.end();
}

/// The rule in `B36/S23 HighLife` or `Day & Night by me`; the whole value if it has no remark.
std::string_view rule_in(std::string_view value, std::size_t least) {
  constexpr int most_words = 16;
  std::string_view rest = value;
  for (int words = 1; words <= most_words; ++words) {
    const std::size_t start = value.size() - rest.size();
    const std::string_view rule = value.substr(0, start + take_word(rest).size());
    if (rest.empty()) break;
    if (rule.size() >= least && is_remark(rule, value.substr(rule.size())) &&
        (may_name_a_file(rule) || is_rule(rule)))
      return rule;
  }
  return value;
}

void take_rule(std::string_view& text, HeaderLine& header) {
  const std::size_t least = long_name_at(text);
  const std::string_view value = take_value(text, least);
  if (header.rule) return;
  header.rule = rule_in(value, least);
  header.after_rule = value.substr(header.rule->size());
  skip(header.after_rule, separators);
  // An unknown name of several words is more likely a sentence.
  const bool is_talk = least == 0 && header.rule->find(' ') != npos &&
                       may_name_a_file(*header.rule) && !is_rule(*header.rule);
  header.has_remark = header.has_remark || !header.after_rule.empty() || is_talk;
}

/// Straight behind the keys, cells may be spaced in any way. A bare number is no cell.
bool starts_cells(std::string_view text, bool after_remark) {
  if (is_cell_word(first_word(text))) return true;
  return !after_remark && could_be_runs(text) && has_any_of(text, "bo$A") &&
         !has_any_of(text, "prstuvw");
}

}  // namespace

bool could_be_runs(std::string_view text) {
  const std::string_view runs = text.substr(0, text.find('!'));
  return std::all_of(runs.begin(), runs.end(), [](char c) {
    return is_digit(c) || is_blank(c) || is_state_letter(c) || (c >= 'o' && c <= 'z') || c == 'b' ||
           c == '.' || c == '$';
  });
}

bool looks_like_rle_data(std::string_view text) {
  const std::string_view runs = text.substr(0, text.find('!'));
  if (consists_of(runs, "0123456789boxyz$BO.A \t") && has_any_of(runs, "$")) {
    return has_any_of(runs, "oxyzOA");
  }
  return consists_of(runs, "0123456789bo \t") && has_any_of(runs, "bo") &&
         has_any_of(text, "0123456789!");
}

bool looks_like_state_runs(std::string_view text) {
  const std::string_view runs = text.substr(0, text.find('!'));
  return consists_of(runs, "0123456789$.ABCDEFGHIJKLMNOPQRSTUVWXbopqrstuvwxy \t") &&
         std::ranges::any_of(runs, is_state_letter) && has_any_of(text, "0123456789$!");
}

std::vector<std::string> lines_run_together(std::string_view text) {
  const std::size_t header = find_rle_header(text);
  std::string_view comments = text.substr(0, header);
  std::vector<std::string> lines;
  while (!comments.empty()) {
    std::size_t end = comments.find(" #");
    // `Gun #2` is one comment.
    while (end != npos && (end + 2 == comments.size() || !is_letter(comments[end + 2]))) {
      end = comments.find(" #", end + 1);
    }
    lines.emplace_back(trimmed(comments.substr(0, end)));
    comments.remove_prefix(end == npos ? comments.size() : end + 1);
  }
  lines.emplace_back(text.substr(header));
  return lines;
}

bool starts_rle_header(std::string_view line) {
  const std::string key = take_key(line);
  return key == "x" || key == "y" || key == "rule";
}

std::size_t find_rle_header(std::string_view line) {
  for (std::size_t at = line.find_first_of("xX"); at != npos;
       at = line.find_first_of("xX", at + 1)) {
    std::string_view rest = line.substr(at);
    if (take_key(rest) != "x") continue;
    take_prefix(rest, "-");
    if (take_digits(rest).empty()) continue;
    skip(rest, separators);
    if (take_key(rest) == "y") return at;
  }
  return npos;
}

HeaderLine split_rle_header(std::string_view line) {
  HeaderLine header;
  bool is_comment = false;
  bool after_remark = false;
  while (!line.empty()) {
    const std::string key = take_later_key(line);
    if (key == "x" || key == "y") {
      std::optional<std::string_view>& size = key == "x" ? header.width : header.height;
      size = size.value_or(take_word(line));
    } else if (key == "rule") {
      take_rule(line, header);
    } else if (!key.empty()) {
      take_value(line);
    } else if (!is_comment && starts_cells(line, after_remark)) {
      header.cells = line;
      break;
    } else {
      is_comment = is_comment || line[0] == '#';
      header.has_remark = after_remark = true;
      take_word(line);
    }
  }
  return header;
}

std::int64_t header_size(std::string_view value, std::string_view key) {
  if (!value.empty() && (is_letter(value[0]) || has_any_of(value, "bor$!"))) {
    throw Error(
        fmt::format("the header's {} must be a count of cells, not {}", key, excerpt(value)));
  }
  const std::string_view digits = take_digits(value);
  if (digits.empty()) return 0;
  // Only placement depends on the size, and one too large to count fits no grid either.
  std::int64_t size = std::numeric_limits<std::int64_t>::max();
  std::from_chars(digits.data(), digits.data() + digits.size(), size);
  return size;
}

}  // namespace swarlife
