#pragma once

#include <cstdint>
#include <optional>

#include "analysis/history.hpp"
#include "analysis/motion.hpp"
#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// What a pattern is, or what becomes of it. Generations are absolute.
struct Identity {
  enum class Kind { empty, still_life, oscillator, spaceship, dies, settles, unresolved };

  Kind kind = Kind::unresolved;
  /// The start if it repeats, the first for good if it dies or settles, else the last one run.
  BigInt generation{};
  BigInt population{};  ///< At `generation`.
  /// How it repeats, or comes to. If ships escape, the period is that after which every part does.
  Motion motion{};
  std::int64_t escaping = 0;       ///< The ships that leave the rest of a pattern that settles.
  std::optional<Growth> growth{};  ///< Seen in an unresolved pattern, but not proven to last.
  std::optional<BigInt> quiet_until{};  ///< Unresolved, with parts that cannot meet before this.

  [[nodiscard]] bool repeats() const {
    return kind == Kind::still_life || kind == Kind::oscillator || kind == Kind::spaceship;
  }
};

constexpr std::int64_t no_limit = std::int64_t{1} << 60;

struct IdentifyOptions {
  std::int64_t limit = 100'000;        ///< Generations to run at most.
  std::optional<double> seconds{};     ///< Time to run at most.
  std::int64_t growth_limit = 10'000;  ///< From here on, give up if the growth is linear.
  UniverseOptions universe{};
  ProgressHook hook{};  ///< Stopping leaves the pattern unresolved.
};

constexpr double usual_identify_seconds = 20;

/// Runs the pattern until its fate is proven or a limit is reached.
Identity identify(const Document& document, const IdentifyOptions& options = {});

}  // namespace swarlife::inline analysis
