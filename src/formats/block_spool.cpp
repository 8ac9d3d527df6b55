#include "formats/block_spool.hpp"

#include <utility>

#include "pattern/access.hpp"

namespace swarlife {

class BlockSpool::Source final : public CellSource {
 public:
  Source(std::unique_ptr<DiskArray<PlacedBlock>> blocks, const CellCount& count)
      : CellSource(end_x(count.box), end_y(count.box), count), blocks_(std::move(blocks)) {}

  [[nodiscard]] double blocks() const override { return static_cast<double>(blocks_->size()); }

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override {
    for (std::uint64_t i = first_reaching(window.y); i < blocks_->size(); ++i) {
      const auto [corner, cells] = (*blocks_)[i];
      if (corner.y >= end_y(window)) return;
      if (corner.x + block_side > window.x && corner.x < end_x(window)) visit(corner, cells);
    }
  }

 private:
  /// The first block that does not end above row y.
  [[nodiscard]] std::uint64_t first_reaching(std::int64_t y) const {
    std::uint64_t first = 0;
    for (std::uint64_t end = blocks_->size(); first < end;) {
      const std::uint64_t middle = (first + end) / 2;
      if ((*blocks_)[middle].corner.y + block_side <= y) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return first;
  }

  std::unique_ptr<DiskArray<PlacedBlock>> blocks_;
};

void BlockSpool::add(std::int64_t column, std::int64_t row, const Block& block) {
  const Cell corner{column * block_side, row * block_side};
  blocks_->push_back({corner, block});
  count_.add(corner, block);
}

Pattern BlockSpool::finish(const BigInt& x, const BigInt& y) && {
  return PatternAccess::make(std::make_unique<Source>(std::move(blocks_), count_), x, y);
}

}  // namespace swarlife
