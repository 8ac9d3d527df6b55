// Sifting (Rudell, 1993): each cell in turn is moved through all levels, and stays where the
// diagram is smallest. A tree reads the four corners first, so a gas that works in blocks of 2x2
// must remember them all until it learns which block counts. In a better order its widest level
// has 112 entries rather than 490.

#include "rule/tables/diagram_order.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace swarlife {
namespace {

/// Exchanges the cells that a level and the next read. Those above and below stay valid, but for
/// the entries of the one above, which count in rows of another length now.
void swap_with_next(std::vector<DiagramLevel>& levels, std::size_t upper) {
  const DiagramLevel first = std::move(levels[upper]);
  const DiagramLevel second = std::move(levels[upper + 1]);
  DiagramLevel& top = levels[upper] = {second.cell, second.classes, second.class_of, {}};
  DiagramLevel& bottom = levels[upper + 1] = {first.cell, first.classes, first.class_of, {}};
  // The keys point into these rows, so they must not move.
  bottom.next.reserve(first.next.size() * second.classes);
  tsl::robin_map<std::string_view, std::uint32_t> known;
  for (std::size_t row = 0; row < first.next.size(); row += first.classes) {
    for (unsigned asked = 0; asked < second.classes; ++asked) {
      const auto start = static_cast<std::uint32_t>(bottom.next.size());
      for (unsigned i = 0; i < first.classes; ++i) {
        bottom.next.push_back(second.next[first.next[row + i] + asked]);
      }
      const std::string_view bytes(reinterpret_cast<const char*>(&bottom.next[start]),
                                   first.classes * sizeof(std::uint32_t));
      const auto [place, is_new] = known.try_emplace(bytes, start);
      if (!is_new) bottom.next.resize(start);
      top.next.push_back(place->second);
    }
  }
  if (upper == 0) return;
  for (std::uint32_t& entry : levels[upper - 1].next) entry = entry / first.classes * top.classes;
}

}  // namespace

std::size_t entries_in(const Diagram& diagram) {
  std::size_t entries = 0;
  for (const DiagramLevel& level : diagram.levels) entries += level.next.size();
  return entries;
}

Diagram in_better_order(const Diagram& diagram) {
  Diagram best = diagram;
  for (const DiagramLevel& sifted : diagram.levels) {
    const Diagram start = best;
    const std::ptrdiff_t home =
        std::ranges::find(start.levels, sifted.cell, &DiagramLevel::cell) - start.levels.begin();
    for (const int way : {-1, 1}) {
      Diagram tried = start;
      for (std::ptrdiff_t to = home + way;
           to >= 0 && to < std::ssize(tried.levels) && entries_in(tried) < 2 * entries_in(start);
           to += way) {
        swap_with_next(tried.levels, std::min(to, to - way));
        if (entries_in(tried) < entries_in(best)) best = tried;
      }
    }
  }
  return best;
}

}  // namespace swarlife
