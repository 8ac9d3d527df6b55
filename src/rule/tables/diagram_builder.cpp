#include "rule/tables/diagram_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Small enough to be filled within seconds, so that a hopeless table is soon refused.
double share_of(std::uint64_t memory) {
  const auto budget = static_cast<double>(memory);
  return std::min({budget / 2, std::max(budget / 64, 192.0 * (1 << 20)), 4e9});
}

void require_share(double bytes, std::uint64_t memory) {
  if (bytes <= share_of(memory)) return;
  throw MemoryError(
      fmt::format("the rule expands to more than {}, its share of the memory budget of {}",
                  format_bytes(share_of(memory)), format_bytes(static_cast<double>(memory))));
}

std::uint64_t pair_of(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace

DiagramBuilder::DiagramBuilder(int states, std::uint64_t memory)
    : states_(states), memory_(memory), slots_(1024), remembered_(512) {
  // Enough for most tables. It is not touched until used, whereas growing touches all twice.
  runs_.reserve(1 << 15);
  nodes_.reserve(1 << 14);
  for (Id id = 0; id <= unmatched; ++id) {
    runs_.push_back({states_, id});
    nodes_.push_back({id, id != unmatched});
  }
}

void DiagramBuilder::expect(double transitions, std::uint64_t memory) {
  require_share(transitions * 32, memory);
}

std::span<const DiagramBuilder::Run> DiagramBuilder::runs_of(Id id) const {
  const std::size_t end = id + 1 < nodes_.size() ? nodes_[id + 1].first_run : runs_.size();
  return {runs_.data() + nodes_[id].first_run, runs_.data() + end};
}

DiagramBuilder::Id& DiagramBuilder::slot_for(std::span<const Run> runs) {
  std::uint64_t hash = 0;
  for (const Run run : runs) hash = (hash ^ pair_of(run.end, run.child)) * 0x9e3779b97f4a7c15 + 1;
  for (hash = mix_bits(hash);; ++hash) {
    Id& slot = slots_[hash & (slots_.size() - 1)];
    if (slot == 0 || std::ranges::equal(runs_of(slot), runs)) return slot;
  }
}

void DiagramBuilder::grow_tables() {
  constexpr std::size_t small = 1 << 14;
  slots_.assign((slots_.size() < small ? 4 : 2) * slots_.size(), 0);
  remembered_.assign(slots_.size() / 2, {});
  for (Id id = unmatched + 1; id < nodes_.size(); ++id) slot_for(runs_of(id)) = id;
}

void DiagramBuilder::add_run(std::size_t start, Run run) {
  if (drafts_.size() > start && drafts_.back().child == run.child) {
    drafts_.back().end = run.end;
  } else {
    drafts_.push_back(run);
  }
}

DiagramBuilder::Id DiagramBuilder::take_draft(std::size_t start) {
  const std::span<const Run> draft = std::span(drafts_).subspan(start);
  // Work that makes no new node counts too, or it could go on for ever.
  if ((work_ += draft.size() + 4) % 1024 < draft.size() + 4) {
    stop_point();
    require_share(
        static_cast<double>(std::max<std::uint64_t>(
            work_, runs_.size() * sizeof(Run) + nodes_.size() * sizeof(Node) +
                       slots_.size() * sizeof(Id) + remembered_.size() * sizeof(Remembered))),
        memory_);
  }
  Id id = draft[0].child;
  if (draft.size() > 1 || id > unmatched) {
    if (2 * nodes_.size() >= slots_.size()) grow_tables();
    Id& slot = slot_for(draft);
    if (slot == 0) {
      slot = static_cast<Id>(nodes_.size());
      const bool all = std::ranges::all_of(draft, [&](Run run) { return matches_all(run.child); });
      nodes_.push_back({static_cast<std::uint32_t>(runs_.size()), all});
      runs_.insert(runs_.end(), draft.begin(), draft.end());
    }
    id = slot;
  }
  drafts_.resize(start);
  return id;
}

DiagramBuilder::Id DiagramBuilder::node(std::span<const Id> children) {
  for (std::uint32_t state = 0; state < states_; ++state) add_run(0, {state + 1, children[state]});
  return take_draft(0);
}

void DiagramBuilder::leave_unmatched_until(std::size_t start, std::uint32_t end) {
  if (end != (drafts_.size() > start ? drafts_.back().end : 0)) add_run(start, {end, unmatched});
}

DiagramBuilder::Id DiagramBuilder::branch(std::span<const std::uint8_t> states, Id child) {
  for (const std::uint32_t state : states) {
    leave_unmatched_until(0, state);
    add_run(0, {state + 1, child});
  }
  leave_unmatched_until(0, states_);
  return take_draft(0);
}

DiagramBuilder::Id DiagramBuilder::of_paths(std::span<const Path> paths, std::size_t cell,
                                            std::size_t end) {
  if (cell == end) return paths[0].state;
  const std::size_t start = drafts_.size();
  while (!paths.empty()) {
    const std::uint32_t state = paths[0].cells[cell];
    std::size_t count = 1;
    while (count < paths.size() && paths[count].cells[cell] == state) ++count;
    leave_unmatched_until(start, state);
    add_run(start, {state + 1, of_paths(paths.first(count), cell + 1, end)});
    paths = paths.subspan(count);
  }
  leave_unmatched_until(start, states_);
  return take_draft(start);
}

DiagramBuilder::Id DiagramBuilder::either(Id first, Id second) {
  if (first == unmatched) return second;
  if (second == unmatched || first == second || matches_all(first)) return first;
  const std::uint64_t hash = mix_bits(pair_of(first, second));
  const Remembered known = remembered_[hash & (remembered_.size() - 1)];
  if (known.first == first && known.second == second) return known.result;
  const std::size_t start = drafts_.size();
  // By index, since the runs move when a node is added.
  std::size_t i = nodes_[first].first_run;
  std::size_t j = nodes_[second].first_run;
  for (std::uint32_t end = 0; end < states_;) {
    const Run a = runs_[i];
    const Run b = runs_[j];
    end = std::min(a.end, b.end);
    add_run(start, {end, either(a.child, b.child)});
    i += a.end == end ? 1 : 0;
    j += b.end == end ? 1 : 0;
  }
  const Id result = take_draft(start);
  remembered_[hash & (remembered_.size() - 1)] = {first, second, result};
  return result;
}

void DiagramBuilder::expand(Id id, std::span<Id> children) const {
  std::uint32_t state = 0;
  for (const Run run : runs_of(id)) {
    for (; state < run.end; ++state) children[state] = run.child;
  }
}

/// All states start in one class, and each node splits off those that it sends another way.
DiagramLevel DiagramBuilder::classify(std::span<const Id> nodes) const {
  DiagramLevel level;
  std::array<Id, most_states> children{};
  std::array<std::uint8_t, most_states> leader{};  // The first state of each class.
  std::array<std::uint8_t, most_states> parent{};  // The class that it was split from.
  for (const Id id : nodes) {
    if (level.classes == states_) break;
    expand(id, children);
    const unsigned old_classes = level.classes;
    for (std::uint32_t state = 0; state < states_; ++state) {
      const std::uint8_t old = level.class_of[state];
      if (children[state] == children[leader[old]]) continue;
      unsigned split = old_classes;
      while (split < level.classes &&
             (parent[split] != old || children[leader[split]] != children[state])) {
        ++split;
      }
      if (split == level.classes) {
        leader[level.classes++] = static_cast<std::uint8_t>(state);
        parent[split] = old;
      }
      level.class_of[state] = static_cast<std::uint8_t>(split);
    }
  }
  return level;
}

Diagram DiagramBuilder::finish(Id root, std::span<const Offset> cells) const {
  Diagram diagram{static_cast<int>(states_), {}};
  std::vector<Id> nodes{root};
  std::vector<std::uint32_t> place_of(nodes_.size());  // In the next level, from 1.
  std::array<Id, most_states> children{};
  double entries = 0;
  for (const Offset& cell : cells) {
    DiagramLevel level = classify(nodes);
    level.cell = cell;
    if (level.classes == 1 && (!diagram.levels.empty() || &cell != &cells.back())) {
      for (Id& id : nodes) id = runs_of(id)[0].child;
      continue;
    }
    entries += static_cast<double>(nodes.size()) * level.classes;
    require_share(entries * sizeof(std::uint32_t), memory_);
    level.next.resize(nodes.size() * level.classes);
    std::vector<Id> below;
    for (std::size_t row = 0; row < nodes.size(); ++row) {
      expand(nodes[row], children);
      for (std::uint32_t state = 0; state < states_; ++state) {
        std::uint32_t& place = place_of[children[state]];
        if (place == 0) {
          below.push_back(children[state]);
          place = static_cast<std::uint32_t>(below.size());
        }
        level.next[row * level.classes + level.class_of[state]] = place - 1;
      }
    }
    for (const Id id : below) place_of[id] = 0;
    nodes = std::move(below);
    diagram.levels.push_back(std::move(level));
  }
  // So far an entry is the place of a node in the level below; by now those are constants.
  for (std::size_t i = 1; i < diagram.levels.size(); ++i) {
    for (std::uint32_t& entry : diagram.levels[i - 1].next) entry *= diagram.levels[i].classes;
  }
  for (std::uint32_t& entry : diagram.levels.back().next) entry = nodes[entry];
  return diagram;
}

}  // namespace swarlife
