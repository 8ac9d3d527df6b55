#include "support/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

constexpr bool is_direction_mark(char32_t c) {
  return c == 0x61c || within(c, 0x200e, 0x200f) || within(c, 0x202a, 0x202e) ||
         within(c, 0x2066, 0x2069);
}

constexpr bool is_invisible(char32_t c) {
  return c == 0xad || c == 0x180e || c == 0xfeff || within(c, 0x200b, 0x200d) ||
         within(c, 0x2060, 0x2064) || is_direction_mark(c);
}

constexpr bool is_odd_space(char32_t c) {
  return c == 0xa0 || c == 0x1680 || within(c, 0x2000, 0x200a) || c == 0x202f || c == 0x205f ||
         c == 0x3000;
}

constexpr bool is_line_separator(char32_t c) { return c == 0x85 || within(c, 0x2028, 0x2029); }

constexpr char32_t replacement_character = 0xfffd;

/// The bytes that word processors put among cells and numbers in 8-bit text, which is no UTF-8.
constexpr std::array<std::pair<char, std::string_view>, 6> stray_typography{
    {{'\xa0', " "}, {'\xad', ""}, {'\x96', "-"}, {'\x97', "-"}, {'\x85', "..."}, {'\x92', "'"}}};

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string name_key(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
  return key;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.size() >= prefix.size() &&
                     std::equal(prefix.begin(), prefix.end(), text.begin(),
                                [](char wanted, char c) { return wanted == to_lower(c); });
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view take_front(std::string_view& text, std::size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view front = take_front(text, text.find(separator));
  take_front(text, 1);
  return front;
}

std::string_view take_digits(std::string_view& text) {
  return take_front(text, std::ranges::find_if_not(text, is_digit) - text.begin());
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  words.reserve(12);
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != npos;) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    words.push_back(text.substr(start, end - start));
    start = end;
  }
  return words;
}

std::optional<std::int64_t> number_in(std::string_view word) {
  if (word.empty()) return std::nullopt;
  std::int64_t number = 0;
  for (const char digit : word) {
    if (!is_digit(digit)) return std::nullopt;
    number = std::min(number * 10 + (digit - '0'), std::int64_t{1} << 31);
  }
  return number;
}

int number_between(std::string_view word, int least, int most, std::string_view what) {
  const std::optional<std::int64_t> number = number_in(word);
  if (number && *number >= least && *number <= most) return static_cast<int>(*number);
  throw Error(fmt::format("{} must be from {} to {}, not {}", what, least, most, excerpt(word)));
}

char32_t take_character(std::string_view& text) {
  constexpr std::size_t longest_character = 4;
  if (static_cast<unsigned char>(text[0]) < 0x80) return take_front(text, 1)[0];
  const char* const start = text.data();
  const char* next = start;
  const bool is_stray =
      utf8::find_invalid(start, start + std::min(text.size(), longest_character)) == start;
  const char32_t character = is_stray ? replacement_character : utf8::unchecked::next(next);
  text.remove_prefix(is_stray ? 1 : next - start);
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  utf8::unchecked::append(character, std::back_inserter(text));
}

std::string without_typography(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char first = text[0];
    const char32_t c = take_character(text);
    if (c == replacement_character) {
      const auto known =
          std::ranges::find(stray_typography, first, [](const auto& entry) { return entry.first; });
      plain += known != stray_typography.end() ? known->second : "\ufffd";
    } else if (is_odd_space(c)) {
      plain += ' ';
    } else if (within(c, 0x2010, 0x2015) || c == 0x2212) {
      plain += '-';
    } else if (c == 0x2026) {
      plain += "...";
    } else if (within(c, 0xff01, 0xff5e)) {
      plain += static_cast<char>(c - 0xff01 + '!');
    } else if (!is_invisible(c)) {
      append_utf8(plain, c);
    }
  }
  return plain;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (within(c, '\t', '\r') || is_line_separator(c)) {
      safe += ' ';
    } else if (c < ' ' || within(c, 0x7f, 0x9f) || is_direction_mark(c)) {
      safe += '?';
    } else {
      append_utf8(safe, c);
    }
  }
  return safe;
}

std::string excerpt(std::string_view text) {
  constexpr int most_characters = 60;
  std::string_view rest = text;
  for (int i = 0; i < most_characters && !rest.empty(); ++i) take_character(rest);
  text.remove_suffix(rest.size());
  return "'" + printable(text) + (rest.empty() ? "'" : "...'");
}

}  // namespace swarlife
