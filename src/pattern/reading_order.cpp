#include "pattern/reading_order.hpp"

#include "pattern/access.hpp"
#include "pattern/reshape.hpp"
#include "pattern/row_walk.hpp"

namespace swarlife {

void read_by_rows(const Pattern& pattern, const BigInt& x, const BigInt& y,
                  const BlockVisit& visit) {
  constexpr int highest_level = 62;
  const Box frame = translated(PatternAccess::frame(pattern), -x, -y);
  const Cell offset{frame.x.get_si(), frame.y.get_si()};
  if (const CellSource* source = PatternAccess::source(pattern)) {
    return source->read_blocks(source->known_box(), [&](Cell corner, const Block& block) {
      visit(offset + corner, block);
    });
  }
  const Tree& tree = *PatternAccess::tree(pattern).tree;
  if (tree.root == 0) return;
  if (tree.level < highest_level) return walk_rows(tree, offset, all_rows, visit);
  walk_rows(square_of(tree, -frame.x, -frame.y, highest_level), {}, all_rows, visit);
}

void read_by_rows(const Pattern& pattern, const BigInt& x, const BigInt& y,
                  const StateVisit& visit) {
  const PlacedStates states = states_of(pattern);
  const Cell offset{BigInt(states.x - x).get_si(), BigInt(states.y - y).get_si()};
  states.read_all([&](Cell corner, const StateBlock& block) { visit(offset + corner, block); });
}

}  // namespace swarlife
