#pragma once

// Text that comes from users and their files. Nothing here depends on the locale.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace swarlife {

constexpr auto npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// Whether `text` is not empty and has only characters from `allowed`.
constexpr bool consists_of(std::string_view text, std::string_view allowed) {
  std::array<bool, 256> is_allowed{};
  for (const unsigned char c : allowed) is_allowed[c] = true;
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char c) { return is_allowed[c]; });
}

constexpr bool has_any_of(std::string_view text, std::string_view characters) {
  return std::ranges::any_of(characters, [&](char c) { return text.find(c) != npos; });
}

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The letters and digits in lower case, so that `Gosper_Gun` matches `gosper-gun`.
std::string name_key(std::string_view name);

/// Removes `prefix`, which is given in lower case, if `text` starts with it in any case.
bool take_prefix(std::string_view& text, std::string_view prefix);

/// Removes the first `count` characters, or all if there are fewer, and returns them.
std::string_view take_front(std::string_view& text, std::size_t count);

/// Removes all up to and including the first `separator`, and returns what stood in front of it.
std::string_view take_until(std::string_view& text, char separator);

/// Removes the digits at the start of `text` and returns them.
std::string_view take_digits(std::string_view& text);

/// The parts of `text` between any of the separators, without empty ones.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

/// None unless `word` is all digits. Numbers beyond 2^31 come out as that.
std::optional<std::int64_t> number_in(std::string_view word);

/// Throws Error, which names `what`, unless `word` is a number within the limits.
int number_between(std::string_view word, int least, int most, std::string_view what);

/// Removes one UTF-8 character from a non-empty text. A stray byte is U+FFFD.
char32_t take_character(std::string_view& text);

void append_utf8(std::string& text, char32_t character);

/// Undoes typography: odd spaces, dashes and full-width forms become ASCII, invisible marks go.
std::string without_typography(std::string_view text);

/// Valid UTF-8 on one line that is safe for a terminal: control codes become spaces or `?`.
std::string printable(std::string_view text);

/// The printable start of `text` in quotation marks, for a message.
std::string excerpt(std::string_view text);

}  // namespace swarlife
