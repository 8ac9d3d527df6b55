#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "rule/definition.hpp"
#include "rule/spelling.hpp"
#include "states/harness.hpp"

namespace swarlife {

inline Rule rule_in(const std::string& file, const std::string& grid = "",
                    std::uint64_t memory = 1 << 28) {
  const std::string text = "@RULE Test\n" + file;
  return parse_rule("Test" + grid, {.own_file = text, .memory = memory});
}

/// A table that leaves empty space alone, with the plainest possible way to look a cell up in it.
struct RandomTable {
  struct Shape {
    std::string neighbourhood;
    std::string symmetries;
    int neighbours;
    int turns;  // 0 permutes.
    bool reflects;
  };
  using Line = std::vector<std::string>;

  Shape shape;
  int states;
  std::map<std::string, std::vector<int>> variables;
  std::vector<Line> lines;

  RandomTable(int state_count, int line_count) : states(state_count) {
    shape = one_of<Shape>({{"Moore", "none", 8, 1, false},
                           {"Moore", "rotate4", 8, 4, false},
                           {"Moore", "rotate8", 8, 8, false},
                           {"Moore", "rotate4reflect", 8, 4, true},
                           {"Moore", "rotate8reflect", 8, 8, true},
                           {"Moore", "reflect_horizontal", 8, 1, true},
                           {"vonNeumann", "none", 4, 1, false},
                           {"vonNeumann", "rotate4", 4, 4, false},
                           {"vonNeumann", "rotate4reflect", 4, 4, true},
                           {"vonNeumann", "reflect_horizontal", 4, 1, true},
                           {"vonNeumann", "permute", 4, 0, false},
                           {"hexagonal", "rotate2", 6, 2, false},
                           {"hexagonal", "rotate3", 6, 3, false},
                           {"hexagonal", "rotate6", 6, 6, false},
                           {"hexagonal", "rotate6reflect", 6, 6, true},
                           {"hexagonal", "permute", 6, 0, false},
                           {"oneDimensional", "reflect", 2, 2, false},
                           {"oneDimensional", "permute", 2, 0, false}});
    // Many states in many arrangements would expand past the memory budget.
    if (states > 20 && shape.neighbours > 4 && shape.turns != 1) {
      shape = {shape.neighbourhood, "none", shape.neighbours, 1, false};
    }
    std::mt19937 random(between(0, 1 << 20));
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (const char name : std::string("abcdefghi")) {
      std::vector<int>& listed = variables[{name}] = {0, 1};
      // With more kinds of set than two, some of these tables would take seconds to compile.
      const int stride = 1 + below(2);
      for (int state = 2; state < states; state += stride) listed.push_back(state);
    }
    variables["p"] = {states - 1, 1};
    lines.emplace_back(shape.neighbours + 2, "0");
    while (std::ssize(lines) <= line_count) {
      Line& line = lines.emplace_back();
      for (int i = 0; i <= shape.neighbours; ++i) {
        const int kind = below(4 + shape.neighbours);
        line.push_back(kind == 0  ? "p"
                       : kind < 4 ? std::to_string(below(2))
                                  : std::string(1, 'a' + i));
      }
      const bool has_p = std::ranges::count(line, "p") != 0;
      line.push_back(has_p && below(2) == 0 ? "p"
                                            : std::to_string(below(below(2) == 0 ? 2 : states)));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n", states,
                                   shape.neighbourhood, shape.symmetries);
    for (const auto& [name, listed] : variables) {
      text += fmt::format("var {}={{{}}}\n", name, fmt::join(listed, ","));
    }
    for (const Line& line : lines) text += fmt::format("{}\n", fmt::join(line, ","));
    return text;
  }

  /// `cells` are the centre, then the neighbours clockwise.
  [[nodiscard]] int next(const std::vector<int>& cells) const {
    const std::vector<std::vector<int>> all = arrangements(cells);
    for (const Line& line : lines) {
      const bool is_bound = std::ranges::count(line, "p") > 1;
      for (const int p : variables.at("p")) {
        const auto fits = [&](const std::string& entry, int state) {
          if (entry == "p" && is_bound) return state == p;
          if (!variables.contains(entry)) return state == std::stoi(entry);
          return std::ranges::count(variables.at(entry), state) != 0;
        };
        const auto matches = [&](const std::vector<int>& order) {
          return std::equal(line.begin(), line.end() - 1, order.begin(), fits);
        };
        if (std::ranges::any_of(all, matches))
          return line.back() == "p" ? p : std::stoi(line.back());
      }
    }
    return cells[0];
  }

 private:
  [[nodiscard]] std::vector<std::vector<int>> arrangements(std::vector<int> cells) const {
    std::vector<std::vector<int>> all;
    const auto first = cells.begin() + 1;
    if (shape.turns == 0) {
      std::sort(first, cells.end());
      do all.push_back(cells);
      while (std::next_permutation(first, cells.end()));
    }
    for (int turn = 0; turn < shape.turns; ++turn) {
      std::rotate(first, first + shape.neighbours / shape.turns, cells.end());
      all.push_back(cells);
      if (!shape.reflects) continue;
      all.push_back(cells);
      std::reverse(all.back().begin() + 2, all.back().end());
    }
    return all;
  }
};

}  // namespace swarlife
