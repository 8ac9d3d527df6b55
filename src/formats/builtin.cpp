#include <algorithm>
#include <array>
#include <map>

#include "formats/common_names.hpp"
#include "support/text.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

constexpr auto patterns = std::to_array<BuiltinPattern>({
    {"glider", "The smallest spaceship, c/4 diagonal", "x = 3, y = 3\nbo$2bo$3o!"},
    {"lwss", "The lightweight spaceship, c/2 orthogonal", "x = 5, y = 4\no2bo$4bo$o3bo$b4o!"},
    {"mwss", "The middleweight spaceship", "x = 6, y = 5\n2bo$o3bo$5bo$o4bo$b5o!"},
    {"hwss", "The heavyweight spaceship", "x = 7, y = 5\n2b2o$o4bo$6bo$o5bo$b6o!"},
    {"copperhead", "A slow spaceship, c/10 orthogonal",
     "x = 8, y = 12\nb2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"block", "The commonest still life", "x = 2, y = 2\n2o$2o!"},
    {"beehive", "A still life of six cells", "x = 4, y = 3\nb2o$o2bo$b2o!"},
    {"eater", "The smallest still life that eats gliders", "x = 4, y = 4\n2o$obo$2bo$2b2o!"},
    {"blinker", "The smallest oscillator, period 2", "x = 3, y = 1\n3o!"},
    {"pulsar", "An oscillator of period 3",
     "x = 13, y = 13\n2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$"
     "o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
    {"pentadecathlon", "An oscillator of period 15", "x = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!"},
    {"r-pentomino", "Five cells that settle at generation 1103", "x = 3, y = 3\nb2o$2o$bo!"},
    {"herschel", "Seven cells that circuits pass on; they settle at generation 128",
     "x = 3, y = 4\no$obo$3o$2bo!"},
    {"b-heptomino", "Seven cells that become a Herschel and a block", "x = 4, y = 3\nob2o$3o$bo!"},
    {"pi-heptomino", "Seven cells that settle at generation 173", "x = 3, y = 3\n3o$obo$obo!"},
    {"acorn", "Seven cells that settle at generation 5206", "x = 7, y = 3\nbo$3bo$2o2b3o!"},
    {"rabbits", "Nine cells that settle at generation 17331", "x = 7, y = 3\no3b3o$3o2bo$bo!"},
    {"diehard", "Seven cells that vanish at generation 130", "x = 8, y = 3\n6bo$2o$bo3b3o!"},
    {"gosper-gun", "Bill Gosper's gun: a glider every 30 generations",
     "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
     "10bo5bo7bo$11bo3bo$12b2o!"},
    {"simkin-gun", "Michael Simkin's gun: a glider every 120 generations",
     "x = 33, y = 21\n2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$"
     "20b2o$20bo$21b3o$23bo!"},
    {"switch-engine", "Ten cells that become a switch engine and lay blocks for ever",
     "x = 8, y = 6\n6bo$4bob2o$4bobo$4bo$2bo$obo!"},
});

/// Those above, and every object that identify() has a name for.
std::map<std::string, BuiltinPattern> all_named_patterns() {
  std::map<std::string, BuiltinPattern> named;
  for (const BuiltinPattern& pattern : patterns) named.emplace(name_key(pattern.name), pattern);
  for (const auto& [apgcode, name, seed] : common_names()) {
    named.emplace(name_key(name), BuiltinPattern{name, "", seed.empty() ? apgcode : seed});
  }
  return named;
}

}  // namespace

std::span<const BuiltinPattern> builtin_patterns() { return patterns; }

const BuiltinPattern* find_builtin(std::string_view name) {
  const auto fits_in_name = [](char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == ' ';
  };
  if (!std::all_of(name.begin(), name.end(), fits_in_name)) return nullptr;
  const std::string key = name_key(name);
  static const std::map<std::string, BuiltinPattern> by_key = all_named_patterns();
  const auto found = by_key.find(key);
  return found == by_key.end() ? nullptr : &found->second;
}

}  // namespace swarlife
