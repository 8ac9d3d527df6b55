#pragma once

// Finds the core of a gun or a puffer. Its population gives a hint of the period. The cells that
// are neither ash nor ships in flight show where it is, and where they recur shows how it moves.

#include <cstdint>
#include <optional>

#include "analysis/run.hpp"
#include "analysis/separator.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

struct Emitter {
  enum class Evidence {
    front_recurs,  ///< The cells around one end of it do.
    core_recurs,   ///< So does everything that is active or moves with it.
    proven,
  };

  Evidence evidence = Evidence::front_recurs;
  Cycle cycle{};
  std::int64_t time = 0;  ///< When it was examined, by the time of the run.
  std::int64_t population = 0;
  std::optional<ObjectCounts> emits{};
};

struct EmitterHints {
  std::int64_t period = 1;  ///< Of the population's gains. Some small multiple suits the core.
  std::int64_t age = 0;     ///< How long the pattern has run.
  std::int64_t window = 0;  ///< The longest period of an object that it may emit.
};

/// Advances `run`, which lies on the unbounded plane, as far as it needs.
std::optional<Emitter> find_emitter(Run& run, Separator& separator, const EmitterHints& hints);

}  // namespace swarlife::inline analysis
