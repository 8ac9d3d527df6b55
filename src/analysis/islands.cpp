#include "analysis/islands.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "support/stop.hpp"

namespace swarlife::inline analysis {
namespace {

/// Finds the neighbours of each of a series of positions. Both are in reading order, so it only
/// ever moves forward.
class AdjacentCells {
 public:
  AdjacentCells(const std::vector<CellState>& cells, int range)
      : cells_(cells), range_(range), firsts_(2 * range + 1) {}

  /// Visits the index of each.
  template <typename Visit>
  void around(Cell centre, Visit visit) {
    std::int64_t y = centre.y - range_;
    for (std::size_t& first : firsts_) {
      while (
          first < cells_.size() &&
          (cells_[first].y < y || (cells_[first].y == y && cells_[first].x < centre.x - range_))) {
        ++first;
      }
      for (std::size_t i = first;
           i < cells_.size() && cells_[i].y == y && cells_[i].x <= centre.x + range_; ++i) {
        visit(i);
      }
      ++y;
    }
  }

 private:
  const std::vector<CellState>& cells_;
  int range_;
  std::vector<std::size_t> firsts_;  // For each row around the centre.
};

}  // namespace

/// Tries every way to put a few islands into groups, and backs up as soon as a contact fails.
class Islands::Partitions {
 public:
  Partitions(const Islands& owner, const DisjointSets::Numbering& islands)
      : contacts_(islands.count), groups_(islands.count) {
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
    return !contact.renamed([&](Label island) { return groups_[island]; }).is_needed();
  }

