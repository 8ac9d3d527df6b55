#include "engine/hash/survivors.hpp"

#include <bit>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

int child_count(const Node& node) { return is_note(node) ? 1 : 4; }

}  // namespace

Survivors::Marks::Marks(std::uint32_t size) : words(size / 64 + 1) { words[0] = 1; }

bool Survivors::Marks::add(std::uint32_t index) {
  if (has(index)) return false;
  words[index / 64] |= std::uint64_t{1} << index % 64;
  ++count;
  return true;
}

void Survivors::Marks::number() {
  std::uint32_t sum = 0;
  for (const std::uint64_t word : words) {
    marked_before.push_back(sum);
    sum += std::popcount(word);
  }
}

std::uint32_t Survivors::Marks::rank(std::uint32_t index) const {
  return marked_before[index / 64] + std::popcount(words[index / 64] & low_bits(index % 64));
}

Survivors::Survivors(Store& store, bool with_results, const Pause& pause)
    : store_(&store),
      pause_(&pause),
      with_results_(with_results),
      nodes_(store.nodes.size()),
      leaves_(store.leaves.size()) {}

void Survivors::keep(NodeId id) {
  const auto reach = [&](NodeId next) {
    if ((next & leaf_bit) != 0) {
      leaves_.add(next & ~leaf_bit);
    } else if (nodes_.add(next)) {
      __builtin_prefetch(&store_->nodes[next]);
      pending_.push_back(next);
      if (nodes_.count % (1 << 15) == 0) (*pause_)();
    }
  };
  reach(id);
  while (!pending_.empty()) {
    const Node& node = store_->nodes[pending_.back()];
    pending_.pop_back();
    for (int i = 0; i < child_count(node); ++i) reach(node.key[i]);
    if (with_results_ && is_known(node.result)) reach(node.result);
  }
}

void Survivors::keep_with_result(NodeId id) {
  keep(id);
  if (const NodeId result = store_->nodes[id].result; is_known(result)) keep(result);
}

NodeId Survivors::renamed(NodeId id) const {
  const Marks& marks = (id & leaf_bit) != 0 ? leaves_ : nodes_;
  if (!is_known(id) || !marks.has(id & ~leaf_bit)) return unknown_result;
  return marks.rank(id & ~leaf_bit) | (id & leaf_bit);
}

NodeId Survivors::compact(NodeId root) {
  nodes_.number();
  leaves_.number();
  for (std::uint32_t from = 1, to = 1; to < leaves_.count; ++from) {
    if (leaves_.has(from)) store_->leaves[to++] = store_->leaves[from];
  }
  for (std::uint32_t from = 1, to = 1; to < nodes_.count; ++from) {
    if (!nodes_.has(from)) continue;
    Node node = store_->nodes[from];
    for (int i = 0; i < child_count(node); ++i) node.key[i] = renamed(node.key[i]);
    node.result = renamed(node.result);
    store_->nodes[to++] = node;
  }
  return renamed(root);
}

}  // namespace swarlife
