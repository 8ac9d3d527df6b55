#include "experiments/meetings.hpp"

#include <algorithm>
#include <cmath>

#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {
namespace {

using Parts = std::vector<Course::Part>;

bool are_within_reach(const Parts& first, const Parts& second, Cell offset) {
  for (const Course::Part& a : first) {
    for (const Course::Part& b : second) {
      if (a.body->reaches(*b.body, b.offset + offset - a.offset)) return true;
    }
  }
  return false;
}

/// Each offset of the second at which it is within reach of the first, once.
std::vector<Cell> offsets_within_reach(const Course::Part& first, const Course::Part& second) {
  const CellBox& own = first.body->reached_box();
  const CellBox& other = second.body->box();
  if (is_empty(own) || is_empty(other)) return {};
  const Cell least{own.x - end_x(other) + 1, own.y - end_y(other) + 1};
  const std::int64_t width = own.width + other.width;
  std::vector<bool> is_listed(width * (own.height + other.height));
  std::vector<Cell> offsets;
  for (const Cell place : first.body->reached_cells()) {
    for (const CellState& cell : second.body->cells()) {
      const Cell offset = place - Cell{cell.x, cell.y};
      auto listed = is_listed[(offset.y - least.y) * width + offset.x - least.x];
      if (!listed) offsets.push_back(offset + first.offset - second.offset);
      listed = true;
    }
  }
  return offsets;
}

/// Makes `turned` the pieces in that orientation, sorted, and moved so that the first is at (0, 0).
void turn_to_standard_form(const PhaseTable& phases, std::span<const Piece> pieces,
                           Orientation orientation, std::vector<Piece>& turned) {
  turned.clear();
  for (const Piece& piece : pieces) turned.push_back(phases.turned(piece, orientation));
  std::ranges::sort(turned);
  const Cell back{-turned[0].x, -turned[0].y};
  for (Piece& piece : turned) piece = piece.moved(back);
}

}  // namespace

Meetings::Meetings(const PhaseTable& phases, MeetingPlan plan, const PreparedRule& rule,
                   std::uint64_t memory)
    : phases_(phases), plan_(std::move(plan)), universe_({}, rule), memory_(memory) {}

std::optional<Group> Meetings::next() {
  Family& whole = family(plan_.count, plan_.target.has_value());
  if (member(whole, 0, plan_.most_delay) == nullptr) return std::nullopt;
  Group group = std::move(whole.groups.front());
  whole.groups.pop_front();
  return group;
}

double Meetings::fraction() const {
  const auto whole = families_.find({plan_.count, plan_.target.has_value()});
  if (whole == families_.end()) return 0;
  const int free_meetings = plan_.count - (plan_.is_target_active ? 0 : plan_.target ? 1 : 2);
  return std::pow(whole->second.delay / (plan_.most_delay + 1.0), std::max(free_meetings, 1));
}

Meetings::Family& Meetings::family(int ships, bool has_target) {
  const auto [place, is_new] =
      families_.try_emplace({ships, has_target}, Family{ships, has_target});
  Family& family = place->second;
  if (!is_new || ships + (has_target ? 1 : 0) > 1) return family;
  for (const std::uint32_t phase : has_target ? std::vector{*plan_.target} : plan_.ships) {
    family.groups.push_back({{{phase, 0, 0}}});
  }
  family.delay = plan_.most_delay + 1;
  return family;
}

const Group* Meetings::member(Family& family, std::size_t index, int most_delay) {
  while (index >= family.groups.size() && family.delay <= most_delay) {
    stop_point();
    if (join_next_pair(family)) continue;
    ++family.delay;
    family.second_ships = 1;
    family.ambiguous = Keys();
  }
  const bool exists = index < family.groups.size() && family.groups[index].delay <= most_delay;
  return exists ? &family.groups[index] : nullptr;
}

