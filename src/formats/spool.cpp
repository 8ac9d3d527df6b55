#include "formats/spool.hpp"

#include <functional>
#include <type_traits>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/reading_order.hpp"

namespace swarlife {
namespace {

template <class Cells>
using SpoolFile = DiskArray<typename Spool<Cells>::PlacedBlock>;

template <class File, class Visit>
void read_spool(const File& blocks, const CellBox& window, const Visit& visit) {
  std::uint64_t first = 0;
  for (std::uint64_t end = blocks.size(); first < end;) {
    const std::uint64_t middle = (first + end) / 2;
    if (blocks[middle].corner.y + block_side <= window.y) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  for (std::uint64_t i = first; i < blocks.size(); ++i) {
    const auto [corner, cells] = blocks[i];
    if (corner.y >= end_y(window)) return;
    if (corner.x + block_side > window.x && corner.x < end_x(window)) visit(corner, cells);
  }
}

class SpooledCells final : public CellSource {
 public:
  SpooledCells(std::unique_ptr<SpoolFile<Block>> blocks, const CellCount& count)
      : CellSource(end_x(count.box), end_y(count.box), count), blocks_(std::move(blocks)) {}

  [[nodiscard]] double blocks() const override { return static_cast<double>(blocks_->size()); }

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override {
    read_spool(*blocks_, window, visit);
  }

 private:
  std::unique_ptr<SpoolFile<Block>> blocks_;
};

template <class Cells>
Pattern spooled_as(const Pattern& pattern, const Pattern& occupied) {
  const Box frame = PatternAccess::frame(occupied);
  const Box box = on_block_grid(occupied.bounding_box().value_or(Box{}), frame.x, frame.y);
  Spool<Cells> spool;
  for_each_aligned_block<Cells>(pattern, box.x, box.y, std::bind_front(&Spool<Cells>::add, &spool));
  return std::move(spool).finish(box.x, box.y);
}

}  // namespace

template <class Cells>
void Spool<Cells>::add(Cell corner, const Cells& block) {
  blocks_->push_back({corner, block});
  if constexpr (std::is_same_v<Cells, Block>) {
    count_.add(corner, block);
  } else {
    count_.box = hull(count_.box, {corner.x, corner.y, block_side, block_side});
  }
}

template <class Cells>
Pattern Spool<Cells>::finish(const BigInt& x, const BigInt& y) && {
  if constexpr (std::is_same_v<Cells, Block>) {
    return PatternAccess::make(std::make_unique<SpooledCells>(std::move(blocks_), count_), x, y);
  } else {
    const std::shared_ptr<const SpoolFile<StateBlock>> blocks = std::move(blocks_);
    const auto read = [blocks](const CellBox& window, const StateVisit& visit) {
      read_spool(*blocks, window, visit);
    };
    return view_of_states(states_read_by({x, y, end_x(count_.box), end_y(count_.box)}, read));
  }
}

template class Spool<Block>;
template class Spool<StateBlock>;

Pattern spooled(const Pattern& pattern) {
  if (LayerAccess::stack(pattern) == nullptr) return spooled_as<Block>(pattern, pattern);
  return stacked(layers_of(spooled_as<StateBlock>(pattern, pattern.occupied())),
                 has_marks(pattern));
}

}  // namespace swarlife
