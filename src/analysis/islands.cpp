#include "analysis/islands.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace swarlife::inline analysis {
namespace {

/// True for a live cell, and wherever some of the neighbours alone would cause a birth.
Table notable_cells(Table table) {
  for (unsigned index = 0; index < table.size(); ++index) {
    bool notable = table[index] || (index & centre_bit) != 0;
    for (unsigned rest = index; rest != 0 && !notable; rest &= rest - 1) {
      notable = table[index ^ (rest & -rest)];
    }
    table[index] = notable;
  }
  return table;
}

/// Finds the neighbours of each of a series of positions. Both are in reading order, so it only
/// ever moves forward.
class AdjacentCells {
 public:
  explicit AdjacentCells(const std::vector<Cell>& cells) : cells_(cells) {}

  /// Visits the index of each, and its bit in a table's index.
  template <typename Visit>
  void around(Cell centre, Visit visit) {
    for (int dy = -1; dy <= 1; ++dy) {
      const std::int64_t y = centre.y + dy;
      std::size_t& first = firsts_[dy + 1];
      while (first < cells_.size() &&
             (cells_[first].y < y || (cells_[first].y == y && cells_[first].x < centre.x - 1))) {
        ++first;
      }
      for (std::size_t i = first;
           i < cells_.size() && cells_[i].y == y && cells_[i].x <= centre.x + 1; ++i) {
        visit(i, neighbour_bit(static_cast<int>(cells_[i].x - centre.x), dy));
      }
    }
  }

 private:
  const std::vector<Cell>& cells_;
  std::array<std::size_t, 3> firsts_{};
};

}  // namespace

/// Tries every way to put a few islands into groups, and backs up as soon as a contact fails.
class Islands::Partitions {
 public:
  Partitions(const Islands& owner, const DisjointSets::Numbering& islands)
      : stepper_(owner.stepper_), contacts_(islands.count), groups_(islands.count) {
    for (Contact contact : owner.contacts_) {
      Label last = 0;
      for (Share& share : std::span(contact.shares).first(contact.count)) {
        share.island = islands.numbers[share.island];
        last = std::max(last, share.island);
      }
      contacts_[last].push_back(contact);
    }
  }

  /// Whether there is a partition into exactly `count` groups.
  bool find(Label count) { return extend(0, 0, count); }

  [[nodiscard]] Label group_of(Label island) const { return groups_[island]; }

