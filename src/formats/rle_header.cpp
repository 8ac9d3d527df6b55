#include "formats/rle_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view separators = ",; \t";

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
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

bool starts_cells(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  return word.find_first_of("$!") != npos ||
         (consists_of(word, "0123456789bo") && word.find('o') != npos);
}

/// A value may hold blanks and commas. It ends at the next key, at cells or at a remark.
std::string_view take_value(std::string_view& text) {
  std::string_view rest = text;
  std::size_t end = 0;
  for (bool more = true; more;) {
    rest.remove_prefix(std::min(rest.find_first_of(separators), rest.size()));
    end = text.size() - rest.size();
    skip(rest, separators);
    std::string_view key = rest;
    more = !rest.empty() && take_key(key).empty() && !starts_cells(rest) && rest[0] != '#' &&
           rest[0] != '(';
  }
  const std::string_view value = text.substr(0, end);
  text = rest;
  return value;
}

std::int64_t take_size(std::string_view& text, std::string_view key) {
  const std::string_view written = text;
  const std::string_view digits = take_digits(text);
  if (digits.empty() || (!text.empty() && separators.find(text[0]) == npos)) {
    throw Error(fmt::format("the header's {} must be a count of cells, not {}", key,
                            excerpt(written.substr(0, written.find_first_of(separators)))));
  }
  // Only placement depends on the size, and one too large to count fits no grid either.
  std::int64_t size = std::numeric_limits<std::int64_t>::max();
  std::from_chars(digits.data(), digits.data() + digits.size(), size);
  return size;
}

}  // namespace

bool starts_rle_header(std::string_view line) {
  const std::string key = take_key(line);
  return key == "x" || key == "y" || key == "rule";
}

std::size_t find_rle_header(std::string_view line) {
  for (std::size_t at = line.find_first_of("xX"); at != npos;
       at = line.find_first_of("xX", at + 1)) {
    std::string_view rest = line.substr(at);
    if (take_key(rest) != "x" || take_digits(rest).empty()) continue;
    skip(rest, separators);
    if (take_key(rest) == "y") return at;
  }
  return npos;
}

std::optional<std::string_view> take_rle_header(std::string_view& line, RleHeader& header) {
  std::optional<std::string_view> rule;
  for (std::string key = take_key(line); !key.empty(); key = take_key(line)) {
    if (key == "x" || key == "y") {
      (key == "x" ? header.width : header.height) = take_size(line, key);
    } else if (const std::string_view value = take_value(line); key == "rule") {
      rule = value;
    }
    skip(line, separators);
  }
  if (line.starts_with('#') || line.starts_with('(')) line = {};
  return rule;
}

}  // namespace swarlife