  std::vector<std::vector<Contact>> contacts_;  // By the last island that they touch.
  std::vector<Label> groups_;
};

void Islands::Contact::add(Share share) {
  int place = 0;
  while (place < count && shares[place].island != share.island) ++place;
  if (place == count) shares[count++].island = share.island;
  shares[place].parts |= share.parts;
}

bool Islands::Contact::is_needed() const {
  return std::ranges::any_of(
      shares, [&](Share share) { return (births[share.parts / 8] >> share.parts % 8 & 1) != 0; });
}

Islands::Islands(const RowStepper& stepper, const CellRows& cells, int parity)
    : stepper_(stepper), cells_(cells), parity_(parity), present_{cells.cell_states(), {}} {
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
  const CellRows notable = stepper_.with_possible_births(cells_, parity_);
  cells_ = stepper_.after(cells_, parity_, 1);
  Generation next{cells_.cell_states(), {}};
  next.labels.reserve(next.cells.size());
  AdjacentCells scan(present_.cells, stepper_.range());
  Surroundings near;
  StopCounter stops;
  notable.for_each([&](Cell cell) {
    stops.tick();
    const std::size_t done = next.labels.size();
    const bool lives =
        done < next.cells.size() && Cell{next.cells[done].x, next.cells[done].y} == cell;
    Label first = 0;
    bool is_first = true;
    bool are_several = false;
    scan.around(cell, [&](std::size_t i) {
      const Label label = present_.labels[i];
      if (std::exchange(is_first, false)) first = label;
      if (label == first) return;
      are_several = true;
      if (lives) sets_.join(first, label);
    });
    if (lives) next.labels.push_back(sets_.root_of(first));
    if (lives || !are_several) return;
    near.cells.clear();
    near.labels.clear();
    bool is_alive = false;
    scan.around(cell, [&](std::size_t i) {
      const auto [x, y, state] = present_.cells[i];
      near.cells.push_back({x - cell.x, y - cell.y, state});
      near.labels.push_back(present_.labels[i]);
      is_alive |= Cell{x, y} == cell;
    });
    is_alive ? join_all(near) : note_contact(near);
  });
  present_ = std::move(next);
  parity_ ^= 1;
}

void Islands::join_all(const Surroundings& near) {
  for (const Label label : near.labels) sets_.join(near.labels[0], label);
}

void Islands::note_contact(const Surroundings& near) {
  Contact contact;
  for (const Label label : near.labels) {
    const Label island = sets_.root_of(label);
    if (std::ranges::count(std::span(contact.shares).first(contact.count), island,
                           &Share::island) != 0)
      continue;
    if (contact.count == most_shares) return join_all(near);
    contact.add({island, 1U << contact.count});
  }
  std::vector<CellState> cells;
  cells.reserve(near.cells.size());
  for (unsigned parts = 1; parts + 1 < 1U << contact.count; ++parts) {
    cells.clear();
    for (std::size_t i = 0; i < near.cells.size(); ++i) {
      const Share& share =
          *std::ranges::find(contact.shares, sets_.root_of(near.labels[i]), &Share::island);
      if ((share.parts & parts) != 0) cells.push_back(near.cells[i]);
    }
    if (stepper_.gives_birth(cells, parity_)) contact.births[parts / 8] |= 1U << parts % 8;
  }
  if (contact.births != Contact{}.births) contacts_.push_back(contact);
}

/// Names each island by its root, and drops the contacts that then say nothing new.
void Islands::tidy_contacts() {
  for (Contact& contact : contacts_) {
    contact = contact.renamed([&](Label island) { return sets_.root_of(island); });
  }
  std::erase_if(contacts_, [](const Contact& contact) { return contact.count < 2; });
  std::sort(contacts_.begin(), contacts_.end());
  contacts_.erase(std::unique(contacts_.begin(), contacts_.end()), contacts_.end());
  tidy_contacts_ = contacts_.size();
}

/// Joins the islands of each needed contact that has at most `most_islands`, until none is left.
void Islands::join_needed(int most_islands) {
  for (bool joined = true; joined;) {
    tidy_contacts();
    joined = false;
    for (const Contact& contact : contacts_) {
      if (contact.count > most_islands || !contact.is_needed()) continue;
      contact.join_in(sets_);
      joined = true;
    }
  }
}

std::vector<CellRows> Islands::groups_of(const DisjointSets::Numbering& groups) const {
  std::vector<std::size_t> by_state(marked_.cells.size());
  std::iota(by_state.begin(), by_state.end(), 0);
  if (stepper_.rule().states() > 2) {
    std::ranges::stable_sort(by_state, {}, [&](std::size_t i) { return marked_.cells[i].state; });
  }
  std::vector<CellRows> all(groups.count);
  for (const std::size_t i : by_state) {
    const auto [x, y, state] = marked_.cells[i];
    all[groups.numbers[marked_.labels[i]]].append(y, x, 1, state);
  }
  std::erase_if(all, [](const CellRows& group) { return group.empty(); });
  return all;
}

std::vector<CellRows> Islands::divide() {
  join_needed(most_shares);
  return groups_of(sets_.numbered());
}

std::vector<CellRows> Islands::divide_cycle(int most_groups) {
  constexpr Label most_islands = 16;
  constexpr double most_partitions = 1 << 20;
  for (std::size_t i = 0; i < marked_.labels.size(); ++i) {
    sets_.join(marked_.labels[i], present_.labels[i]);
  }
  DisjointSets in_contact = sets_;
  for (const Contact& contact : contacts_) contact.join_in(in_contact);
  if (in_contact.numbered().count > 1) return groups_of(in_contact.numbered());

  join_needed(2);
  const DisjointSets::Numbering islands = sets_.numbered();
  if (std::ranges::none_of(contacts_, &Contact::is_needed)) return groups_of(islands);
  if (islands.count > most_islands) return groups_of(in_contact.numbered());

  Partitions partitions(*this, islands);
  for (Label count = 2; count <= std::min<Label>(most_groups, islands.count) &&
                        std::pow(count, islands.count) <= most_partitions;
       ++count) {
    if (!partitions.find(count)) continue;
    DisjointSets::Numbering groups{islands.numbers, count};
    for (Label& number : groups.numbers) number = partitions.group_of(number);
    return groups_of(groups);
  }
  return groups_of(in_contact.numbered());
}

}  // namespace swarlife::inline analysis
