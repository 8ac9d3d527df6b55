// Births and survivals on triangles, in LifeViewer's notation.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "rule/families/families.hpp"
#include "rule/families/phases.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The neighbours of a triangle that points down: `e` across an edge, `r` straight through a
/// corner, and `o` the others at its corners.
constexpr std::array<std::string_view, 3> triangle_neighbours{"roeor", "oe.eo", ".oro."};

struct TriangleSuffix {
  std::string_view text;
  std::string_view kinds;
};

constexpr auto triangle_suffixes = std::to_array<TriangleSuffix>({{"L", "ero"},
                                                                  {"LE", "e"},
                                                                  {"LV", "ro"},
                                                                  {"LI", "er"},
                                                                  {"LO", "o"},
                                                                  {"LB", "eo"},
                                                                  {"LR", "r"}});

constexpr std::string_view triangle_counts = "0123456789xyz";

Weights triangle_weights(std::string_view kinds) {
  return weights_where(2, [&](int dx, int dy) {
    return std::abs(dy) <= 1 && kinds.find(triangle_neighbours[dy + 1][dx + 2]) != npos;
  });
}

struct TriangleHalf {
  Counts counts;
  std::string text;
};

TriangleHalf take_triangle_half(std::string_view& text, std::int64_t neighbours) {
  TriangleHalf half;
  const std::string_view digits = take_front(text, text.find_first_not_of(triangle_counts));
  for (std::int64_t count = 0; count < std::ssize(triangle_counts); ++count) {
    if (digits.find(triangle_counts[count]) == npos) continue;
    if (count > neighbours) {
      throw Error(fmt::format("a cell has only {} neighbours, not {}", neighbours, count));
    }
    half.counts.push_back({count, count});
    half.text += "0123456789XYZ"[count];
  }
  half.counts = in_order(half.counts);
  return half;
}

}  // namespace

std::optional<Rule> parse_triangular(std::string_view text) {
  const std::string lower = lowercase(text);
  const std::size_t end = lower.rfind('l');
  const auto suffix =
      std::ranges::find(triangle_suffixes, end == npos ? "" : lower.substr(end),
                        [](const TriangleSuffix& known) { return lowercase(known.text); });
  if (suffix == triangle_suffixes.end() ||
      !consists_of(lower.substr(0, end), "0123456789xyzbscg/_")) {
    return std::nullopt;
  }
  const CountedText counted =
      split_state_count(lower.substr(0, end)).value_or(CountedText{lower.substr(0, end), "2"});
  const int states = number_between(counted.states, 2, most_states, "the number of states");
  const Weights weights = triangle_weights(suffix->kinds);
  std::string_view rest = counted.rule;
  const auto halves = take_births_and_survivals<TriangleHalf>(
      rest, [&] { return take_triangle_half(rest, weights.total(1)); });
  if (!rest.empty() || !halves) {
    throw Error("give the births and the survivals once each, as in B45/S34L");
  }
  const auto& [birth, survival] = *halves;
  if (states > 2 && holds_count(birth.counts, 0)) throw Error("a Generations rule cannot have B0");
  const std::string name = states == 2 ? fmt::format("B{}/S{}", birth.text, survival.text)
                                       : fmt::format("{}/{}/{}", survival.text, birth.text, states);
  return triangular_rule({.name = name + std::string(suffix->text),
                          .states = states,
                          .is_known_to_golly = false,
                          .has_live_background = holds_count(birth.counts, 0)},
                         weights, {birth.counts, survival.counts});
}

}  // namespace swarlife
