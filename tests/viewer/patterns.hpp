#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/harness.hpp"

namespace swarlife {

/// A built-in name or the text of a file, under another rule if one is given.
inline Document document_of(const std::string& text, const std::string& rule = "") {
  return read_text(text, {.rule = rule.empty() ? std::nullopt : std::optional(Rule::parse(rule))});
}

inline Pattern placed(const std::string& text, std::int64_t x, std::int64_t y) {
  return read_text(text).pattern.translated(x, y);
}

inline Document together(const std::vector<Pattern>& patterns) {
  std::vector<Cell> cells;
  for (const Pattern& pattern : patterns) {
    for (const Cell cell : pattern.cells()) cells.push_back(cell);
  }
  return {Pattern::from_cells(cells)};
}

inline Pattern after(const Document& document, const BigInt& generations) {
  const char* engine = document.rule.family() == Rule::Family::two_state ? "quick" : "naive";
  Universe universe(document.pattern, document.rule, document.generation, {engine, 1});
  universe.advance(generations);
  return universe.pattern();
}

/// A macrocell of side 2^level whose north-east quarter is empty at every level above the leaves.
inline std::string sierpinski(int level) {
  std::string text = "[M2]\n**$**$\n";
  for (int at = 4; at <= level; ++at) {
    const std::string child = " " + std::to_string(at - 3);
    text.append(std::to_string(at)).append(child).append(" 0").append(child).append(child) += '\n';
  }
  return text;
}

}  // namespace swarlife
