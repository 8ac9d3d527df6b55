#include "rule/tables/symmetries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr auto moore_cells = std::to_array<Offset>(
    {{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}});
constexpr auto von_neumann_cells =
    std::to_array<Offset>({{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}});
constexpr auto hexagonal_cells =
    std::to_array<Offset>({{0, 0}, {0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}});
constexpr auto line_cells = std::to_array<Offset>({{0, 0}, {-1, 0}, {1, 0}});

struct NamedSymmetry {
  std::string_view name;
  std::string_view neighbours;  // The counts that have it, as digits.
  TableSymmetry symmetry;
};

constexpr auto named_symmetries = std::to_array<NamedSymmetry>({
    {"none", "2468", {}},
    {"reflect", "2", {.turns = 2}},  // On a line, that is half a turn.
    {"reflect_horizontal", "48", {.reflects = true}},
    {"rotate2", "6", {.turns = 2}},
    {"rotate3", "6", {.turns = 3}},
    {"rotate4", "48", {.turns = 4}},
    {"rotate4reflect", "48", {.turns = 4, .reflects = true}},
    {"rotate6", "6", {.turns = 6}},
    {"rotate6reflect", "6", {.turns = 6, .reflects = true}},
    {"rotate8", "8", {.turns = 8}},
    {"rotate8reflect", "8", {.turns = 8, .reflects = true}},
    {"permute", "2468", {.permutes = true}},
});

}  // namespace

std::span<const Offset> table_neighbourhood(std::string_view name) {
  const std::string key = name_key(name);
  if (key == "moore") return moore_cells;
  if (key == "vonneumann") return von_neumann_cells;
  if (key == "hexagonal") return hexagonal_cells;
  if (key == "onedimensional") return line_cells;
  throw Error(fmt::format(
      "the neighborhood {} is not supported, only Moore, vonNeumann, hexagonal and oneDimensional",
      excerpt(name)));
}

std::vector<std::vector<int>> TableSymmetry::arrangements(int neighbours) const {
  std::vector<std::vector<int>> all;
  for (int direction = 1; direction >= (reflects ? -1 : 1); direction -= 2) {
    for (int first = 0; first < neighbours; first += neighbours / turns) {
      std::vector<int>& order = all.emplace_back();
      for (int i = 0; i < neighbours; ++i) {
        order.push_back((first + neighbours + direction * i) % neighbours);
      }
    }
  }
  return all;
}

TableSymmetry table_symmetry(std::string_view name, int neighbours) {
  std::vector<std::string_view> names;
  for (const NamedSymmetry& named : named_symmetries) {
    if (named.neighbours.find(static_cast<char>('0' + neighbours)) == npos) continue;
    if (named.name == lowercase(name)) return named.symmetry;
    names.push_back(named.name);
  }
  throw Error(fmt::format("this neighborhood has no symmetries {}; it has {}", excerpt(name),
                          fmt::join(names, ", ")));
}

}  // namespace swarlife
