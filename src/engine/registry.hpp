#pragma once

// Every engine has one row in registry.cpp. That is all that `--engine` and `auto` know of it.

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "engine/engine.hpp"
#include "engine/estimate.hpp"

namespace swarlife {

/// The rules and grids that an engine can run.
struct Domain {
  bool (*holds)(const Rule&);
  std::string_view words;  ///< Completes "the engine runs only ...".
};

/// How an engine gains its speed, and so how `auto` judges it.
enum class Gait : std::uint8_t {
  by_name,   ///< It runs only when asked for.
  steady,    ///< After its warm-up, a short run shows its pace. It can stop at any generation.
  learning,  ///< It pays first and gains later, the more the longer its steps are.
};

struct EngineEntry {
  std::string_view name;
  std::unique_ptr<Engine> (*make)(const EngineSettings&);
  Domain domain;
  Gait gait = Gait::by_name;
  Estimate (*estimate)(const Survey&) = nullptr;
  int warm_up = 0;  ///< The generations after a load whose pace says nothing.
  bool has_regions = false;
  std::string_view replaces{};  ///< An engine that `auto` does without where it has this one.
  bool (*is_at_hand)(const EngineSettings&) = nullptr;  ///< If `auto` may have to do without it.
};

std::span<const EngineEntry> engine_entries();

/// An engine with no cells yet. Throws Error on an unknown name, or a job that does not suit it.
std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSettings& settings);

/// Fills in the defaults that depend on the machine.
EngineSettings settings_for(const Rule& rule, const UniverseOptions& options);

}  // namespace swarlife
