#pragma once

#include <algorithm>
#include <array>
// Text that comes from users and their files. Nothing here depends on the locale.

#include <cstddef>
#include <string>
#include <string_view>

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

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The letters and digits in lower case, so that `Gosper_Gun` matches `gosper-gun`.
std::string name_key(std::string_view name);

/// Removes `prefix`, which is given in lower case, if `text` starts with it in any case.
bool take_prefix(std::string_view& text, std::string_view prefix);

/// Removes the digits at the start of `text` and returns them.
std::string_view take_digits(std::string_view& text);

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
