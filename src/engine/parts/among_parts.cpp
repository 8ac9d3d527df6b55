#include "engine/parts/among_parts.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "pattern/layers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

/// Until then every part's place can be counted in 64 bits.
constexpr std::int64_t longest_time_aside = std::int64_t{1} << 48;

/// The shares of the old pace that everything may take, and that the reviews may.
constexpr double worthwhile_share = 0.5;
constexpr double review_share = 0.125;

/// The run starts with the time for so many of the old pace's rounds, to pay for the first review.
constexpr double rounds_on_trust = 2;

Pattern differing_cells(const Pattern& a, const Pattern& b) {
  Layers first = layers_of(a);
  Layers second = layers_of(b);
  first.resize(std::max(first.size(), second.size()));
  second.resize(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = first[i] ^ second[i];
  return united(std::move(first));
}

}  // namespace

AmongParts::AmongParts(Engine& inner, Parts parts, double pace)
    : Engine(inner.settings()),
      inner_(inner),
      aside_(parts.tracker().size()),
      unloaded_(parts.rest()),
      round_(parts.watched()),
      next_review_(inner.generation()),
      old_pace_(pace),
      credit_(rounds_on_trust * pace * static_cast<double>(round_)) {
  std::iota(aside_.begin(), aside_.end(), 0);
  generation_ = inner.generation();
  parts_ = std::move(parts);
}

void AmongParts::load(const Pattern& pattern, const BigInt& generation) {
  unloaded_ = pattern;
  aside_.clear();
  generation_ = generation;
  load_inner();
  parts_.reset();
}

void AmongParts::load_inner() {
  if (unloaded_) inner_.load(*unloaded_, generation_);
  unloaded_.reset();
}

Pattern AmongParts::pattern() {
  const Stopwatch watch;
  Pattern cells = unloaded_ ? *unloaded_ : inner_.pattern();
  if (parts_) cells = cells | parts_->cells_of(aside_, generation_);
  credit_ -= watch.seconds();
  return cells;
}

void AmongParts::advance_to(const BigInt& target, const KeepGoing& keep_going) {
  for (bool go_on = true; go_on && generation_ < target;) {
    if (parts_ && (!is_sound_ || aside_.empty() || credit_ < 0 ||
                   generation_ - parts_->generation() >= longest_time_aside)) {
      load(pattern(), BigInt(generation_));
    }
    const Stopwatch watch;
    if (parts_ && generation_ == next_review_) review(*parts_);
    const BigInt start = generation_;
    advance_inner(inner_, parts_ ? std::min(target, next_review_) : target,
                  [&](double partial) { return go_on = keep_going(partial); });
    if (generation_ > start)
      credit_ += worthwhile_share * old_pace_ * (generation_ - start).get_d();
    credit_ -= watch.seconds();
    go_on = go_on && keep_going(0);
  }
}

void AmongParts::review(Parts& parts) {
  const Stopwatch watch;
  is_sound_ = false;
  const std::int64_t now = (generation_ - parts.generation()).get_si();
  load_inner();
  give_up_meeting_parts(parts, now);
  const std::int64_t due =
      std::min(bring_back_endangered_parts(parts, now), 2 * longest_time_aside);
  // After whole watches most parts are as they began, and need not be run to be compared.
  next_review_ = parts.generation() + due / parts.watched() * parts.watched();
  is_sound_ = true;
  if (watch.seconds() > review_share * old_pace_ * static_cast<double>(round_)) round_ *= 2;
}

// A new record must be safe for two rounds.
void AmongParts::give_up_meeting_parts(Parts& parts, std::int64_t now) {
  Tracker& tracker = parts.tracker();
  Ids meeting;
  tracker.for_each([&](Tracker::Id id) {
    if (tracker.will_meet(id, now, now + 2 * round_)) meeting.push_back(id);
  });
  if (meeting.empty()) return;
  bring_back(parts, meeting);
  for (const Tracker::Id id : meeting) tracker.remove(id);
  std::erase_if(escorted_, [&](Tracker::Id id) { return !tracker.has_events(id); });
  for (const Tracker::Id id : aside_) tracker.resume(id, now);
}

/// Returns the time of the next event.
std::int64_t AmongParts::bring_back_endangered_parts(Parts& parts, std::int64_t now) {
  Tracker& tracker = parts.tracker();
  const Pattern activity =
      differing_cells(inner_.pattern(), parts.cells_of(escorted_, generation_));
  const Box extent = activity.bounding_box().value_or(Box{});
  const auto is_clear = [&](const CellBox& zone) {
    const Box box = parts.placed(zone);
    return !overlap(box, extent) || activity.cropped(box).empty();
  };
  Ids endangered;
  const std::optional<std::int64_t> due =
      tracker.review(now, round_, is_clear, [&](Tracker::Id id) {
        endangered.push_back(id);
        tracker.resume(id, no_contact);
        return true;
      });
  bring_back(parts, endangered);
  return due.value();
}

/// Those of the sorted `ids` that are aside.
void AmongParts::bring_back(Parts& parts, const Ids& ids) {
  Ids returning;
  std::ranges::set_intersection(aside_, ids, std::back_inserter(returning));
  if (returning.empty()) return;
  unloaded_ = inner_.pattern() | parts.cells_of(returning, generation_);
  std::erase_if(aside_, [&](Tracker::Id id) { return std::ranges::binary_search(returning, id); });
  escorted_.insert(escorted_.end(), returning.begin(), returning.end());
  load_inner();
}

}  // namespace swarlife
