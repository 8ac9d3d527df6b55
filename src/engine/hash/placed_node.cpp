#include "engine/hash/placed_node.hpp"

#include <algorithm>

#include "pattern/reshape.hpp"
#include "support/numbers.hpp"

namespace swarlife {

PlacedNode padded(Store& store, PlacedNode node, int level, const Anchor& anchor) {
  for (; node.level < level; ++node.level) {
    const BigInt half = power_of_two(node.level - 1);
    const auto halves_before = [&](const BigInt& corner, const BigInt& line) {
      if (node.level + 2 >= level) return 1;
      const BigInt halves = (corner - line) >> static_cast<unsigned>(node.level - 1);
      return is_odd(halves) ? 1 : is_odd(halves >> 1) ? 2 : 0;
    };
    const int left = halves_before(node.x, anchor.x);
    const int top = halves_before(node.y, anchor.y);
    std::array<Quad, 4> parts{};
    for (int i = 0; i < 4; ++i) {
      const int column = left + i % 2;
      const int row = top + i / 2;
      parts[column / 2 + row / 2 * 2][column % 2 + row % 2 * 2] = store.nodes[node.id].key[i];
    }
    Quad children{};
    std::ranges::transform(parts, children.begin(),
                           [&](const Quad& part) { return store.join(part); });
    node.id = store.join(children);
    node.x -= left * half;
    node.y -= top * half;
  }
  return node;
}

void trim(Store& store, PlacedNode& node) {
  for (; node.level > block_level + 1 && store.has_room_for(1); --node.level) {
    const auto children_of = [&](NodeId id) { return store.nodes[id].key; };
    const auto inner = inner_square(children_of(node.id), children_of);
    if (!inner) return;
    node.id = store.join(inner->children);
    node.x += inner->column * power_of_two(node.level - 2);
    node.y += inner->row * power_of_two(node.level - 2);
  }
}

}  // namespace swarlife
