#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/rows.hpp"
#include "kernel/square.hpp"
#include "kernel/tuning.hpp"
#include "rule/table.hpp"

namespace swarlife {

class Program;
class RulePrograms;
struct SharedCircuits;

/// The rule's programs for even and for odd generations; null for B3/S23, which is built in.
using Programs = std::array<const Program*, 2>;

/// How a kernel evaluates its rule. Tests ask for those that the machine would not choose.
enum class Evaluation : std::uint8_t {
  fastest,
  tuned_at_once,
  /// Life by three-input gates; another rule tuned at once, and as if wide vectors were dear.
  as_on_skylake,
  interpreted
};

/// One visit to each of some tiles, which writes their other phase.
struct TileVisit {
  std::span<TileCells* const> tiles;
  int phase = 0;
  int generations = 2;  // Or 1, with the same stagger.
  int parity = 0;       // Of the generation that `phase` holds.
  Changes* changes = nullptr;
};

/// The vector code for one instruction set and one kind of circuit.
struct KernelFunctions {
  int lanes;
  void (*sweep_rows)(const Programs&, const RowSweep&);
  void (*visit_tiles)(const Programs&, const TileVisit&);
  void (*preview_tile)(const Programs&, const TileCells&, int phase, int parity, Square&);
  void (*step_centres)(const Programs&, std::span<CentreJob>, int generations, int parity);
  std::int64_t (*count_bits)(const std::uint64_t* words, std::size_t count);
};

/// A rule as logic on whole vectors: all that the dense, quick and hash engines know about it.
/// Copies are cheap, and any number of threads may use them.
class Kernel {
 public:
  enum class Layout : std::uint8_t { rows, squares, planes };

  /// The 64-bit lanes in a vector of sweep_rows().
  [[nodiscard]] int lanes() const { return functions_.lanes; }

  void sweep_rows(const RowSweep& sweep) const {
    functions_.sweep_rows(programs_for(sweep.rows * sweep.depth * (sweep.shape.words / 4 + 1)),
                          sweep);
  }

  void visit_tiles(const TileVisit& visit) const {
    functions_.visit_tiles(programs_for(std::ssize(visit.tiles) * visit.generations), visit);
  }

  /// The tile one generation on, placed as its other phase would be. The tile stays as it is.
  void preview_tile(const TileCells& tile, int phase, int parity, Square& next) const {
    functions_.preview_tile(programs_for(1), tile, phase, parity, next);
  }

  /// For 0 to 8 generations.
  void step_centres(std::span<CentreJob> jobs, int generations, int parity) const {
    functions_.step_centres(programs_for(std::ssize(jobs) * generations), jobs, generations,
                            parity);
  }

  [[nodiscard]] std::int64_t count_bits(std::span<const std::uint64_t> words) const {
    return functions_.count_bits(words.data(), words.size());
  }

  /// The programs with which to run so many strips of four vectors. They last as long as the
  /// kernel, but ask again for each batch: a rule that has run for long enough gets better ones.
  [[nodiscard]] Programs programs_for(std::int64_t strips) const {
    return programs_ ? current_programs(strips) : Programs{};
  }

 private:
  friend class KernelCache;

  Kernel() = default;
  [[nodiscard]] Programs current_programs(std::int64_t strips) const;

  KernelFunctions functions_{};
  std::shared_ptr<RulePrograms> programs_;
};

/// Makes each kernel of a rule once, for all engines, universes and threads that share the cache.
class KernelCache {
 public:
  /// Only the functions for `layout` may be called. An empty `instruction_set` is the best one.
  /// Throws Error on one that this machine lacks.
  Kernel kernel_for(const Rule& rule, Kernel::Layout layout, std::string_view instruction_set,
                    Evaluation evaluation);

  /// The same for whatever else an engine makes of a rule: one `Made`, by `maker`.
  template <class Made>
  Made made_once(const Rule& rule, std::string_view instruction_set, Evaluation evaluation,
                 const auto& maker) {
    const std::scoped_lock lock(mutex_);
    std::any& made = entry_for(rule, instruction_set, evaluation).made;
    return std::any_cast<Made>(made.has_value() ? made : made = maker());
  }

  [[nodiscard]] const std::shared_ptr<Tuning>& tuning() const { return tuning_; }

 private:
  struct Entry {
    Rule rule;
    std::string instruction_set;
    Evaluation evaluation;
    std::map<Kernel::Layout, Kernel> kernels{};
    std::any made{};
  };

  Entry& entry_for(const Rule& rule, std::string_view instruction_set, Evaluation evaluation);

  Kernel make(const Rule& rule, Kernel::Layout layout, std::string_view instruction_set,
              Evaluation evaluation);

  std::mutex mutex_;
  std::vector<Entry> entries_;
  std::shared_ptr<Tuning> tuning_ = std::make_shared<Tuning>();
  std::shared_ptr<SharedCircuits> circuits_;
};

}  // namespace swarlife
