#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/numbers.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

using Lines = std::vector<std::string>;

std::string counted(const BigInt& count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string travel_of(const Motion& motion) {
  return fmt::format("by ({}, {}) every {}", motion.dx.get_str(), motion.dy.get_str(),
                     counted(motion.period, "generation"));
}

bool emits_ships(const Identity& identity) {
  return identity.emits && std::ranges::any_of(*identity.emits, [](const auto& entry) {
           return entry.first.starts_with("xq") || entry.first.starts_with("ov_q");
         });
}

std::string headline_of(const Identity& identity) {
  using Kind = Identity::Kind;
  const std::string cells = counted(identity.population, "cell");
  const std::string period = with_commas(identity.motion.period);
  const BigInt& end = identity.lifespan ? *identity.lifespan : identity.generation;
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
      return fmt::format("Dies at generation {}.", with_commas(end));
    case Kind::settles:
      if (end == identity.generation) {
        return fmt::format("Settles at generation {}, with {}.", with_commas(end), cells);
      }
      return fmt::format(
          "Settles at generation {}. Its population repeats from generation {}, with {}.",
          with_commas(end), with_commas(identity.generation), cells);
    case Kind::gun:
      if (identity.is_irregular) return "A gun whose output has shown no period.";
      return fmt::format("A gun of period {}.", period);
    case Kind::puffer:
      if (identity.is_irregular) {
        return fmt::format(
            "A puffer of speed {}, whose front has period {} but whose wake has shown none.",
            speed_text(identity.motion), period);
      }
      return fmt::format("A puffer of period {} and speed {}{}.", period,
                         speed_text(identity.motion),
                         emits_ships(identity) ? ", which sends out ships: a rake" : "");
    case Kind::unresolved:
      break;
  }
  return fmt::format("Still unresolved at generation {}, with {}.", with_commas(end), cells);
}

std::string outcome_of(const Identity& identity) {
  const Motion& motion = identity.motion;
  if (motion.moves()) {
    return fmt::format("What remains moves {}: {}.", travel_of(motion), speed_text(motion));
  }
  const std::string ships = identity.escaping == 1
                                ? "1 ship flies away"
                                : counted(identity.escaping, "ship") + " fly away";
  if (!identity.ash_period) return ships + ", and nothing stays.";
  const std::string ash =
      *identity.ash_period == 1
          ? "is still."
          : "repeats every " + counted(*identity.ash_period, "generation") + ".";
  return identity.escaping > 0 ? ships + ", and what stays " + ash : "What remains " + ash;
}

std::string growth_text(const Growth& growth) {
  const std::string how = growth.order == Growth::Order::other
                              ? fmt::format("as time to the power {:.2f}", growth.exponent)
                              : std::string(name_of(growth.order)) + "ly";
  return fmt::format("Observed, not proven: it grows {}, lately by {:.4g} cells a generation.",
                     growth.order == Growth::Order::quadratic ? "quadratically" : how, growth.rate);
}

void add_statistics(Lines& lines, const Identity& identity, const Statistics& statistics) {
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) lines.push_back(fmt::format("{:<12}{}", name, value));
  };
  if (identity.kind != Identity::Kind::still_life) {
    add("population", fmt::format("{} to {}", with_commas(statistics.min_population),
                                  with_commas(statistics.max_population)));
    if (statistics.mod != 0) add("mod", with_commas(statistics.mod));
    add("heat", fmt::format("{:.2f}", statistics.heat));
  }
  if (identity.kind == Identity::Kind::oscillator) {
    add("volatility", fmt::format("{:.2f}, strictly {:.2f}", statistics.volatility,
                                  statistics.strict_volatility));
    add("rotor", counted(statistics.rotor, "cell"));
    add("stator", counted(statistics.stator, "cell"));
  }
  add("symmetry", statistics.symmetry);
  if (!statistics.min_rule.empty())
    add("rules", statistics.min_rule + " to " + statistics.max_rule);
}

std::size_t name_width(const ObjectCounts& counts) {
  std::size_t width = 6;
  for (const auto& [code, count] : counts) width = std::max(width, common_name(code).size());
  return width;
}

