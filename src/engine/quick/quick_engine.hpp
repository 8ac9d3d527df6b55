#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/quick/tile_pattern.hpp"

namespace swarlife {

/// On the unbounded plane a step is two generations. The one between two steps is never stored,
/// only worked out for whoever looks at it. The edges of a bounded grid need attention after each
/// step, and after each generation unless it is a plain torus.
class QuickEngine : public Engine {
 public:
  explicit QuickEngine(const EngineSettings& settings);

  [[nodiscard]] std::string_view name() const override { return "quick"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override {
    return tiles_ ? tiles_->tiles().bytes() : 0;
  }

  void load(const Pattern& pattern, const BigInt& generation) override;
  void advance_to(const BigInt& target, const KeepGoing& keep_going) final;
  Pattern pattern() final;
  Pattern view() final;
  Footprint footprint() final;
  std::uint64_t hash() final;
  void set_cells(std::span<const Cell> cells, bool alive) final;
  void add_cells_to(Envelope& envelope) final;
  std::vector<Region> regions(const Box& window) final;

 protected:
  // For an engine that keeps some of the cells elsewhere.

  /// Puts a pattern into empty tiles, whose cell (0, 0) is at (x, y).
  using Fill = std::function<void(TileGrid&, const BigInt& x, const BigInt& y)>;
  void load_with(const Pattern& pattern, const BigInt& generation, const Fill& fill);

  /// Gets a fraction of a millisecond nearer to the target.
  virtual void advance_unbounded(const BigInt& target);

  virtual Extent measure() { return tiles_->measure(one_further_); }

  virtual std::uint64_t sum_cells();
  virtual std::vector<Speck> cells_elsewhere() { return {}; }

  /// The cells are placed as in the tiles. If it fails, everything is loaded anew.
  virtual bool get_ready_to_edit(std::span<const Cell> /*cells*/) { return true; }

 private:
  void skip_whole_cycles(const BigInt& target);
  [[nodiscard]] int best_stride(std::int64_t left) const;
  void advance_bounded(const BigInt& target);
  void recover();

  /// Does work that changes the grid's lists, and notes if an allocation fails in it.
  template <class Work>
  auto guarded(const Work& work);

  Grid grid_;
  Kernel kernel_;
  Team team_;
  std::optional<Extent> extent_;
  /// An allocation has failed, so only the cells of the present phase are to be trusted.
  bool is_shaken_ = false;
  std::optional<Pattern> rescued_;  // Those cells, until they are loaded again.

 protected:
  std::unique_ptr<TileGrid> tiles_;
  BigInt x_;  // Where the tiles' cell (0, 0) is.
  BigInt y_;
  bool one_further_ = false;  // The generation is one past that of the tiles.
};

}  // namespace swarlife
