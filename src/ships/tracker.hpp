#pragma once

// Things that are known to repeat, in place or in motion, as records. A record costs nothing until
// its *event*: the first generation in which another record, or live activity, could reach it. Then
// its owner turns it back into cells.
//
// The ships engine, the seeds of a search, identify's objects and auto's parts are all tracked
// here. Of two records that will meet, only the one that came later need know when.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "ships/contact.hpp"
#include "ships/lanes.hpp"

namespace swarlife {

class Tracker {
 public:
  using Id = ShipId;

  /// Activity spreads by `range` cells a generation. Records of one velocity were seen to keep
  /// apart for `watched` generations, which is for ever if they were back in phase by then.
  explicit Tracker(std::int64_t range = 1, std::int64_t watched = 0)
      : range_(range), watched_(watched) {}

  /// For many standard ships and nothing else. They are kept in `lanes`, where a meeting is a
  /// look-up and not a search.
  explicit Tracker(Lanes& lanes) : lanes_(&lanes) {}

  /// Ids are small numbers, and are used again. A new record has no event until resume(). Two
  /// standard ships meet only if their cells do, and anything else if the paths do.
  Id add(const Path& path, const std::optional<Ship>& standard = {});
  Id add(const Ship& ship);
  void remove(Id id);
  void clear();

  [[nodiscard]] std::size_t size() const { return records_.size() - free_ids_.size(); }
  [[nodiscard]] const Path& path(Id id) const { return courses_[id].path; }
  [[nodiscard]] std::uint64_t bytes() const;

  /// No activity can reach the record before `safe_until`, and it has events from now on.
  void resume(Id id, std::int64_t safe_until) {
    Record& record = records_[id];
    const Record before = std::exchange(record, {record.meeting, safe_until, true});
    if (has_heap_ && (!before.has_events || record.due() != before.due())) post(id);
  }
  void suspend(Id id, std::int64_t safe_until);
  [[nodiscard]] bool has_events(Id id) const { return records_[id].has_events; }
  [[nodiscard]] std::int64_t safe_until(Id id) const { return records_[id].safe_until; }

  /// Visits the id of each record that has events.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Id id = 0; id < records_.size(); ++id) {
      if (records_[id].has_events) visit(id);
    }
  }

  struct Event {
    std::int64_t time = no_contact;
    Id id = 0;
  };

  /// The earliest. It stays until its record is removed or suspended, or is found safe for longer.
  Event next_event();

  /// The first generation from `now` on in which it may touch another record; or no_contact.
  std::int64_t find_meeting(Id id, std::int64_t now, Lanes::Among among = Lanes::Among::all);

  /// Whether that is before `end`. The record that it was to meet may be gone.
  bool will_meet(Id id, std::int64_t now, std::int64_t end) {
    return records_[id].meeting < end && find_meeting(id, now) < end;
  }

  /// The first and the last time `within` at which any two records may touch.
  [[nodiscard]] Spell meetings(Spell within) const;

  /// How long to watch ships that fly side by side, until they have shown all relative phases.
  [[nodiscard]] std::int64_t time_to_watch() const;

  /// Puts off each event that is due within a `round` by whole rounds, where `is_clear` says of a
  /// box that no activity is in it now. Strides grow from one review to the next. The other records
  /// go to `land`, which removes them or resumes them for longer, and returns whether to go on.
  /// Returns the time of the next event, or none if `land` ended it.
  template <class IsClear, class Land>
  std::optional<std::int64_t> review(std::int64_t now, std::int64_t round, IsClear is_clear,
                                     Land land);

  /// There is new activity in `box`. The records that were found safe without it are due now.
  void alert(const CellBox& box, std::int64_t now);
  void alert_all(std::int64_t now);

 private:
  struct Record {
    std::int64_t meeting = 0;  // No later than the true one, as far as this record need know.
    std::int64_t safe_until = 0;
    bool has_events = false;

    [[nodiscard]] std::int64_t due() const { return std::min(meeting, safe_until); }
  };

  /// What else is known of a record that is not in lanes.
  struct Course {
    Path path;
    std::optional<Ship> standard;
    std::size_t convoy = 0;
    std::int64_t stride = 0;  // For how long it was last found safe.
  };

  /// The records that share a cycle. Most things come nowhere near the path around them all.
  struct Convoy {
    Path path;
    std::vector<Id> members{};
  };

  Id new_id();
  void make_heap();
  void post(Id id);
  [[nodiscard]] bool is_known_apart(const Cycle& a, const Cycle& b) const;

  /// Visits (other id, spell) for each member whose path comes near this record's `within`.
  template <class Visit>
  void for_each_near(Id id, const Convoy& convoy, Spell within, Visit visit) const;

  template <class IsClear>
  bool extend(Id id, std::int64_t now, std::int64_t round, IsClear is_clear);

  /// No record outruns light, so what cannot reach it by `end` cannot do so earlier.
  [[nodiscard]] CellBox danger_zone(Id id, std::int64_t now, std::int64_t end) const {
    return grown(path(id).box_at(end), range_ * (end - now + contact_reach));
  }

  std::int64_t range_ = 1;
  std::int64_t watched_ = 0;
  Lanes* lanes_ = nullptr;
  std::vector<Record> records_;
  std::vector<Course> courses_;
  std::vector<Convoy> convoys_;
  std::vector<Id> free_ids_;
  std::vector<Event> events_;  // A heap. One that is no longer its record's due() is stale.
  bool has_heap_ = false;      // It is kept once next_event() has been asked.
};

template <class IsClear, class Land>
std::optional<std::int64_t> Tracker::review(std::int64_t now, std::int64_t round, IsClear is_clear,
                                            Land land) {
  for (;;) {
    std::int64_t next = no_contact;
    bool has_landed = false;  // That may have alerted records that were passed.
    for (Id id = 0; id < records_.size(); ++id) {
      const Record& record = records_[id];
      if (!record.has_events) continue;
      if (record.due() < now + round && !extend(id, now, round, is_clear)) {
        if (!land(id)) return std::nullopt;
        has_landed = true;
      }
      next = std::min(next, record.due());
    }
    if (!has_landed) return next;
  }
}

template <class IsClear>
bool Tracker::extend(Id id, std::int64_t now, std::int64_t round, IsClear is_clear) {
  std::int64_t& last = courses_[id].stride;
  // A new record that is safe for only one round is hardly worth having.
  const std::int64_t least = last == 0 ? 2 : 1;
  if (will_meet(id, now, now + least * round)) return false;
  const std::int64_t wanted = std::max(2 * round, last + last / 4 + round);
  for (std::int64_t rounds = std::min(wanted, records_[id].meeting - now) / round; rounds >= least;
       rounds = rounds * 3 / 4) {
    if (!is_clear(danger_zone(id, now, now + rounds * round))) continue;
    last = rounds * round;
    resume(id, now + last);
    return true;
  }
  return false;
}

}  // namespace swarlife
