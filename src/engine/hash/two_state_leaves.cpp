#include "engine/hash/hash.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "pattern/reading_order.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class StoredCells final : public CellSource {
 public:
  explicit StoredCells(const StoredSquare& square)
      : CellSource(square.side(), square.side()), square_(square) {}

  [[nodiscard]] double blocks() const override { return square_.blocks; }

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override {
    square_.for_each_block(
        window, [&](Cell corner, NodeId id) { visit(corner, square_.store->block(id)); });
  }

 private:
  StoredSquare square_;
};

class TwoStateLeaves final : public LeafRule {
 public:
  explicit TwoStateLeaves(const EngineSettings& settings)
      : kernel_(settings.kernel(Kernel::Layout::squares)),
        alternates_(stepping_tables(settings.rule)[0] != stepping_tables(settings.rule)[1]) {}

  [[nodiscard]] int scale() const override { return 0; }
  [[nodiscard]] bool alternates() const override { return alternates_; }

  void step_centres(std::span<CentreJob> jobs, int ticks, int parity) const override {
    kernel_.step_centres(jobs, ticks, parity);
  }

  [[nodiscard]] PlacedTree packed(const Pattern& pattern) const override {
    return PatternAccess::tree(pattern);
  }

  [[nodiscard]] Pattern unpacked(Tree tree, const BigInt& x, const BigInt& y,
                                 Detail /*detail*/) const override {
    return PatternAccess::make(std::move(tree), x, y);
  }

  void pack_blocks(const Pattern& pattern, const BigInt& x, const BigInt& y, Store& store,
                   const PackedVisit& visit) const override {
    for_each_aligned_block<Block>(pattern, x, y, [&](Cell corner, const Block& block) {
      visit(corner, store.add_leaf(block));
    });
  }

  [[nodiscard]] Pattern view_of(const StoredSquare& square, const BigInt& x,
                                const BigInt& y) const override {
    return PatternAccess::make(std::make_unique<StoredCells>(square), x, y);
  }

 private:
  Kernel kernel_;
  bool alternates_;
};

}  // namespace

std::unique_ptr<Engine> make_hash_engine(const EngineSettings& settings) {
  if (is_bounded(settings.rule.grid())) {
    throw Error("the hash engine runs only the unbounded plane; the quick engine runs this grid");
  }
  return make_hash_engine_with(settings, std::make_unique<TwoStateLeaves>(settings));
}

}  // namespace swarlife
