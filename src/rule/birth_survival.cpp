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

/// Paul Callahan's letters for 2, 3 and 4 neighbours of a hexagon: ortho, meta and para. Bit i of a
/// member is the i-th neighbour of the ring.
constexpr std::string_view hexagon_letters = "omp";
constexpr std::array<std::array<unsigned, 3>, 3> hexagon_members{
    {{0b11, 0b101, 0b1001}, {0b111, 0b1011, 0b10101}, {0b1111, 0b10111, 0b11011}}};

std::string_view letters_of(int count, unsigned neighbourhood) {
  if (neighbourhood == moore_neighbours) return hensel[count <= 4 ? count : 8 - count].letters;
  return neighbourhood == hexagonal_neighbours && count >= 2 && count <= 4 ? hexagon_letters : "";
}

/// For each count, bit i stands for letter i. A count without letters has one shape.
using Condition = std::array<unsigned, 9>;

unsigned all_shapes(int count, unsigned neighbourhood) {
  return ((1U << letters_of(count, neighbourhood).size()) - 1) | 1U;
}

using ShapeLetters = std::array<std::uint8_t, 512>;

ShapeLetters square_shapes() {
  ShapeLetters shape{};
  for (int count = 1; count <= 4; ++count) {
    for (std::size_t letter = 0; letter < hensel[count].letters.size(); ++letter) {
      for (const Orientation orientation : all_orientations) {
        const unsigned image = oriented_neighbourhood(hensel[count].members[letter], orientation);
        shape[image] = static_cast<std::uint8_t>(letter);
        if (count < 4) shape[image ^ moore_neighbours] = shape[image];
      }
    }
  }
  return shape;
}

ShapeLetters hexagon_shapes() {
  ShapeLetters shape{};
  for (const auto& members : hexagon_members) {
    for (std::size_t letter = 0; letter < members.size(); ++letter) {
      unsigned member = 0;
      for (int i = 0; i < 6; ++i) member |= (members[letter] >> i & 1) * hexagon_ring[i];
      for (int turn = 0; turn < 12; ++turn) {
        shape[turned_hexagon(member, turn % 6, turn >= 6)] = static_cast<std::uint8_t>(letter);
      }
    }
  }
  return shape;
}

/// The letter index of each set of neighbours.
const ShapeLetters& shapes_of(unsigned neighbourhood) {
  static const std::array<ShapeLetters, 3> all{square_shapes(), hexagon_shapes(), {}};
  return all[neighbourhood == moore_neighbours ? 0 : neighbourhood == hexagonal_neighbours ? 1 : 2];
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
    if (letters_of(2, neighbourhood).empty()) {
      throw Error("letters work only in the Moore and the hexagonal neighbourhood");
    }
    const std::size_t letter = letters_of(count, neighbourhood).find(text[0]);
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

Condition take_condition(std::string_view& text, unsigned neighbourhood) {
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
  Condition condition{};
  for (int count = 0; count <= 8; ++count) {
    const auto [any, listed, excluded] = mentions[count];
    if (any) condition[count] = listed != 0 ? listed : all_shapes(count, neighbourhood) & ~excluded;
  }
  return condition;
}

std::string condition_text(const Condition& condition, unsigned neighbourhood) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (condition[count] == 0) continue;
    text += static_cast<char>('0' + count);
    if (condition[count] == all_shapes(count, neighbourhood)) continue;
    std::string present;
    std::string absent = "-";
    for (std::size_t i = 0; i < letters_of(count, neighbourhood).size(); ++i) {
      ((condition[count] >> i & 1) != 0 ? present : absent) += letters_of(count, neighbourhood)[i];
    }
    text += present.size() <= absent.size() ? present : absent;
  }
  return text;
}

Table table_of(const Condition& birth, const Condition& survival, unsigned neighbourhood) {
  const ShapeLetters& shape = shapes_of(neighbourhood);
  return table_where([&](unsigned index) {
    const Condition& condition = (index & centre_bit) != 0 ? survival : birth;
    const unsigned neighbours = index & neighbourhood;
    return (condition[std::popcount(neighbours)] >> shape[neighbours] & 1) != 0;
  });
}

}  // namespace

std::string isotropic_text(const Table& table) {
  const ShapeLetters& shape = shapes_of(moore_neighbours);
  Condition birth{};
  Condition survival{};
  for (unsigned index = 0; index < table.size(); ++index) {
    if (!table[index]) continue;
    Condition& condition = (index & centre_bit) != 0 ? survival : birth;
    condition[std::popcount(index & ~centre_bit)] |= 1U << shape[index & ~centre_bit];
  }
  return fmt::format("B{}/S{}", condition_text(birth, moore_neighbours),
                     condition_text(survival, moore_neighbours));
}

SpelledTable parse_birth_survival(std::string_view text) {
  unsigned neighbourhood = moore_neighbours;
  std::string suffix;
  if (text.ends_with("ht")) {
    neighbourhood = tripod_neighbours;
    suffix = "HT";
    text.remove_suffix(2);
  } else if (text.ends_with('h') || text.ends_with('v')) {
    neighbourhood = text.ends_with('h') ? hexagonal_neighbours : von_neumann_neighbours;
    suffix = text.ends_with('h') ? "H" : "V";
    text.remove_suffix(1);
  }
  const auto halves = take_births_and_survivals<Condition>(
      text, [&] { return take_condition(text, neighbourhood); });
  if (!text.empty()) throw Error("unexpected " + excerpt(text));
  if (!halves) throw Error("give the births and the survivals once each, as in B3/S23");
  const auto& [birth, survival] = *halves;
  const std::string counts = fmt::format("B{}/S{}", condition_text(birth, neighbourhood),
                                         condition_text(survival, neighbourhood));
  const bool is_known_to_golly = suffix != "HT" && counts.find_first_of(hexagon_letters) == npos;
  return {table_of(birth, survival, neighbourhood), counts + suffix, neighbourhood,
          is_known_to_golly};
}

}  // namespace swarlife
