#pragma once

// Every way in which ships can meet, each once.
//
// Two things meet when they first come within reach. A group is some pieces that have all met,
// directly or through what became of others. It is born at its first meeting, and its delay is the
// time from then to its last. That last meeting joins two smaller groups or lone pieces, so the
// groups of one size are listed from those of smaller sizes: for each pair, orientation and
// timing, the offsets at which the two are within reach then, and never were before.

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "experiments/phases.hpp"
#include "support/flat_map.hpp"

namespace swarlife::inline experiments {

struct Group {
  std::vector<Piece> pieces;  ///< At its birth. A target comes first.
  int delay = 0;
};

struct MeetingPlan {
  std::vector<std::uint32_t> ships{};  ///< A phase of each kind that is no other one turned.
  std::optional<std::uint32_t> target{};
  /// The target does not repeat. Time 0 is then its birth, and that of every group with it.
  bool is_target_active = false;
  bool is_target_a_ship = false;
  int count = 1;  ///< Of ships.
  int most_delay = 0;
};

/// What the pieces of a group become, at any time from its birth.
struct Course {
  struct Part {
    const Body* body;
    Cell offset;
  };

  std::vector<Piece> pieces;
  bool runs = false;  ///< Otherwise its pieces never change each other.
  std::deque<Body> bodies{};
  std::deque<std::vector<Part>> future{};
  std::deque<std::vector<Part>> past{};
};

class Meetings {
 public:
  Meetings(const PhaseTable& phases, MeetingPlan plan, const PreparedRule& rule,
           std::uint64_t memory);

  /// The next group of all the pieces, by rising delay.
  std::optional<Group> next();

  /// A rough share of all that next() will give.
  [[nodiscard]] double fraction() const;

 private:
  using Key = std::array<std::uint64_t, 2>;
  using Keys = FlatSet<Key>;

  /// The groups of so many ships, with or without the target, as far as they have been listed.
  struct Family {
    int ships = 0;
    bool has_target = false;
    std::deque<Group> groups{};
    // The next pair to join.
    int delay = 0;
    int second_ships = 1;
    std::size_t first = 0;
    std::size_t second = 0;
    Keys ambiguous{};  ///< Those of this delay that more than one pair can give.
  };

  /// One of a pair: its course, and the time of its birth.
  struct Side {
    Course* course;
    int birth;
  };

  Family& family(int ships, bool has_target);
  const Group* member(Family& family, std::size_t index, int most_delay);
  bool join_next_pair(Family& joined);
  [[nodiscard]] std::vector<std::vector<Piece>> distinct_turns(const Group& group) const;
  void join(Family& family, const Group& first, const Group& second);
  [[nodiscard]] std::vector<std::pair<int, int>> births(const Family& family, const Group& first,
                                                        const Group& second) const;
  std::vector<Cell> offsets_of_meeting(const Side& first, const Side& second, int time);

  Course& course_of(const std::vector<Piece>& pieces, bool runs);
  const std::vector<Course::Part>& parts(const Side& side, std::int64_t time);
  [[nodiscard]] Key key_of(const std::vector<Piece>& pieces) const;
  void check_memory();

  const PhaseTable& phases_;
  MeetingPlan plan_;
  Universe universe_;
  std::uint64_t memory_;
  std::map<std::pair<int, bool>, Family> families_;
  std::map<std::vector<Piece>, Course> courses_;
  double course_bytes_ = 0;
};

}  // namespace swarlife::inline experiments
