#pragma once

// Take the live cells of some generations as points in space-time, and join those that are at most
// the rule's range and one generation apart. The components are islands. Every live neighbour of a
// cell that is alive, now or next, belongs to its island. So islands can affect each other in one
// way only: together they keep a cell dead that some of them alone would bring to life. Such a cell
// is a contact, and the contacts say which groups of islands run alone as they do in company.

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/row_stepper.hpp"
#include "support/disjoint_sets.hpp"

namespace swarlife::inline analysis {

class Islands {
 public:
  /// The generation of `cells` is marked: it is the one that gets divided.
  Islands(const RowStepper& stepper, const CellRows& cells, int parity);

  void advance(std::int64_t generations);

  /// Marks the present generation instead. Its sparks are then joined to what made them.
  void mark() { marked_ = present_; }

  /// Once the marked cells have returned, perhaps moved: groups that run alone for ever, chosen as
  /// apgsearch chooses them. Each may divide further. A partition into more than `most_groups` is
  /// not sought.
  [[nodiscard]] std::vector<CellRows> divide_cycle(int most_groups);

  /// Groups that have run alone so far, if not always the finest.
  [[nodiscard]] std::vector<CellRows> divide();

 private:
  using Label = DisjointSets::Label;

  struct Generation {
    std::vector<CellState> cells;
    std::vector<Label> labels;
  };

  /// A cell at which more islands meet joins them all. Under a range of 1 there is none.
  static constexpr int most_shares = 8;

  /// An island that touches a cell, with a bit for each of the islands that have since become it.
  struct Share {
    Label island = 0;
    unsigned parts = 0;

    auto operator<=>(const Share&) const = default;  // NOLINT(*-use-nullptr)
  };

  struct Contact {
    std::array<Share, most_shares> shares{};
    int count = 0;
    std::array<std::uint8_t, (1 << most_shares) / 8> births{};  // A bit for each set of parts.

    auto operator<=>(const Contact&) const = default;  // NOLINT(*-use-nullptr)

    void add(Share share);

    /// With the island `name_of(i)` in place of each i.
    template <typename NameOf>
    [[nodiscard]] Contact renamed(NameOf name_of) const {
      Contact contact{.births = births};
      for (int i = 0; i < count; ++i) contact.add({name_of(shares[i].island), shares[i].parts});
      return contact;
    }

    void join_in(DisjointSets& sets) const {
      for (int i = 1; i < count; ++i) sets.join(shares[0].island, shares[i].island);
    }

    /// Whether one of its islands, alone, would bring the cell to life.
    [[nodiscard]] bool is_needed() const;
  };

  /// The live cells around one cell, counted from it, and their islands.
  using Surroundings = Generation;

  class Partitions;

  void step();
  void join_all(const Surroundings& near);
  void note_contact(const Surroundings& near);
  void tidy_contacts();
  void join_needed(int most_islands);
  [[nodiscard]] std::vector<CellRows> groups_of(const DisjointSets::Numbering& groups) const;

  const RowStepper& stepper_;
  CellRows cells_;
  int parity_;
  DisjointSets sets_;
  Generation marked_;
  Generation present_;
  std::vector<Contact> contacts_;
  std::size_t tidy_contacts_ = 0;
};

}  // namespace swarlife::inline analysis
