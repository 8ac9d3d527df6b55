#include <algorithm>

#include "engine/stepper/stepper.hpp"

namespace swarlife {
namespace {

constexpr std::size_t most_wide_entries = 1 << 16;

template <class Entry>
ShuffleTable shuffle_table(std::span<const Entry> entries) {
  ShuffleTable table{{}, static_cast<int>(entries.size() + 15) / 16};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    table.bytes[i] = static_cast<std::uint8_t>(entries[i] ^ (i >= 16 ? entries[i - 16] : 0));
  }
  return table;
}

/// Look-ups are the slow part, so each takes as many levels as 16 bits allow. A von Neumann rule of
/// up to nine states needs only one.
void add_wide_rows(const std::vector<DiagramLevel>& levels, VectorDiagram& diagram) {
  std::vector<std::uint16_t> reached{0};  // For each number so far, the row that it leads to.
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const DiagramLevel& level = levels[i];
    const bool is_last = i + 1 == levels.size();
    const unsigned classes_below = is_last ? 1 : levels[i + 1].classes;
    std::vector<std::uint16_t> longer(reached.size() * level.classes);
    const bool looks_up = is_last || longer.size() * classes_below > most_wide_entries;
    // What is looked up is a row's number, which takes the next class as a digit.
    std::vector<std::uint16_t> next(level.next.size());
    std::ranges::transform(level.next, next.begin(), [&](std::uint32_t row) {
      return static_cast<std::uint16_t>(looks_up ? row / classes_below : row);
    });
    for (std::size_t number = 0; number < reached.size(); ++number) {
      std::copy_n(&next[reached[number]], level.classes, &longer[number * level.classes]);
    }
    reached = std::move(longer);
    if (!looks_up) continue;
    diagram.levels[i].rows = std::exchange(reached, {});
    for (std::size_t row = 0; !is_last && row < levels[i + 1].next.size(); row += classes_below) {
      reached.push_back(static_cast<std::uint16_t>(row));
    }
  }
}

}  // namespace

std::optional<VectorDiagram> vectorised(const Diagram& diagram) {
  std::size_t widest = 0;
  for (const DiagramLevel& level : diagram.levels) widest = std::max(widest, level.next.size());
  const auto states = static_cast<std::size_t>(diagram.states);
  if (states > ShuffleTable::most_entries || widest > most_wide_entries) return std::nullopt;
  VectorDiagram vector{widest <= ShuffleTable::most_entries, {}};
  for (const DiagramLevel& level : diagram.levels) {
    vector.levels.push_back(
        {level.cell.dx,
         level.cell.dy,
         static_cast<std::uint16_t>(level.classes),
         shuffle_table(std::span(level.class_of).first(states)),
         vector.is_narrow ? shuffle_table(std::span(level.next)) : ShuffleTable{},
         {}});
  }
  if (!vector.is_narrow) add_wide_rows(diagram.levels, vector);
  return vector;
}

}  // namespace swarlife
