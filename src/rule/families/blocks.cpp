// The two families that are a list of 16 numbers: Norman Margolus's blocks of 2x2 cells, and
// Kenichi Morita's partitioned cells.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "rule/families/families.hpp"
#include "rule/families/phases.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using BlockTable = std::array<int, 16>;

constexpr int full_block = 15;

BlockTable block_table_in(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text, ",;");
  BlockTable table{};
  if (words.size() != table.size()) {
    throw Error(fmt::format("it takes 16 numbers, not {}", words.size()));
  }
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = number_between(words[i], 0, full_block, "an entry");
  return table;
}

/// The numbers behind `M` or `MS,D`, or nothing.
std::string_view margolus_numbers(std::string_view text) {
  const bool is_marked = take_prefix(text, "ms,d") || take_prefix(text, "m");
  return is_marked && !text.empty() && is_digit(text[0]) && text.find_first_of(",;") != npos ? text
                                                                                             : "";
}

/// For the cell at `place` in its block: NW, NE, SW or SE. A summary is the block's value, and
/// above it whether the block has a wall, and whether that is the cell itself. What is stored under
/// a live background is the opposite, so the block may be inverted on its way in and out.
Transition block_transition(const BlockTable& table, int place, int inverted_in, int inverted_out) {
  using Summary = Transition::Summary;
  constexpr Summary has_wall = 16;
  constexpr Summary is_wall = 32;
  return {offsets_within(1),
          [place](Summary so_far, Offset cell, int state) {
            const int x = place % 2 + cell.dx;
            const int y = place / 2 + cell.dy;
            if (x < 0 || x > 1 || y < 0 || y > 1) return so_far;
            if (state > 1) return so_far | (cell == Offset{} ? is_wall : has_wall);
            return so_far | static_cast<Summary>(state) << (x + 2 * y);
          },
          [=](Summary all) {
            if ((all & is_wall) != 0) return 2;
            const int block = static_cast<int>(all % has_wall) ^ inverted_in;
            return (((all & has_wall) != 0 ? block : table[block]) ^ inverted_out) >> place & 1;
          }};
}

Rule margolus_rule(std::string_view text, bool has_walls) {
  const BlockTable table = block_table_in(margolus_numbers(text));
  const bool flashes = table[0] != 0;
  if (flashes && (table[0] != full_block || table[full_block] != 0)) {
    throw Error("the first entry must be 0, or else 15 with a last entry of 0");
  }
  std::vector<Transition> transitions;
  for (int phase = 0; phase < (flashes ? 8 : 4); ++phase) {
    const bool is_odd = phase >= 4;
    transitions.push_back(block_transition(table, phase % 4, is_odd ? full_block : 0,
                                           flashes && !is_odd ? full_block : 0));
  }
  return PhasedRule::make(
      {.name = fmt::format("{}M{}", has_walls ? "Margolus," : "", fmt::join(table, ",")),
       .states = has_walls ? 3 : 2,
       .tiling = Tiling::blocks,
       .takes_turns = flashes,
       .is_known_to_golly = false,
       .has_live_background = flashes},
      std::move(transitions));
}

}  // namespace

std::optional<Rule> parse_margolus(std::string_view text) {
  if (margolus_numbers(text).empty()) return std::nullopt;
  return margolus_rule(text, /*has_walls=*/false);
}

Rule margolus_with_walls(std::string_view text) { return margolus_rule(text, /*has_walls=*/true); }

std::optional<Rule> parse_partitioned(std::string_view text) {
  if (!take_prefix(text, "2pca4,")) return std::nullopt;
  const BlockTable table = block_table_in(text);
  // Each neighbour sends one bit, which arrives as that of the opposite side.
  const auto read = [](Transition::Summary so_far, Offset cell, int state) {
    const int sent = cell.dy < 0 ? 1 : cell.dx > 0 ? 2 : cell.dy > 0 ? 4 : cell.dx < 0 ? 8 : 0;
    return so_far | ((state & sent) << 2 | (state & sent) >> 2) % 16;
  };
  return rule_of_transition({.name = fmt::format("2PCA4,{}", fmt::join(table, ",")),
                             .states = 16,
                             .is_known_to_golly = false},
                            {offsets_within(1, [](Offset cell) { return cell.dx * cell.dy == 0; }),
                             read, [table](Transition::Summary all) { return table[all]; }});
}

}  // namespace swarlife
