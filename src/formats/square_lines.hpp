#pragma once

#include <array>
#include <cstdint>

#include "formats/writing.hpp"
#include "pattern/reshape.hpp"
#include "pattern/state_tree.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"

namespace swarlife {

/// Writes the body of a macrocell file. A square is known by the number of its line, and an equal
/// square gets the same number. When remembering them would take over `room` bytes they are
/// forgotten, which makes the file longer and no less right.
class SquareLines {
 public:
  using Number = std::int64_t;

  SquareLines(TextBuffer& out, std::uint64_t room);

  Number add_block(const Block& block);
  /// In the form for more than two states. A file has only one of the two.
  Number add_block(const StateBlock& block) { return add_states(block.data(), block_level); }
  Number add_node(int level, const std::array<Number, 4>& children);

 private:
  Number add_leaf(std::uint64_t cells);

  /// A square within a StateBlock.
  Number add_states(const std::uint8_t* corner, int level);
  Number put_node(int level, const std::array<Number, 4>& children);

  /// The number of an equal square, or else that of the next line.
  template <class Map>
  Number look_up(Map& known, const typename Map::key_type& square);

  TextBuffer& out_;
  std::size_t most_known_;
  FlatMap<std::uint64_t, NodeId> leaves_;
  FlatMap<Quad, NodeId> quads_;
  Number count_ = 0;
};

}  // namespace swarlife