bool Meetings::join_next_pair(Family& joined) {
  if (joined.second_ships > (joined.has_target ? joined.ships : joined.ships / 2)) return false;
  Family& firsts = family(joined.ships - joined.second_ships, joined.has_target);
  Family& seconds = family(joined.second_ships, false);
  const Group* const first = member(firsts, joined.first, joined.delay);
  const Group* const second = member(seconds, joined.second, joined.delay);
  if (first == nullptr) {
    ++joined.second_ships;
    joined.first = joined.second = 0;
  } else if (second == nullptr) {
    ++joined.first;
    joined.second = &firsts == &seconds ? joined.first : 0;
  } else {
    check_memory();
    join(joined, *first, *second);
    ++joined.second;
  }
  return true;
}

/// A lone piece has no birth, so it is tried in each phase instead.
std::vector<std::pair<int, int>> Meetings::births(const Family& family, const Group& first,
                                                  const Group& second) const {
  const bool is_active = family.has_target && plan_.is_target_active;
  const auto choices = [&](const Group& group, bool is_born, bool is_fixed) {
    const auto period = static_cast<int>(phases_.orbit(group.pieces[0].phase).pieces.size());
    if (is_fixed) return std::pair{0, 0};
    return is_born ? std::pair{0, family.delay - group.delay} : std::pair{1 - period, 0};
  };
  const bool is_first_born = is_active || first.pieces.size() > 1;
  const bool is_second_born = second.pieces.size() > 1;
  const auto [first_from, first_to] = choices(first, is_first_born, is_active);
  const auto [second_from, second_to] = choices(second, is_second_born, false);
  std::vector<std::pair<int, int>> births;
  for (int a = first_from; a <= first_to; ++a) {
    for (int b = second_from; b <= second_to; ++b) {
      if (family.delay == 0 || (is_first_born && a == 0) || (is_second_born && b == 0)) {
        births.emplace_back(a, b);
      }
    }
  }
  return births;
}

std::vector<std::vector<Piece>> Meetings::distinct_turns(const Group& group) const {
  std::vector<std::vector<Piece>> turns;
  for (const Orientation orientation : phases_.symmetries()) {
    std::vector<Piece> turned;
    turn_to_standard_form(phases_, group.pieces, orientation, turned);
    const auto is_same = [&](const std::vector<Piece>& other) {
      return turned.size() > 1 ? other == turned
                               : &phases_.orbit(other[0].phase) == &phases_.orbit(turned[0].phase);
    };
    if (std::ranges::none_of(turns, is_same)) turns.push_back(std::move(turned));
  }
  return turns;
}

void Meetings::join(Family& family, const Group& first, const Group& second) {
  const std::vector<std::pair<int, int>> timings = births(family, first, second);
  if (timings.empty()) return;
  const bool is_active = family.has_target && plan_.is_target_active;
  const bool is_target_a_ship = family.has_target && plan_.is_target_a_ship;
  Course& own = course_of(first.pieces, is_active || first.pieces.size() > 1);
  Keys known;
  for (const std::vector<Piece>& turned : distinct_turns(second)) {
    Course& other = course_of(turned, turned.size() > 1);
    for (const auto& [own_birth, other_birth] : timings) {
      // If another meeting falls in the same tick, another pair gives the same group.
      const bool is_ambiguous =
          is_target_a_ship ||
          (first.pieces.size() > 1 && own_birth + first.delay == family.delay) ||
          (second.pieces.size() > 1 && other_birth + second.delay == family.delay);
      for (const Cell offset :
           offsets_of_meeting({&own, own_birth}, {&other, other_birth}, family.delay)) {
        Group group{{}, family.delay};
        group.pieces.reserve(first.pieces.size() + turned.size());
        for (const Piece& piece : first.pieces) {
          group.pieces.push_back(phases_.after(piece, -own_birth));
        }
        for (const Piece& piece : turned) {
          group.pieces.push_back(phases_.after(piece, -other_birth).moved(offset));
        }
        if ((is_ambiguous ? family.ambiguous : known).insert(key_of(group.pieces)).second) {
          family.groups.push_back(std::move(group));
        }
      }
    }
  }
}

