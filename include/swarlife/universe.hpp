#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/bigint.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

class Engine;

struct UniverseOptions {
  std::string engine = "auto";    ///< One of engine_names().
  unsigned threads = 0;           ///< At most, and for 0, every core that the process may use.
  std::uint64_t memory = 0;       ///< Ceiling in bytes; 0 is half of what the process may use.
  std::string instruction_set{};  ///< One of instruction_sets(); empty is the first.
};

struct Progress {
  BigInt generation;         ///< The last complete generation.
  double fraction = 0;       ///< Of this call to advance(), with an estimate for a step under way.
  std::string_view engine;   ///< The engine now running.
  std::uint64_t memory = 0;  ///< Bytes in use.
};

/// Called about 50 times a second, on the thread that called advance(). Return false to stop.
/// It must not use the universe.
using ProgressHook = std::function<bool(const Progress&)>;

/// A square of the universe, and whether the quick engine works on it.
struct Region {
  enum class State { active, stable, dead };

  Box box;
  State state = State::dead;
};

/// A pattern that evolves under a rule. Use each universe from one thread at a time.
class Universe {
 public:
  /// Cells outside a bounded grid are dropped. Throws Error if the engine cannot do the job.
  explicit Universe(const Pattern& pattern, const Rule& rule = {}, const BigInt& generation = 0,
                    const UniverseOptions& options = {});
  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe&& other) noexcept;
  Universe(const Universe&) = delete;
  Universe& operator=(const Universe&) = delete;
  ~Universe();

  /// Returns false if the hook stopped it early. After that, or after an Error, the universe
  /// holds the last complete generation.
  bool advance(const BigInt& generations, const ProgressHook& hook = {});

  /// Cells outside a bounded grid are ignored.
  void set_cells(std::span<const Cell> cells, bool alive);

  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const BigInt& generation() const;
  [[nodiscard]] Pattern pattern() const;

  /// As the functions of Pattern, but without a copy of the cells where the engine allows.
  [[nodiscard]] BigInt population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;
  [[nodiscard]] std::uint64_t hash() const;

  /// The regions that the quick engine holds within `window`; space outside them is dead.
  /// Empty while another engine runs.
  [[nodiscard]] std::vector<Region> regions(const Box& window) const;

  /// The engine that holds the cells now; never `auto`.
  [[nodiscard]] std::string_view engine() const;

  /// Every engine that has run, in order of first use.
  [[nodiscard]] std::vector<std::string_view> engines_used() const;

 private:
  std::unique_ptr<Engine> engine_;
};

std::vector<std::string_view> engine_names();

/// The instruction sets that this machine can run, best first.
std::vector<std::string_view> instruction_sets();

}  // namespace swarlife
