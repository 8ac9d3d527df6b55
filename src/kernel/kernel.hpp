#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "kernel/rows.hpp"
#include "kernel/square.hpp"
#include "rule/circuit_synthesis.hpp"

namespace swarlife {

class Program;

/// The rule's programs for even and for odd generations; null for B3/S23, which is built in.
using Programs = std::array<const Program*, 2>;

/// How a kernel evaluates its rule. Tests ask for those that the machine would not choose.
enum class Evaluation : std::uint8_t { fastest, three_input_gates, interpreted };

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
class Kernel {
 public:
  enum class Layout : std::uint8_t { rows, squares };

  /// Only the functions for `layout` may be called. An empty `instruction_set` is the best one.
  /// Throws Error on one that this machine lacks.
  Kernel(const Rule& rule, Layout layout, std::string_view instruction_set, Evaluation evaluation,
         CircuitCache& circuits);

  /// The 64-bit lanes in a vector of sweep_rows().
  [[nodiscard]] int lanes() const { return functions_.lanes; }

  void sweep_rows(const RowSweep& sweep) const { functions_.sweep_rows(programs_, sweep); }
  void visit_tiles(const TileVisit& visit) const { functions_.visit_tiles(programs_, visit); }

  /// The tile one generation on, placed as its other phase would be. The tile stays as it is.
  void preview_tile(const TileCells& tile, int phase, int parity, Square& next) const {
    functions_.preview_tile(programs_, tile, phase, parity, next);
  }

  /// For 1 to 8 generations.
  void step_centres(std::span<CentreJob> jobs, int generations, int parity) const {
    functions_.step_centres(programs_, jobs, generations, parity);
  }

  [[nodiscard]] std::int64_t count_bits(std::span<const std::uint64_t> words) const {
    return functions_.count_bits(words.data(), words.size());
  }

 private:
  KernelFunctions functions_{};
  std::array<std::shared_ptr<const Program>, 2> owned_programs_;
  Programs programs_{};
};

}  // namespace swarlife
