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
    std::vector<std::uint16_t> longer(reached.size() * level.classes);
    for (std::size_t number = 0; number < reached.size(); ++number) {
      std::copy_n(&level.next[reached[number]], level.classes, &longer[number * level.classes]);
    }
    reached = std::move(longer);
    if (i + 1 == levels.size()) break;
    const DiagramLevel& below = levels[i + 1];
    if (reached.size() * below.classes <= most_wide_entries) continue;
    for (std::uint16_t& row : reached) row = static_cast<std::uint16_t>(row / below.classes);
    diagram.levels[i].rows = std::exchange(reached, {});
    for (std::size_t row = 0; row < below.next.size(); row += below.classes) {
      reached.push_back(static_cast<std::uint16_t>(row));
    }
  }
  diagram.levels.back().rows = std::move(reached);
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
