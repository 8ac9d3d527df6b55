#include "viewer/soup_id.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "support/text.hpp"
#include "swarlife/search.hpp"

namespace swarlife::viewer {
namespace {

/// Split as a shell would, where nothing is within single quotes.
std::vector<std::string> words_between(std::string_view separators, std::string_view text) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '\'') {
      is_quoted = !is_quoted;
    } else if (is_quoted || separators.find(c) == npos) {
      words.back() += c;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

std::string word_after(std::string_view name, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, name);
  return words.end() - found > 1 ? found[1] : "";
}

/// A seed and an index. The start of an apgcode or of a pattern's cells rules it out.
bool may_be_soup_id(std::string_view word) {
  const bool is_apgcode = word.starts_with("ov_") || word.starts_with("zz_") ||
                          (word.size() > 2 && is_digit(word[2]) &&
                           (word.starts_with("yl") || (word[0] == 'x' && word.find('_') != npos)));
  return is_digit(word.back()) && !is_apgcode && word.find_first_of("$#=/") == npos;
}

}  // namespace

std::optional<NamedSoup> soup_named_by(std::string_view text) {
  constexpr std::size_t longest_line = 2000;
  text = trimmed(text);
  if (text.empty() || text.size() > longest_line || text.find('\n') != npos) return std::nullopt;
  if (text.find("--hashsoup") != npos) {
    const std::vector<std::string> words = words_between(" \t=", text);
    const std::string symmetry = word_after("--symmetry", words);
    const std::string rule = word_after("--rule", words);
    return NamedSoup{word_after("--hashsoup", words), symmetry.empty() ? "C1" : symmetry,
                     rule.empty() ? "B3/S23" : rule};
  }
  constexpr std::string_view in_address = "/hashsoup/";
  const std::size_t path = text.find(in_address);
  std::vector<std::string> words = path == npos
                                       ? words_between(" \t", text)
                                       : words_between("/", text.substr(path + in_address.size()));
  if (words.empty() || words.size() > 3) return std::nullopt;
  words.resize(3);
  if (path != npos) std::swap(words[0], words[1]);
  const bool has_symmetry = words[1].empty() || std::ranges::count(soup_symmetries(), words[1]) > 0;
  if (!has_symmetry || words[0].empty() || !may_be_soup_id(words[0])) return std::nullopt;
  return NamedSoup{words[0], words[1], words[2]};
}

}  // namespace swarlife::viewer
