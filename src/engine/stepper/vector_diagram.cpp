#include <algorithm>
#include <utility>

#include "engine/stepper/diagram_walker.hpp"

namespace swarlife {
namespace {

constexpr std::size_t most_wide_entries = 1 << 16;

template <class Entry>
ShuffleTable shuffle_table(std::span<const Entry> entries) {
  ShuffleTable table{{}, static_cast<int>(entries.size() + 15) / 16};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    table.entries[i] = static_cast<std::uint8_t>(entries[i]);
    const bool starts_half = i % ShuffleTable::half < 16;
    table.bytes[i] = static_cast<std::uint8_t>(entries[i] ^ (starts_half ? 0 : entries[i - 16]));
  }
  return table;
}

using Levels = std::span<const DiagramLevel>;

std::size_t rows_of(const DiagramLevel& level) { return level.next.size() / level.classes; }
unsigned classes_below(Levels levels, std::size_t i) {
  return i + 1 < levels.size() ? levels[i + 1].classes : 1;
}

/// Look-ups are the slow part, so each takes as many wide levels as 16 bits allow. A von Neumann
/// rule of up to nine states needs only one. Returns whether each level ends with one.
std::vector<bool> look_ups_of(Levels wide) {
  std::vector<bool> looks_up(wide.size());
  for (std::size_t i = 0, numbers = 0; i < wide.size(); ++i) {
    numbers = (i == 0 || looks_up[i - 1] ? rows_of(wide[i]) : numbers) * wide[i].classes;
    looks_up[i] = i + 1 == wide.size() || numbers * classes_below(wide, i) > most_wide_entries;
  }
  return looks_up;
}

struct Split {
  std::size_t narrow = 0;
  std::size_t cost = SIZE_MAX;
  bool takes_permutes = false;
};

/// How many first levels are best taken by shuffles. They leave the wide levels fewer numbers, and
/// so may save a look-up.
Split best_split_of(Levels levels, bool has_permutes) {
  constexpr std::size_t piece_cost = 3;
  constexpr std::size_t permutes_cost = 8;
  constexpr std::size_t wide_level_cost = 10;
  constexpr std::size_t look_up_cost = 128;
  Split best;
  for (std::size_t count = 0, shuffles = 0;; ++count) {
    const Levels wide = levels.subspan(count);
    const std::size_t cost = shuffles + wide_level_cost * wide.size() +
                             look_up_cost * std::ranges::count(look_ups_of(wide), true);
    if (cost < best.cost) best = {count, cost};
    if (wide.empty() && has_permutes && permutes_cost * count < best.cost) {
      return {count, permutes_cost * count, true};
    }
    if (wide.empty() || wide[0].next.size() > ShuffleTable::most_entries) return best;
    shuffles += piece_cost * (1 + (wide[0].next.size() + 15) / 16);
  }
}

/// A level's entries, divided. Divided by the classes below, they are the numbers of rows.
std::vector<std::uint16_t> entries_of(const DiagramLevel& level, unsigned divisor) {
  std::vector<std::uint16_t> next(level.next.size());
  std::ranges::transform(level.next, next.begin(), [&](std::uint32_t row) {
    return static_cast<std::uint16_t>(row / divisor);
  });
  return next;
}

void add_wide_rows(Levels levels, std::span<VectorLevel> wide) {
  const std::vector<bool> looks_up = look_ups_of(levels);
  std::vector<std::uint16_t> reached;  // For each number so far, the row that it leads to.
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const DiagramLevel& level = levels[i];
    for (std::size_t row = 0; (i == 0 || looks_up[i - 1]) && row < rows_of(level); ++row) {
      reached.push_back(static_cast<std::uint16_t>(row * level.classes));
    }
    const auto next = entries_of(level, looks_up[i] ? classes_below(levels, i) : 1);
    std::vector<std::uint16_t> longer(reached.size() * level.classes);
    for (std::size_t number = 0; number < reached.size(); ++number) {
      std::copy_n(&next[reached[number]], level.classes, &longer[number * level.classes]);
    }
    reached = std::move(longer);
    if (looks_up[i]) wide[i].rows = std::exchange(reached, {});
  }
}

}  // namespace

std::optional<VectorDiagram> vectorised(const Diagram& diagram, bool has_permutes) {
  const Levels levels = diagram.levels;
  std::size_t widest = 0;
  for (const DiagramLevel& level : levels) widest = std::max(widest, level.next.size());
  const auto states = static_cast<std::size_t>(diagram.states);
  if (widest > most_wide_entries) return std::nullopt;
  const auto [narrow, cost, takes_permutes] = best_split_of(levels, has_permutes);
  VectorDiagram vector{.cost = cost, .takes_permutes = takes_permutes};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const DiagramLevel& level = levels[i];
    const auto next = i < narrow ? entries_of(level, i + 1 == narrow ? classes_below(levels, i) : 1)
                                 : std::vector<std::uint16_t>();
    (i < narrow ? vector.narrow : vector.wide)
        .push_back({level.cell.dx,
                    level.cell.dy,
                    static_cast<std::uint16_t>(level.classes),
                    shuffle_table(std::span(level.class_of).first(states)),
                    shuffle_table(std::span(next)),
                    {}});
  }
  add_wide_rows(levels.subspan(narrow), vector.wide);
  return vector;
}

}  // namespace swarlife
