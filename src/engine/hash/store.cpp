#include "engine/hash/store.hpp"

#include <fmt/core.h>

#include <cmath>
#include <new>

#include "engine/hash/survivors.hpp"
#include "kernel/instruction_set.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

// With room for a flat grid or a copy of the cells, and for the marks of a collection.
constexpr double node_cost = Interner<Node>::bytes_per_item + 4.25;
constexpr double leaf_cost = Interner<Leaf>::bytes_per_item + 4.25;

constexpr double least_capacity = 64;

// Headroom is how many times over the budget holds some items. With 100 MB:
//
//   the store grows while it holds under                          100 / 1.1  = 91 MB
//   a collection keeps the newest quarter too, if that comes to   100 / 1.8  = 56 MB at most
//   or else all results of what the step needs, up to             100 / 1.5  = 67 MB
//   or else only those of the step under way, up to               100 / 1.25 = 80 MB
//   or else only the cells, and the step is given up.
//
// So the more a choice keeps that may never be needed, the more it must leave free.
constexpr double headroom_to_grow = 1.1;
constexpr double headroom_for_newest = 1.8;
constexpr double headroom_for_results = 1.5;
constexpr double headroom_for_step = 1.25;

/// Its table fills whole huge pages, each of which costs as little as 75 small ones.
double next_capacity(double count) {
  constexpr double items_per_page = double{Pages::huge_page} / Interner<Node>::table_bytes_per_item;
  constexpr double spare = 2 * bucket_slots;
  const double factor = count < 2 * items_per_page ? 4 : 2;
  return std::ceil(factor * count / items_per_page) * items_per_page - spare;
}

}  // namespace

Store::Store(std::uint64_t memory, unsigned threads, std::string_view instruction_set)
    : find_nodes(find_instruction_set(instruction_set).find_nodes),
      memory_(memory),
      allowances_(threads) {
  const double start = std::min(headroom(1, 1) / 4, 8192.0);
  rebuild_nodes(1, 2 * start);
  rebuild_leaves(1, start);
  nodes[0].result = 0;
}

void Store::rebuild_nodes(std::uint32_t size, double capacity) {
  const double least = std::max<double>(size, least_capacity);
  was_refused_ |= !nodes.rebuild(size, static_cast<std::uint32_t>(std::max(least, capacity)));
  for (PaddedAllowance& each : allowances_) each.ranges.nodes = {};
}

void Store::rebuild_leaves(std::uint32_t size, double capacity) {
  const double least = std::max<double>(size, least_capacity);
  was_refused_ |= !leaves.rebuild(size, static_cast<std::uint32_t>(std::max(least, capacity)));
  for (PaddedAllowance& each : allowances_) each.ranges.leaves = {};
}

std::uint64_t Store::bytes() const {
  return static_cast<std::uint64_t>(nodes.size() * node_cost + leaves.size() * leaf_cost);
}

double Store::free_bytes() const {
  return static_cast<double>(memory_) - nodes.capacity() * node_cost -
         leaves.capacity() * leaf_cost;
}

double Store::headroom(double node_count, double leaf_count) const {
  return std::min(static_cast<double>(memory_) / (node_count * node_cost + leaf_count * leaf_cost),
                  Interner<Node>::most_items / std::max(node_count, leaf_count));
}

