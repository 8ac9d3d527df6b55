#include "viewer/timeline.hpp"

#include <algorithm>
#include <iterator>

#include "swarlife/storage.hpp"

namespace swarlife::viewer {

Moment Moment::of(Document document, std::string name, std::uint64_t serial) {
  return {document.pattern, document.rule, document.generation,
          std::make_shared<const Caption>(
              Caption{std::move(name), std::move(document.comments), serial})};
}

Moment counted(Moment moment) {
  PopulationRecord record = moment.record ? *moment.record : PopulationRecord();
  record.add(moment.generation, moment.pattern.population());
  moment.record = std::make_shared<const PopulationRecord>(std::move(record));
  return moment;
}

Timeline::Timeline(const Moment& start, std::uint64_t budget)
    : budget_(static_cast<double>(budget)), track_{{start.generation, {start, true}}} {}

double Timeline::bytes_of(const Track& track) {
  double sum = 0;
  for (const auto& [generation, entry] : track) {
    const Moment& moment = entry.moment;
    sum += storage_bytes(moment.pattern) + (moment.record ? moment.record->bytes() : 0);
  }
  return sum;
}

double Timeline::bytes_of(const Saved& saved) {
  const bool is_lifted = saved.selection && saved.selection->lift;
  // The lifted cells and their ground together are about one more copy of the present.
  return bytes_of(saved.track) +
         (is_lifted ? storage_bytes(saved.track.rbegin()->second.moment.pattern) : 0);
}

const Moment& Timeline::last_change() const {
  const auto is_change = [](const auto& item) { return item.second.is_change; };
  return std::find_if(track_.rbegin(), track_.rend(), is_change)->second.moment;
}

void Timeline::set_down() {
  if (selection_) selection_->lift.reset();
}

void Timeline::advance(const Moment& moment) {
  if (moment.generation != present().generation) set_down();
  track_.insert({moment.generation, {moment, false}});
  thin_out();
}

/// Drops every other generation that can be run again, so the distant past is kept sparsely.
/// Changes go last, and the first and the present never.
void Timeline::thin_out() {
  constexpr std::size_t most_entries = 256;
  while (track_.size() > 2 && (track_.size() > most_entries || bytes_of(track_) > budget_)) {
    const BigInt present_generation = present().generation;
    bool drop = false;
    const auto dropped = std::erase_if(track_, [&](const auto& item) {
      return !item.second.is_change && item.first != present_generation && (drop = !drop);
    });
    if (dropped == 0) track_.erase(std::next(track_.begin()));
  }
}

const Moment& Timeline::kept_before(const BigInt& generation) const {
  return std::prev(track_.upper_bound(std::max(generation, first_generation())))->second.moment;
}

std::optional<BigInt> Timeline::change_after(const BigInt& generation) const {
  const auto change =
      std::find_if(track_.upper_bound(kept_before(generation).generation), track_.end(),
                   [](const auto& item) { return item.second.is_change; });
  return change == track_.end() ? std::nullopt : std::optional(change->first);
}

void Timeline::rewind(const BigInt& generation) {
  if (change_after(generation)) save_for_undo();
  set_down();
  track_.erase(track_.upper_bound(kept_before(generation).generation), track_.end());
}

void Timeline::edit(const Moment& moment) {
  save_for_undo();
  set_down();
  track_.insert_or_assign(moment.generation, Entry{moment, true});
  thin_out();
}

void Timeline::replace(const Moment& start) {
  save_for_undo();
  track_ = {{start.generation, {start, true}}};
  selection_.reset();
}

void Timeline::save_to(std::deque<Saved>& stack) {
  constexpr std::size_t most_changes = 200;
  stack.push_back({track_, selection_});
  std::erase_if(stack.back().track, [&](const auto& item) {
    return !item.second.is_change && item.first != present().generation;
  });
  double bytes = 0;
  for (const Saved& saved : stack) bytes += bytes_of(saved);
  while (stack.size() > 1 && (stack.size() > most_changes || bytes > budget_)) {
    bytes -= bytes_of(stack.front());
    stack.pop_front();
  }
}

void Timeline::save_for_undo() {
  save_to(undo_stack_);
  redo_stack_.clear();
}

void Timeline::exchange(std::deque<Saved>& from, std::deque<Saved>& to) {
  if (from.empty()) return;
  save_to(to);
  track_ = std::move(from.back().track);
  selection_ = from.back().selection;
  from.pop_back();
}

}  // namespace swarlife::viewer