std::vector<Cell> Meetings::offsets_of_meeting(const Side& first, const Side& second, int time) {
  stop_point();
  std::vector<Cell> offsets = offsets_within_reach(parts(first, time)[0], parts(second, time)[0]);
  const std::int64_t earliest_birth = std::min(first.birth, second.birth);
  const auto drop_those_near = [&](std::int64_t then) {
    const Parts& own = parts(first, then);
    const Parts& other = parts(second, then);
    std::erase_if(offsets, [&](Cell offset) { return are_within_reach(own, other, offset); });
  };
  for (std::int64_t then = time - 1; then >= earliest_birth - 1; --then) drop_those_near(then);
  std::int64_t ticks = 0;
  for (const Piece& a : first.course->pieces) {
    const Piece own = phases_.after(a, earliest_birth - first.birth);
    for (const Piece& b : second.course->pieces) {
      const Piece other = phases_.after(b, earliest_birth - second.birth);
      for (const Cell offset : offsets) {
        ticks = std::max(ticks, phases_.ticks_to_part(own, other.moved(offset)));
      }
    }
  }
  for (std::int64_t back = 2; back <= ticks; ++back) drop_those_near(earliest_birth - back);
  return offsets;
}

Course& Meetings::course_of(const std::vector<Piece>& pieces, bool runs) {
  const auto known = courses_.find(pieces);
  if (known != courses_.end()) return known->second;
  return courses_.emplace(pieces, Course{pieces, runs}).first->second;
}

const Parts& Meetings::parts(const Side& side, std::int64_t time) {
  Course& course = *side.course;
  const std::int64_t age = time - side.birth;
  std::deque<Parts>& known = age < 0 ? course.past : course.future;
  const std::int64_t index = age < 0 ? -1 - age : age;
  while (std::ssize(known) <= index) {
    Parts parts;
    if (age < 0 || !course.runs) {
      for (const Piece& start : course.pieces) {
        const Piece piece =
            phases_.after(start, age < 0 ? -1 - std::ssize(known) : std::ssize(known));
        parts.push_back({&phases_.body(piece.phase), {piece.x, piece.y}});
      }
    } else {
      universe_.load(known.empty() ? phases_.pattern_of(course.pieces)
                                   : Pattern::from_cell_states(course.bodies.back().cells()));
      if (!known.empty()) universe_.advance(phases_.generations_in_a_tick());
      const Body& body = course.bodies.emplace_back(
          listed_cells(universe_.pattern(), universe_.rule()), phases_.reach(), memory_ / 2);
      course_bytes_ += static_cast<double>(body.bytes());
      require_memory("the runs of the collisions", course_bytes_, memory_ / 2);
      parts.push_back({&body, {}});
    }
    course_bytes_ += static_cast<double>(2 * sizeof(Parts) + parts.size() * sizeof(Course::Part));
    known.push_back(std::move(parts));
  }
  return known[index];
}

/// 128 bits of a hash of the group in its least orientation.
Meetings::Key Meetings::key_of(const std::vector<Piece>& pieces) const {
  std::vector<Piece> least;
  std::vector<Piece> turned;
  for (const Orientation orientation : phases_.symmetries()) {
    turn_to_standard_form(phases_, pieces, orientation, turned);
    if (least.empty() || turned < least) least.swap(turned);
  }
  Key key{1, 2};
  for (const auto& [phase, x, y] : least) {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
    key = {mix_bits(mix_bits(key[0] + phase) + place), mix_bits(mix_bits(key[1] + place) + phase)};
  }
  return key;
}

void Meetings::check_memory() {
  constexpr std::size_t bytes_for_a_course = 4 << 10;
  constexpr std::uint64_t most_for_courses = 64 << 20;
  if (course_bytes_ + static_cast<double>(courses_.size() * bytes_for_a_course) >
      static_cast<double>(std::min(memory_ / 4, most_for_courses))) {
    courses_.clear();
    course_bytes_ = 0;
  }
  std::size_t bytes = 0;
  for (const auto& [kind, family] : families_) {
    bytes += family.groups.size() * (2 * sizeof(Group) + (family.ships + 1) * sizeof(Piece));
    // A set that grows holds its old buckets and twice as many new ones.
    bytes += 3 * family.ambiguous.bucket_count() * (sizeof(Key) + sizeof(std::uint64_t));
  }
  require_memory("the list of smaller collisions", static_cast<double>(bytes), memory_ / 2);
}

}  // namespace swarlife::inline experiments
