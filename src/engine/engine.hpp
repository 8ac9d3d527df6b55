#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/kernel.hpp"
#include "pattern/cell_source.hpp"
#include "support/budget.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

class Envelope;

/// UniverseOptions with its defaults filled in.
struct EngineSettings {
  Rule rule;
  unsigned threads = 1;
  std::uint64_t memory = std::uint64_t{1} << 30;
  std::string instruction_set{};
  bool regions = false;
  bool follow_marks = false;
  /// For tests: use threads, deep passes, views and hand-overs even on work too small to gain by
  /// them.
  bool eager = false;
  Evaluation evaluation = Evaluation::fastest;
  /// Copies of the settings share their kernels, on any number of threads.
  std::shared_ptr<KernelCache> kernels = std::make_shared<KernelCache>();

  [[nodiscard]] Kernel kernel(Kernel::Layout layout) const {
    return kernels->kernel_for(rule, layout, instruction_set, evaluation);
  }
};

/// Asked by a running engine, on the calling thread, after roughly each 0.1 ms of work; false
/// stops the run. The argument is how far a step under way has got, in generations. It may read
/// the engine's cells, which are those of generation().
using KeepGoing = std::function<bool(double partial_generations)>;

/// The cells of an engine that takes less than this are copied, whatever the budget.
constexpr std::uint64_t always_copied = 1 << 19;

struct Footprint {
  BigInt population;
  std::optional<Box> bounding_box;
};

/// Of cells that were counted in a frame whose top-left cell is (x, y).
Footprint footprint_of(const CellCount& count, const BigInt& x, const BigInt& y);

/// One way to hold and advance cells. Its row in the registry says which rules it can run.
class Engine {
 public:
  explicit Engine(EngineSettings settings) : settings_(std::move(settings)) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;

  /// Replaces the cells, which all lie on the grid. An engine may be loaded millions of times, so
  /// it keeps a little memory from one to the next. After an Error it can only be loaded again.
  virtual void load(const Pattern& pattern, const BigInt& generation) = 0;

  /// However it ends, even by Error, the cells are those of generation().
  virtual void advance_to(const BigInt& target, const KeepGoing& keep_going) = 0;

  /// The calls that follow are parts of one way to `target`.
  virtual void expect(const BigInt& /*target*/) {}

  virtual Pattern pattern() = 0;
  [[nodiscard]] virtual std::uint64_t memory_in_use() const = 0;

  /// The cells without a copy, where the engine allows. Valid until the engine next changes.
  virtual Pattern view() { return pattern(); }

  // These go through view() and load() unless an engine knows better.
  virtual Footprint footprint();
  virtual std::uint64_t hash() { return view().hash(); }
  virtual void set_cells(std::span<const Cell> cells, bool alive);

  /// For each generation since the load, in turn. It may leave out what it has added before. The
  /// cells lie within 2^60 of the origin.
  virtual void add_cells_to(Envelope& envelope);

  virtual std::vector<Region> regions(const Box& /*window*/) { return {}; }
  [[nodiscard]] virtual std::vector<std::string_view> names_used() const { return {name()}; }

  [[nodiscard]] const BigInt& generation() const { return generation_; }
  [[nodiscard]] const EngineSettings& settings() const { return settings_; }

 protected:
  /// Whether view() may as well be a copy.
  [[nodiscard]] bool holds_little() const {
    return memory_in_use() <= always_copied && !settings_.eager;
  }

  /// Advances an engine that holds this one's cells, and keeps generation() level with it.
  void advance_inner(Engine& inner, const BigInt& target, const KeepGoing& keep_going);

  BigInt generation_;

 private:
  EngineSettings settings_;
};

}  // namespace swarlife