bool Store::grow(std::size_t more_nodes, std::size_t more_leaves) {
  was_refused_ = false;
  const auto node_count = static_cast<double>(nodes.size() + more_nodes);
  const auto leaf_count = static_cast<double>(leaves.size() + more_leaves);
  const double most = headroom(node_count, leaf_count);
  if (most < headroom_to_grow) return false;
  // Growing rebuilds a table, so it is done seldom and by much. Near the budget the other kind
  // gives up the room that it does not need.
  const auto planned = [&](double count, double capacity) {
    return std::min(count >= capacity ? next_capacity(count) : capacity, most * count);
  };
  double node_capacity = planned(node_count, nodes.capacity());
  double leaf_capacity = planned(leaf_count, leaves.capacity());
  if (node_capacity < nodes.capacity() && headroom(nodes.capacity(), leaf_capacity) >= 1) {
    node_capacity = nodes.capacity();
  }
  if (leaf_capacity < leaves.capacity() && headroom(node_capacity, leaves.capacity()) >= 1) {
    leaf_capacity = leaves.capacity();
  }
  if (leaf_capacity < leaves.capacity()) rebuild_leaves(leaves.size(), leaf_capacity);
  if (node_capacity != nodes.capacity()) rebuild_nodes(nodes.size(), node_capacity);
  if (leaf_capacity >= leaves.capacity() + 1) rebuild_leaves(leaves.size(), leaf_capacity);
  return !was_refused_;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the nodes, through a pointer.
void Store::clear_marks_of_work_under_way() {
  for (NodeId id = 1; id < nodes.size(); ++id) {
    if (nodes[id].result == result_under_way) nodes[id].result = unknown_result;
  }
}

void Store::throw_out_of_memory() const {
  if (was_refused_) throw MemoryError("the system gave less memory than the budget");
  // Soups and machines take their shortest step in at most 2.9 times what their cells fill.
  require_memory("on the hash engine, a step", 3.5 * static_cast<double>(bytes()), memory_);
  throw MemoryError(fmt::format("the pattern does not fit in the memory budget of {}",
                                format_bytes(static_cast<double>(memory_))));
}

NodeId Store::join(const Quad& children) {
  if (is_all_zero(children)) return 0;
  for (;;) {
    while (nodes.index_more<false>()) continue;
    const NodeId id = nodes.intern(children, allowance(0).nodes);
    if (id != no_room) return id;
    if (!grow()) throw_out_of_memory();
  }
}

NodeId Store::add_leaf(const Block& block) {
  if (is_all_zero(block)) return 0;
  for (;;) {
    while (leaves.index_more<false>()) continue;
    const NodeId index = leaves.intern(block, allowance(0).leaves);
    if (index != no_room) return index | leaf_bit;
    if (!grow()) throw_out_of_memory();
  }
}

void Store::finish_tables(const Chore& chore) {
  if (nodes.is_indexed() && leaves.is_indexed()) return;
  const unsigned threads = chore.threads;
  chore.team.run(threads, [&](unsigned member) {
    const auto index_more = [&](auto& items) {
      return threads == 1 ? items.template index_more<false>() : items.template index_more<true>();
    };
    nodes.get_pages(chore.team, member, threads);
    leaves.get_pages(chore.team, member, threads);
    while (!chore.team.has_failed() && (index_more(nodes) || index_more(leaves))) {
      if (member == 0) chore.pause();
    }
  });
}

bool Store::collect(NodeId& root, std::span<const NodeId> under_way, const Chore& chore) {
  const auto leaves_room = [&](const Survivors& kept, double factor) {
    return headroom(kept.node_count(), kept.leaf_count()) >= factor;
  };
  std::vector<NodeId> needed;
  for (const NodeId id : under_way) {
    needed.push_back(id);
    if (is_known(nodes[id].result)) needed.push_back(nodes[id].result);
  }
  needed.push_back(root);
  const std::uint32_t end = nodes.size();
  // The newest nodes are the likeliest to be needed again.
  Survivors kept(*this, needed, end - end / 4, true, chore);
  if (!leaves_room(kept, headroom_for_newest)) kept = Survivors(*this, needed, end, true, chore);
  if (!leaves_room(kept, headroom_for_results)) kept = Survivors(*this, needed, end, false, chore);
  const bool step_fits = leaves_room(kept, headroom_for_step);
  if (!step_fits) kept = Survivors(*this, std::array{root}, end, false, chore);
  root = kept.compact(root, chore);
  // The two kinds share the free room as they have been using it. If 40 MB of 100 survive, and the
  // store held 75 MB of nodes and 25 of leaves, `scale` is 0.6: nodes get 45 MB more and leaves 15.
  const double old_nodes = nodes.size();
  const double old_leaves = leaves.size();
  const double free_share = std::max(0.0, 1 - 1 / headroom(kept.node_count(), kept.leaf_count()));
  const double scale = free_share * headroom(old_nodes, old_leaves);
  const double leaf_capacity = kept.leaf_count() + scale * old_leaves;
  const bool leaves_first = leaf_capacity < leaves.capacity();
  if (leaves_first) rebuild_leaves(kept.leaf_count(), leaf_capacity);
  rebuild_nodes(kept.node_count(), kept.node_count() + scale * old_nodes);
  if (!leaves_first) rebuild_leaves(kept.leaf_count(), leaf_capacity);
  return step_fits;
}

void Store::leave_free(double bytes, NodeId& root, const Chore& chore) {
  const std::uint64_t whole = memory_;
  memory_ = static_cast<std::uint64_t>(std::max(static_cast<double>(whole) - bytes, 1.0));
  try {
    collect(root, {}, chore);
  } catch (const std::bad_alloc&) {
    // The copy may fit even so.
  }
  memory_ = whole;
}

}  // namespace swarlife
