#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>

#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Alan Hensel's letters for the shapes that 0 to 4 neighbours can take, and one member of each.
/// Counts 5 to 8 use the letters of their complements.
struct Shapes {
  std::string_view letters;
  std::array<unsigned, 13> members;
};

constexpr std::array<Shapes, 5> hensel{{
    {"", {}},
    {"ce", {256, 128}},
    {"aceikn", {384, 320, 160, 130, 264, 257}},
    {"aceijknqry", {416, 324, 168, 448, 392, 266, 388, 385, 386, 322}},
    {"aceijknqrtwyz", {480, 325, 170, 390, 394, 396, 452, 417, 424, 450, 393, 389, 387}},
}};

std::string_view letters_of(int count) { return hensel[count <= 4 ? count : 8 - count].letters; }

/// For each count, bit i stands for letter i. A count without letters has one shape.
using Condition = std::array<unsigned, 9>;

unsigned all_shapes(int count) { return ((1U << letters_of(count).size()) - 1) | 1U; }

/// The three bits of `symmetry` flip x, flip y and swap them.
unsigned transformed(unsigned neighbours, int symmetry) {
  unsigned image = 0;
  for (int cell = 0; cell < 9; ++cell) {
    const int dx = cell % 3 - 1;
    const int dy = cell / 3 - 1;
    if ((neighbours & neighbour_bit(dx, dy)) == 0) continue;
    const int x = (symmetry & 1) != 0 ? -dx : dx;
    const int y = (symmetry & 2) != 0 ? -dy : dy;
    image |= (symmetry & 4) != 0 ? neighbour_bit(y, x) : neighbour_bit(x, y);
  }
  return image;
}

/// The letter index of each set of neighbours.
std::array<std::uint8_t, 512> classify_shapes() {
  std::array<std::uint8_t, 512> shape{};
  for (int count = 1; count <= 4; ++count) {
    for (std::size_t letter = 0; letter < hensel[count].letters.size(); ++letter) {
      for (int symmetry = 0; symmetry < 8; ++symmetry) {
        const unsigned image = transformed(hensel[count].members[letter], symmetry);
        shape[image] = static_cast<std::uint8_t>(letter);
        if (count < 4) shape[image ^ moore_neighbours] = shape[image];
      }
    }
  }
  return shape;
}

/// All that is written about one count. As in Golly, a count that comes again adds its letters to
/// the list: `2-a2-e` is `2-ae`, and `22a` is `2a`.
struct Mentions {
  bool any = false;
  unsigned listed = 0;
  unsigned excluded = 0;
};

/// Reads what follows a count: nothing, letters, or a minus and letters.
void take_shapes(std::string_view& text, int count, unsigned neighbourhood, Mentions& mentions) {
  mentions.any = true;
  unsigned& shapes = take_prefix(text, "-") ? mentions.excluded : mentions.listed;
  for (; !text.empty() && is_letter(text[0]) && text[0] != 'b' && text[0] != 's';
       text.remove_prefix(1)) {
    if (neighbourhood != moore_neighbours)
      throw Error("letters work only in the Moore neighbourhood");
    const std::size_t letter = letters_of(count).find(text[0]);
    if (letter == std::string_view::npos) {
      throw Error(fmt::format("the count {} has no letter '{}'", count, text[0]));
    }
    shapes |= 1U << letter;
  }
  if (mentions.listed != 0 && mentions.excluded != 0) {
    throw Error(fmt::format(
        "the count {} has letters both with and without a minus sign; give it once", count));
  }
}

struct Half {
  char label = 0;
  Condition condition{};
};

Half take_half(std::string_view& text, unsigned neighbourhood) {
  Half half;
  if (text.starts_with('b') || text.starts_with('s')) {
    half.label = text[0];
    text.remove_prefix(1);
  }
  std::array<Mentions, 9> mentions{};
  while (!text.empty() && is_digit(text[0])) {
    const int count = text[0] - '0';
    if (count > std::popcount(neighbourhood)) {
      throw Error(fmt::format("a cell has only {} neighbours, not {}", std::popcount(neighbourhood),
                              count));
    }
    text.remove_prefix(1);
    take_shapes(text, count, neighbourhood, mentions[count]);
  }
  for (int count = 0; count <= 8; ++count) {
    const auto [any, listed, excluded] = mentions[count];
    if (any) half.condition[count] = listed != 0 ? listed : all_shapes(count) & ~excluded;
  }
  return half;
}

std::string condition_text(const Condition& condition) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (condition[count] == 0) continue;
    text += static_cast<char>('0' + count);
    if (condition[count] == all_shapes(count)) continue;
    std::string present;
    std::string absent = "-";
    for (std::size_t i = 0; i < letters_of(count).size(); ++i) {
      ((condition[count] >> i & 1) != 0 ? present : absent) += letters_of(count)[i];
    }
    text += present.size() <= absent.size() ? present : absent;
  }
  return text;
}

Table table_of(const Condition& birth, const Condition& survival, unsigned neighbourhood) {
  const auto shape = classify_shapes();
  Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    const Condition& condition = (index & centre_bit) != 0 ? survival : birth;
    const unsigned neighbours = index & neighbourhood;
    table[index] = (condition[std::popcount(neighbours)] >> shape[neighbours] & 1) != 0;
  }
  return table;
}

}  // namespace

std::string isotropic_text(const Table& table) {
  const auto shape = classify_shapes();
  Condition birth{};
  Condition survival{};
  for (unsigned index = 0; index < table.size(); ++index) {
    if (!table[index]) continue;
    Condition& condition = (index & centre_bit) != 0 ? survival : birth;
    condition[std::popcount(index & ~centre_bit)] |= 1U << shape[index & ~centre_bit];
  }
  return fmt::format("B{}/S{}", condition_text(birth), condition_text(survival));
}

SpelledTable parse_birth_survival(std::string_view text) {
  unsigned neighbourhood = moore_neighbours;
  std::string suffix;
  if (text.ends_with('h') || text.ends_with('v')) {
    neighbourhood = text.ends_with('h') ? hexagonal_neighbours : von_neumann_neighbours;
    suffix = text.ends_with('h') ? "H" : "V";
    text.remove_suffix(1);
  }
  const Half first = take_half(text, neighbourhood);
  const bool separated = take_prefix(text, "/") || take_prefix(text, "_");
  const Half second = take_half(text, neighbourhood);
  if (!text.empty()) throw Error("unexpected " + excerpt(text));
  if (first.label == second.label && (first.label != 0 || !separated)) {
    throw Error("give the births and the survivals once each, as in B3/S23");
  }
  // Without letters, survivals come first.
  const bool birth_first = first.label == 'b' || second.label == 's';
  const Condition& birth = (birth_first ? first : second).condition;
  const Condition& survival = (birth_first ? second : first).condition;
  return {table_of(birth, survival, neighbourhood),
          fmt::format("B{}/S{}{}", condition_text(birth), condition_text(survival), suffix),
          neighbourhood};
}

}  // namespace swarlife