/// The commonest first.
void add_table(Lines& lines, const ObjectCounts& counts) {
  std::vector<std::pair<std::string_view, std::int64_t>> rows(counts.begin(), counts.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  const std::size_t width = name_width(counts);
  lines.push_back(fmt::format("{:>7}  {:<{}}  apgcode", "count", "object", width));
  for (const auto& [code, count] : rows) {
    lines.push_back(
        fmt::format("{:>7}  {:<{}}  {}", with_commas(count), common_name(code), width, code));
  }
}

void add_places(Lines& lines, const Identity& identity, const ObjectCounts& counts) {
  const std::size_t width = name_width(counts);
  std::size_t digits = 7;
  for (const PlacedObject& object : identity.placed_objects) {
    digits = std::max({digits, object.box.x.get_str().size(), object.box.y.get_str().size()});
  }
  const auto add = [&](const std::string& x, const std::string& y, const std::string& velocity,
                       std::string_view name, std::string_view code) {
    lines.push_back(fmt::format("{:>{}}  {:>{}}  {:<12}  {:<{}}  {}", x, digits, y, digits,
                                velocity, name, width, code));
  };
  lines.push_back(fmt::format("The top-left corners of the objects in generation {}:",
                              with_commas(identity.lifespan.value_or(0))));
  add("x", "y", "velocity", "object", "apgcode");
  for (const PlacedObject& object : identity.placed_objects) {
    const Motion& motion = object.motion;
    const std::string velocity = fmt::format("({},{})c/{}", motion.dx.get_str(),
                                             motion.dy.get_str(), motion.period.get_str());
    add(object.box.x.get_str(), object.box.y.get_str(), motion.moves() ? velocity : "0",
        common_name(object.apgcode), object.apgcode);
  }
}

void add_objects(Lines& lines, const Identity& identity) {
  if (!identity.objects) {
    lines.emplace_back(
        "Objects are counted only with enough memory, and ash that separates on the plane.");
    return;
  }
  const ObjectCounts& counts = *identity.objects;
  if (counts.empty()) return;
  if (counts.size() != 1 || counts.begin()->first != identity.apgcode) {
    lines.emplace_back();
    add_table(lines, counts);
  }
  if (identity.placed_objects.empty()) return;
  lines.emplace_back();
  add_places(lines, identity, counts);
}

void add_emitter(Lines& lines, const Identity& identity) {
  const std::string generation = with_commas(identity.generation);
  lines.push_back(identity.proven
                      ? "Proven at generation " + generation + ": it goes on so for ever."
                      : "Observed at generation " + generation + ", but not proven to go on.");
  if (!identity.emits) return;
  lines.insert(lines.end(), {"", "In each period it emits:"});
  add_table(lines, *identity.emits);
}

}  // namespace

std::string speed_text(const Motion& motion) {
  const BigInt common = gcd(gcd(motion.dx, motion.dy), motion.period);
  const BigInt across = abs(motion.dx) / common;
  const BigInt down = abs(motion.dy) / common;
  const BigInt period = motion.period / common;
  const BigInt& major = std::max(across, down);
  const BigInt& minor = std::min(across, down);
  const std::string fraction = period == 1 ? "c" : "c/" + period.get_str();
  if (minor != 0 && minor != major) {
    return "(" + major.get_str() + "," + minor.get_str() + ")" + fraction;
  }
  return (major == 1 ? "" : major.get_str()) + fraction +
         (minor == 0 ? " orthogonal" : " diagonal");
}

std::vector<std::string> describe(const Identity& identity) {
  using Kind = Identity::Kind;
  Lines lines{headline_of(identity)};
  if (identity.kind == Kind::spaceship || identity.kind == Kind::puffer) {
    lines.push_back("It moves " + travel_of(identity.motion) + ".");
  }
  if (identity.kind == Kind::settles) lines.push_back(outcome_of(identity));
  if (identity.kind == Kind::gun || identity.kind == Kind::puffer) add_emitter(lines, identity);
  if (identity.growth) lines.push_back(growth_text(*identity.growth));
  if (identity.quiet_until) {
    lines.push_back(fmt::format("Its parts are periodic, but some may collide after generation {}.",
                                with_commas(*identity.quiet_until)));
  }
  if (!identity.apgcode.empty()) lines.push_back("apgcode: " + identity.apgcode);
  if (const std::string_view name = common_name(identity.apgcode); !name.empty()) {
    lines.push_back(fmt::format("name: {}", name));
  }
  if (identity.statistics) add_statistics(lines, identity, *identity.statistics);
  if (identity.lifespan) add_objects(lines, identity);
  return lines;
}

std::string describe(const PeriodCheck& check) {
  const Motion& motion = check.motion;
  const std::string time = counted(motion.period, "generation");
  if (check.verdict == PeriodCheck::Verdict::stopped) return "Stopped before " + time + ".";
  if (check.verdict == PeriodCheck::Verdict::fails) return "It does not return after " + time + ".";
  const std::string place = motion.moves()
                                ? fmt::format("moved by ({}, {}): {}", motion.dx.get_str(),
                                              motion.dy.get_str(), speed_text(motion))
                                : "in place";
  const std::string proof = fmt::format("Proven: it returns after {}, {}.", time, place);
  if (!check.least) return proof;
  return proof + (check.least->period == motion.period
                      ? " That is its least period."
                      : " Its least period is " + with_commas(check.least->period) + ".");
}

}  // namespace swarlife
