#include "analysis/describe.hpp"

#include <fmt/core.h>

#include <array>

#include "analysis/stepping.hpp"
#include "formats/apgcode.hpp"
#include "rule/table.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Kind = Identity::Kind;

/// An apgcode may turn or mirror its object, which only such a rule does not notice.
bool is_isotropic(const Rule& rule) {
  for (unsigned cells = 0; cells < 512; ++cells) {
    unsigned mirrored = 0;
    unsigned transposed = 0;
    for (int i = 0; i < 9; ++i) {
      const int dx = i % 3 - 1;
      const int dy = i / 3 - 1;
      if ((cells & neighbour_bit(dx, dy)) == 0) continue;
      mirrored |= neighbour_bit(-dx, dy);
      transposed |= neighbour_bit(dy, dx);
    }
    if (rule.next(mirrored) != rule.next(cells) || rule.next(transposed) != rule.next(cells)) {
      return false;
    }
  }
  return true;
}

std::string counted(const BigInt& count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string travel_of(const Motion& motion) {
  return fmt::format("by ({}, {}) every {}", motion.dx.get_str(), motion.dy.get_str(),
                     counted(motion.period, "generation"));
}

std::string headline_of(const Identity& identity) {
  const std::string generation = with_commas(identity.generation);
  const std::string cells = counted(identity.population, "cell");
  const std::string period = with_commas(identity.motion.period);
  switch (identity.kind) {
    case Kind::empty:
      return "Empty: there are no live cells.";
    case Kind::still_life:
      return fmt::format("A still life of {}.", cells);
    case Kind::oscillator:
      return fmt::format("An oscillator of period {}, with {}.", period, cells);
    case Kind::spaceship:
      return fmt::format("A spaceship of period {} and speed {}, with {}.", period,
                         speed_text(identity.motion), cells);
    case Kind::dies:
      return fmt::format("Dies at generation {}.", generation);
    case Kind::settles:
      return fmt::format("Settles at generation {}, with {}.", generation, cells);
    case Kind::unresolved:
      break;
  }
  return fmt::format("Still unresolved at generation {}, with {}.", generation, cells);
}

std::string outcome_of(const Identity& identity) {
  const Motion& motion = identity.motion;
  const std::string period = counted(motion.period, "generation");
  if (identity.escaping > 0) {
    return fmt::format(
        "{} away, and every part repeats within {}.",
        identity.escaping == 1 ? "1 ship flies" : counted(identity.escaping, "ship") + " fly",
        period);
  }
  if (motion.moves()) {
    return fmt::format("What remains moves {}: {}.", travel_of(motion), speed_text(motion));
  }
  return motion.period == 1 ? "What remains is still."
                            : "What remains repeats every " + period + ".";
}

}  // namespace

std::string_view name_of(Identity::Kind kind) {
  constexpr std::array names{"empty", "still-life", "oscillator", "spaceship",
                             "dies",  "settles",    "unresolved"};
  return names[static_cast<int>(kind)];
}

std::optional<std::string> apgcode_of(const Document& document, const Identity& identity) {
  constexpr int most_cells_in_all_phases = 2'000'000;
  constexpr int longest_side = 100'000;
  if (identity.kind == Kind::empty) return "xs0_0";
  const Motion& motion = identity.motion;
  if (!identity.repeats() || !is_isotropic(document.rule) ||
      motion.period * identity.population > most_cells_in_all_phases) {
    return std::nullopt;
  }
  const std::string& text = document.rule.text();
  const Rule unbounded = Rule::parse(text.substr(0, text.find(':')));
  const Box box = document.pattern.bounding_box().value_or(Box{});
  if (box.width > longest_side || box.height > longest_side) return std::nullopt;
  const Pattern first = document.pattern.translated(-box.x, -box.y);
  Universe universe =
      universe_for_steps_of(1, {first, unbounded, document.generation}, {.threads = 1});
  // A code holds no generation, so under B0 it can stand only for the even phases.
  const bool even_only = alternates(unbounded);
  std::vector<Pattern> phases;
  for (BigInt cells = 0, left = motion.period; left > 0; --left) {
    if (!even_only || !is_odd(universe.generation())) phases.push_back(universe.pattern());
    cells += universe.population();
    if (cells > 2 * most_cells_in_all_phases) return std::nullopt;
    universe.advance(1);
  }
  // On a bounded grid, the edges may have played a part in the period.
  if (is_bounded(document.rule.grid())) {
    const Identity alone =
        identify({first, unbounded, document.generation}, {motion.period.get_si()});
    if (alone.kind != identity.kind || alone.motion != motion) return std::nullopt;
  }
  const std::string prefix = identity.kind == Kind::still_life
                                 ? "xs" + identity.population.get_str()
                                 : (motion.moves() ? "xq" : "xp") + motion.period.get_str();
  return prefix + "_" + canonical_apgcode_body(phases);
}

std::vector<std::string> describe(const Document& document, const Identity& identity) {
  std::vector<std::string> lines{headline_of(identity)};
  if (identity.kind == Kind::spaceship)
    lines.push_back("It moves " + travel_of(identity.motion) + ".");
  if (identity.kind == Kind::settles) lines.push_back(outcome_of(identity));
  if (identity.growth) {
    lines.push_back(fmt::format("It has been gaining {} every {}, as a gun or a puffer does.",
                                counted(identity.growth->cells, "cell"),
                                counted(identity.growth->period, "generation")));
  }
  if (identity.quiet_until) {
    lines.push_back(fmt::format("Its parts are periodic, but some may collide after generation {}.",
                                with_commas(*identity.quiet_until)));
  }
  if (const auto code = apgcode_of(document, identity)) lines.push_back("apgcode: " + *code);
  return lines;
}

}  // namespace swarlife::inline analysis
