#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"

namespace swarlife {

using EngineMaker = std::unique_ptr<Engine> (*)(std::string_view name, const EngineSettings&);

/// An engine's first generations wake every tile, fault in every page and start its threads. Their
/// pace can be a tenth of what follows.
constexpr int warm_up_generations = 40;

/// Two engines, of which one holds the cells, within one memory budget.
class EnginePair {
 public:
  /// An empty second name means that there is no choice.
  EnginePair(EngineMaker make, const EngineSettings& settings,
             std::array<std::string_view, 2> names)
      : make_(make), settings_(settings), names_(names) {}

  [[nodiscard]] Engine& running() const { return stranded_ ? *stranded_ : *engines_[running_]; }
  [[nodiscard]] std::string_view rival_name() const { return names_[1 - running_]; }
  [[nodiscard]] const std::vector<std::string_view>& names_used() const { return used_; }
  [[nodiscard]] std::uint64_t memory_in_use() const;
  [[nodiscard]] BigInt generations_since_load() const {
    return running().generation() - loaded_at_;
  }

  /// Uses the other engine if the preferred one refuses the pattern.
  void load(std::string_view preferred, const Pattern& pattern, const BigInt& generation);

  /// Moves the cells, which are `pattern`, to the other engine. Returns false if that refuses.
  bool hand_over(const Pattern& pattern);

  /// Seconds a generation that the other engine takes on a copy of the cells, which are `pattern`,
  /// over about `seconds`. The running engine is not touched. Infinite if the other refuses.
  double time_rival(const Pattern& pattern, double seconds);

  /// Call as the running engine works.
  void note_progress();

 private:
  void load_into(std::size_t index, const Pattern& pattern, const BigInt& generation);

  EngineMaker make_;
  const EngineSettings& settings_;
  std::array<std::string_view, 2> names_;
  std::array<std::unique_ptr<Engine>, 2> engines_;
  std::unique_ptr<Engine> stranded_;  // Holds the cells while neither engine can.
  std::size_t running_ = 0;
  BigInt loaded_at_;
  std::vector<std::string_view> used_;
};

}  // namespace swarlife
