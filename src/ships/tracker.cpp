#include "ships/tracker.hpp"

#include <numeric>

namespace swarlife {
namespace {

constexpr auto is_later = [](const Tracker::Event& a, const Tracker::Event& b) {
  return a.time > b.time;
};

Spell during(Spell a, Spell b) { return {std::max(a.first, b.first), std::min(a.last, b.last)}; }

}  // namespace

Tracker::Id Tracker::new_id() {
  if (free_ids_.empty()) {
    records_.emplace_back();
    return static_cast<Id>(records_.size() - 1);
  }
  const Id id = free_ids_.back();
  free_ids_.pop_back();
  return id;
}

Tracker::Id Tracker::add(const Ship& ship) {
  const Id id = new_id();
  lanes_->add(id, ship);
  return id;
}

Tracker::Id Tracker::add(const Path& path, const std::optional<Ship>& standard) {
  const auto cycle_of = [](const Convoy& convoy) { return convoy.path.cycle(); };
  auto convoy = std::ranges::find(convoys_, path.cycle(), cycle_of);
  if (convoy == convoys_.end()) convoy = convoys_.insert(convoy, {path});
  convoy->path = convoy->members.empty() ? path : hull(convoy->path, path);
  const Id id = convoy->members.emplace_back(new_id());
  courses_.resize(records_.size());
  courses_[id] = {path, standard, static_cast<std::size_t>(convoy - convoys_.begin())};
  return id;
}

void Tracker::remove(Id id) {
  if (lanes_ != nullptr) {
    lanes_->remove(id);
  } else {
    std::erase(convoys_[courses_[id].convoy].members, id);
  }
  records_[id] = {};
  free_ids_.push_back(id);
}

// The convoys of the standard ships soon come again, so their storage is kept.
void Tracker::clear() {
  if (convoys_.size() > ship_kinds) convoys_.clear();
  for (Convoy& convoy : convoys_) convoy.members.clear();
  records_.clear();
  free_ids_.clear();
  events_.clear();
}

std::uint64_t Tracker::bytes() const {
  return records_.capacity() * sizeof(Record) + courses_.capacity() * sizeof(Course) +
         events_.capacity() * sizeof(Event);
}

void Tracker::suspend(Id id, std::int64_t safe_until) {
  records_[id] = {records_[id].meeting, safe_until, false};
}

void Tracker::post(Id id) {
  if (records_[id].due() == no_contact) return;
  if (events_.size() >= 2 * records_.size()) return make_heap();
  events_.push_back({records_[id].due(), id});
  std::ranges::push_heap(events_, is_later);
}

void Tracker::make_heap() {
  has_heap_ = true;
  events_.clear();
  for_each([&](Id each) { events_.push_back({records_[each].due(), each}); });
  std::ranges::make_heap(events_, is_later);
}

Tracker::Event Tracker::next_event() {
  if (!has_heap_) make_heap();
  for (; !events_.empty(); events_.pop_back()) {
    const Event first = events_.front();
    if (records_[first.id].has_events && records_[first.id].due() == first.time) return first;
    std::ranges::pop_heap(events_, is_later);
  }
  return {};
}

bool Tracker::is_known_apart(const Cycle& a, const Cycle& b) const {
  return watched_ > 0 && a.has_velocity_of(b) && std::lcm(a.period, b.period) <= watched_;
}

template <class Visit>
void Tracker::for_each_near(Id id, const Convoy& convoy, Spell within, Visit visit) const {
  const auto near = [&](const Path& other) {
    return during(time_in_reach(path(id), other, range_ * contact_reach), within);
  };
  constexpr std::size_t few = 2;
  if (convoy.members.size() > few && near(convoy.path).empty()) return;
  for (const Id other : convoy.members) {
    if (other == id) continue;
    if (const Spell spell = near(path(other)); !spell.empty()) visit(other, spell);
  }
}

std::int64_t Tracker::find_meeting(Id id, std::int64_t now, Lanes::Among among) {
  std::int64_t first = no_contact;
  if (lanes_ != nullptr) {
    first = lanes_->touches_companion(id) ? now : lanes_->next_meeting(id, now, among);
  }
  for (const Convoy& convoy : convoys_) {
    if (is_known_apart(path(id).cycle(), convoy.path.cycle())) continue;
    for_each_near(id, convoy, {.first = now}, [&](Id other, Spell spell) {
      const std::optional<Ship>& a = courses_[id].standard;
      const std::optional<Ship>& b = courses_[other].standard;
      first = std::min(first, a && b ? first_contact(*a, *b, spell.first) : spell.first);
    });
  }
  Record& record = records_[id];
  const std::int64_t was_due = record.due();
  record.meeting = first;
  if (has_heap_ && record.has_events && record.due() != was_due) post(id);
  return first;
}

Spell Tracker::meetings(Spell within) const {
  Spell all{no_contact, -no_contact};
  for (const Convoy& own : convoys_) {
    for (const Convoy* other = convoys_.data(); other <= &own; ++other) {
      if (is_known_apart(own.path.cycle(), other->path.cycle())) continue;
      for (const Id id : own.members) {
        for_each_near(id, *other, within, [&](Id /*other*/, Spell spell) {
          all = {std::min(all.first, spell.first), std::max(all.last, spell.last)};
        });
      }
    }
  }
  return all;
}

std::int64_t Tracker::time_to_watch() const {
  std::int64_t longest = 1;
  for (const Convoy& own : convoys_) {
    const Cycle cycle = own.path.cycle();
    for (const Convoy* other = convoys_.data(); other < &own && cycle.moves(); ++other) {
      if (!cycle.has_velocity_of(other->path.cycle())) continue;
      for (const Id id : own.members) {
        for_each_near(id, *other, {}, [&](Id /*other*/, Spell /*spell*/) {
          longest = std::max(longest, std::lcm(cycle.period, other->path.period));
        });
      }
    }
  }
  return longest;
}

void Tracker::alert(const CellBox& box, std::int64_t now) {
  for_each([&](Id id) {
    const std::int64_t end = safe_until(id);
    if (end > now && overlap(box, danger_zone(id, now, end))) resume(id, now);
  });
}

void Tracker::alert_all(std::int64_t now) {
  for_each([&](Id id) { resume(id, now); });
}

}  // namespace swarlife
