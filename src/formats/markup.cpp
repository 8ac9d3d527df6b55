#include "formats/markup.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "support/text.hpp"

namespace swarlife {
namespace {

using Kind = Mark::Kind;

constexpr char dos_end_of_file = 0x1a;

struct Spelling {
  std::string_view text;
  Kind kind;
};

constexpr auto tags = std::to_array<Spelling>({
    {"code", Kind::fence},      {"pre", Kind::fence},          {"textarea", Kind::fence},
    {"rle", Kind::fence},       {"viewer", Kind::fence},       {"br", Kind::line_break},
    {"p", Kind::decoration},    {"div", Kind::decoration},     {"span", Kind::decoration},
    {"html", Kind::decoration}, {"body", Kind::decoration},    {"blockquote", Kind::decoration},
    {"tt", Kind::decoration},   {"spoiler", Kind::decoration}, {"quote", Kind::decoration},
    {"font", Kind::decoration}, {"size", Kind::decoration},    {"nowiki", Kind::decoration},
    {"b", Kind::decoration},    {"i", Kind::decoration},
});

constexpr auto signs = std::to_array<Spelling>({
    {"\\r\\n", Kind::line_break},
    {"\\n", Kind::line_break},
    {"\xc2\x85", Kind::line_break},
    {"\u2028", Kind::line_break},
    {"\u2029", Kind::line_break},
    {"`", Kind::decoration},
    {"\"", Kind::decoration},
    {"\u201c", Kind::decoration},
    {"\u201d", Kind::decoration},
    {"||", Kind::decoration},
});

/// `[name]` or `<name>`, with a slash or attributes.
Mark tag_at_start(std::string_view text) {
  constexpr std::size_t longest_tag = 200;
  const std::size_t close = text.substr(0, longest_tag).find(text[0] == '[' ? ']' : '>');
  if (close == npos) return {};
  std::string_view inside = text.substr(1, close - 1);
  take_prefix(inside, "/");
  const std::string name = lowercase(inside.substr(0, inside.find_first_of(" =/:")));
  for (const Spelling& tag : tags) {
    if (tag.text == name) return {tag.kind, 0, close + 1};
  }
  return {};
}

/// A Markdown fence, with the name of a language if that is all that follows.
Mark fence_at_start(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of(text[0]), text.size());
  const std::string_view word = trimmed(text.substr(end));
  const bool names_language =
      !word.empty() && is_letter(word[0]) && !consists_of(word, "oO") &&
      std::all_of(word.begin(), word.end(), [](char c) { return is_letter(c) || is_digit(c); });
  return {Kind::fence, 0, names_language ? text.size() : end};
}

Mark mark_at_start(std::string_view text) {
  if (text[0] == '[' || text[0] == '<') return tag_at_start(text);
  if (text.starts_with("```") || text.starts_with("~~~")) return fence_at_start(text);
  for (const Spelling& sign : signs) {
    if (text.starts_with(sign.text)) return {sign.kind, 0, sign.text.size()};
  }
  return {};
}

/// Removes `&name;` or `&#number;` from the start of the text and returns its character, or 0.
char32_t take_entity(std::string_view& text) {
  constexpr auto named = std::to_array<std::pair<std::string_view, char32_t>>(
      {{"&nbsp;", ' '}, {"&amp;", '&'}, {"&gt;", '>'}});
  for (const auto& [name, character] : named) {
    if (take_prefix(text, name)) return character;
  }
  std::string_view rest = text;
  if (!take_prefix(rest, "&#")) return 0;
  const auto code = static_cast<char32_t>(number_in(take_digits(rest)).value_or(0));
  if (code < ' ' || code > 0xffff || !take_prefix(rest, ";")) return 0;
  text = rest;
  return code;
}

/// The ASCII characters that can start markup.
constexpr std::string_view markup_starters = "[<>&`\"\\|~\x1a";

constexpr auto may_be_markup_table = [] {
  std::array<bool, 256> table{};
  std::fill(table.begin() + 0x80, table.end(), true);
  for (const char c : markup_starters) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

bool may_be_markup(char c) { return may_be_markup_table[static_cast<unsigned char>(c)]; }

}  // namespace

bool may_have_markup(std::string_view text) {
  constexpr std::size_t long_text = 256;
  if (text.size() < long_text) return std::any_of(text.begin(), text.end(), may_be_markup);
  // One pass of memchr for each character is several times faster than one pass with the table.
  std::uint8_t all_bits = 0;
  for (const char c : text) all_bits |= static_cast<std::uint8_t>(c);
  return all_bits >= 0x80 || std::any_of(markup_starters.begin(), markup_starters.end(),
                                         [&](char c) { return text.find(c) != npos; });
}

Mark first_mark(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!may_be_markup(text[at])) continue;
    const Mark mark = mark_at_start(text.substr(at));
    if (mark.kind != Kind::none) return {mark.kind, at, at + mark.end};
  }
  return {Kind::none, text.size(), text.size()};
}

std::string without_markup(std::string_view text) {
  while (text.ends_with(dos_end_of_file)) text.remove_suffix(1);
  std::string unescaped;
  while (!text.empty()) {
    if (const char32_t entity = text[0] == '&' ? take_entity(text) : 0; entity != 0) {
      append_utf8(unescaped, entity);
      continue;
    }
    if (text[0] == '\\' && text.size() > 1 && consists_of(text.substr(1, 1), "#$*!.-_[]")) {
      text.remove_prefix(1);
    }
    unescaped += text[0];
    text.remove_prefix(1);
  }
  std::string plain = without_typography(unescaped);
  const std::size_t quote = plain.substr(0, plain.find_first_not_of("> \t")).rfind('>');
  return quote == npos ? plain : plain.substr(quote + 1);
}

}  // namespace swarlife