 private:
  bool extend(Label island, Label used, Label count) {
    if (island == groups_.size()) return used == count;
    for (Label group = 0; group < std::min(used + 1, count); ++group) {
      groups_[island] = group;
      const auto holds = [&](const Contact& contact) { return stays_dead(contact); };
      if (std::ranges::all_of(contacts_[island], holds) &&
          extend(island + 1, std::max(used, group + 1), count)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool stays_dead(const Contact& contact) const {
    Contact grouped;
    for (const Share share : std::span(contact.shares).first(contact.count)) {
      grouped.add({groups_[share.island], share.cells});
    }
    return std::ranges::none_of(
        grouped.shares, [&](Share share) { return stepper_.table(contact.parity)[share.cells]; });
  }

  const RowStepper& stepper_;
  std::vector<std::vector<Contact>> contacts_;  // By the last island that they touch.
  std::vector<Label> groups_;
};

void Islands::Contact::add(Share share) {
  int place = 0;
  while (place < count && shares[place].island != share.island) ++place;
  if (place == count) shares[count++].island = share.island;
  shares[place].cells |= share.cells;
}

Islands::Islands(const RowStepper& stepper, const CellRows& cells, int parity)
    : stepper_(stepper),
      notable_({notable_cells(stepper.table(0)), notable_cells(stepper.table(1))},
               stepper.alternates()),
      cells_(cells),
      parity_(parity),
      present_{cells.cells(), {}} {
  sets_ = DisjointSets(present_.cells.size());
  present_.labels = sets_.numbered().numbers;
  mark();
}

void Islands::advance(std::int64_t generations) {
  for (; generations > 0; --generations) {
    step();
    if (contacts_.size() > 2 * tidy_contacts_ + 256) tidy_contacts();
  }
}

void Islands::step() {
  CellRows notable;
  notable_.step(cells_, parity_, notable);
  cells_.clear();
  Generation next;
  next.cells.reserve(present_.cells.size() + 8);
  next.labels.reserve(present_.cells.size() + 8);
  AdjacentCells scan(present_.cells);
  notable.for_each([&](Cell cell) {
    std::array<Share, 9> near;
    std::size_t count = 0;
    unsigned index = 0;
    scan.around(cell, [&](std::size_t i, unsigned bit) {
      near[count++] = {present_.labels[i], bit};
      index |= bit;
    });
    const bool lives = stepper_.table(parity_)[index];
    if (lives || (index & centre_bit) != 0) {
      for (std::size_t i = 1; i < count; ++i) {
        if (near[i].island != near[0].island) sets_.join(near[0].island, near[i].island);
      }
    } else {
      Contact contact{.parity = stepper_.alternates() ? parity_ : 0};
      for (const Share share : std::span(near).first(count)) {
        contact.add({sets_.root_of(share.island), share.cells});
      }
      if (contact.count > 1) contacts_.push_back(contact);
    }
    if (!lives) return;
    cells_.append(cell.y, cell.x, 1);
    next.cells.push_back(cell);
    next.labels.push_back(sets_.root_of(near[0].island));
  });
  present_ = std::move(next);
  parity_ ^= 1;
}

/// Names each island by its root, and drops the contacts that then say nothing new.
void Islands::tidy_contacts() {
  for (Contact& contact : contacts_) {
    Contact tidy{.parity = contact.parity};
    for (const Share share : std::span(contact.shares).first(contact.count)) {
      tidy.add({sets_.root_of(share.island), share.cells});
    }
    contact = tidy;
  }
  std::erase_if(contacts_, [](const Contact& contact) { return contact.count < 2; });
  std::sort(contacts_.begin(), contacts_.end());
  contacts_.erase(std::unique(contacts_.begin(), contacts_.end()), contacts_.end());
  tidy_contacts_ = contacts_.size();
}

/// Whether one of its islands, alone, would bring the cell to life.
bool Islands::is_needed(const Contact& contact) const {
  return std::ranges::any_of(
      contact.shares, [&](Share share) { return stepper_.table(contact.parity)[share.cells]; });
}

/// Joins the islands of each needed contact that has at most `most_islands`, until none is left.
void Islands::join_needed(int most_islands) {
  for (bool joined = true; joined;) {
    tidy_contacts();
    joined = false;
    for (const Contact& contact : contacts_) {
      if (contact.count > most_islands || !is_needed(contact)) continue;
      for (int i = 1; i < contact.count; ++i) {
        sets_.join(contact.shares[0].island, contact.shares[i].island);
      }
      joined = true;
    }
  }
}

std::vector<CellRows> Islands::groups_of(const DisjointSets& sets) const {
  const DisjointSets::Numbering numbering = sets.numbered();
  std::vector<CellRows> groups(numbering.count);
  for (std::size_t i = 0; i < marked_.cells.size(); ++i) {
    groups[numbering.numbers[marked_.labels[i]]].append(marked_.cells[i].y, marked_.cells[i].x, 1);
  }
  std::erase_if(groups, [](const CellRows& group) { return group.empty(); });
  return groups;
}

std::vector<CellRows> Islands::divide() {
  join_needed(8);
  return groups_of(sets_);
}

std::vector<CellRows> Islands::divide_cycle(int most_groups) {
  constexpr Label most_islands = 16;
  constexpr double most_partitions = 1 << 20;
  for (std::size_t i = 0; i < marked_.labels.size(); ++i) {
    sets_.join(marked_.labels[i], present_.labels[i]);
  }
  DisjointSets in_contact = sets_;
  for (const Contact& contact : contacts_) {
    for (int i = 1; i < contact.count; ++i) {
      in_contact.join(contact.shares[0].island, contact.shares[i].island);
    }
  }
  if (in_contact.numbered().count > 1) return groups_of(in_contact);

  join_needed(2);
  const DisjointSets::Numbering islands = sets_.numbered();
  const auto needed = [&](const Contact& contact) { return is_needed(contact); };
  if (std::ranges::none_of(contacts_, needed)) return groups_of(sets_);
  if (islands.count > most_islands) return groups_of(in_contact);

  Partitions partitions(*this, islands);
  for (Label count = 2; count <= std::min<Label>(most_groups, islands.count) &&
                        std::pow(count, islands.count) <= most_partitions;
       ++count) {
    if (!partitions.find(count)) continue;
    std::vector<CellRows> groups(count);
    for (std::size_t i = 0; i < marked_.cells.size(); ++i) {
      const Label group = partitions.group_of(islands.numbers[marked_.labels[i]]);
      groups[group].append(marked_.cells[i].y, marked_.cells[i].x, 1);
    }
    return groups;
  }
  return groups_of(in_contact);
}

}  // namespace swarlife::inline analysis
