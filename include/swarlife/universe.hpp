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
struct EngineSettings;

struct UniverseOptions {
  std::string engine = "auto";    ///< One of engine_names().
  unsigned threads = 0;           ///< At most, and for 0, every core that the process may use.
  std::uint64_t memory = 0;       ///< Ceiling in bytes; 0 is half of what the process may use.
  std::string instruction_set{};  ///< One of instruction_sets(); empty is the first.
  bool regions = false;  ///< `auto` keeps to an engine that has regions(), if one runs the rule.
  /// Under History and Super rules, work out the marks on the way, on `auto` if `engine` cannot.
  /// Otherwise only the live cells run, and a pattern's marks are worked out by a second run with
  /// the same options when it is first asked for its states. The cells are the same either way.
  bool follow_marks = false;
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

/// A rule and options, with all that universes can share: the machine's limits, which are read
/// once, and the rule's circuit. Copies are cheap, and any number of threads may use them at once.
class PreparedRule {
 public:
  explicit PreparedRule(const Rule& rule, const UniverseOptions& options = {});

  /// Another rule with the same options. The machine is not asked again.
  [[nodiscard]] PreparedRule with_rule(const Rule& rule) const;

  [[nodiscard]] const Rule& rule() const;

  /// With the defaults for threads and memory filled in. They hold for each universe by itself.
  [[nodiscard]] UniverseOptions options() const;

  /// For the library's own use.
  [[nodiscard]] const EngineSettings& settings() const { return *settings_; }

 private:
  friend class Universe;

  std::string engine_;
  std::shared_ptr<const EngineSettings> settings_;
};

/// A pattern that evolves under a rule. Use each universe from one thread at a time.
class Universe {
 public:
  /// Cells outside a bounded grid are dropped. Throws Error if the engine cannot do the job, or
  /// if a cell has a state that the rule lacks.
  explicit Universe(const Pattern& pattern, const Rule& rule = {}, const BigInt& generation = 0,
                    const UniverseOptions& options = {});
  Universe(const Pattern& pattern, const PreparedRule& rule, const BigInt& generation = 0);
  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe&& other) noexcept;
  Universe(const Universe&) = delete;
  Universe& operator=(const Universe&) = delete;
  ~Universe();

  /// Starts again from other cells, at far less cost than a new universe. After an Error the
  /// universe is empty.
  void load(const Pattern& pattern, const BigInt& generation = 0);

  /// Returns false if the hook stopped it early. After that, or after an Error, the universe
  /// holds the last complete generation.
  bool advance(const BigInt& generations, const ProgressHook& hook = {});

  /// Cells outside a bounded grid are ignored.
  void set_cells(std::span<const Cell> cells, bool alive);

  /// As set_cells(), for any state. Throws Error on one that the rule lacks.
  void set_states(std::span<const Cell> cells, int state);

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

  /// Every engine that has run since the cells were loaded, in order of first use.
  [[nodiscard]] std::vector<std::string_view> engines_used() const;

 private:
  friend struct UniverseAccess;

  std::unique_ptr<Engine> engine_;
};

std::vector<std::string_view> engine_names();

/// The instruction sets that this machine can run, best first.
std::vector<std::string_view> instruction_sets();

}  // namespace swarlife
