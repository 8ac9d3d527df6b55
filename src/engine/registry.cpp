#include "engine/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/auto/auto.hpp"
#include "engine/classic/classic.hpp"
#include "engine/classic/naive.hpp"
#include "engine/dense/dense.hpp"
#include "engine/hash/hash.hpp"
#include "engine/quick/quick.hpp"
#include "support/machine.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

struct EngineEntry {
  std::string_view name;
  std::unique_ptr<Engine> (*make)(const EngineSettings&);
};

std::unique_ptr<Engine> make_automatic(const EngineSettings& settings) {
  return make_auto_engine(settings, make_engine);
}

constexpr std::array engine_entries{
    EngineEntry{"auto", make_automatic},
    EngineEntry{"dense", make_dense_engine},
    EngineEntry{"quick", make_quick_engine},
    EngineEntry{"hash", make_hash_engine},
    EngineEntry{"naive", make_naive_engine},
    EngineEntry{"pdp7", make_pdp7_engine},
    EngineEntry{"abrash", make_abrash_engine},
    EngineEntry{"stafford", make_stafford_engine},
    EngineEntry{"proto-quicklife-1", make_proto_quicklife_1_engine},
    EngineEntry{"proto-quicklife-2", make_proto_quicklife_2_engine},
};

}  // namespace

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  names.reserve(engine_entries.size());
  for (const EngineEntry& entry : engine_entries) names.push_back(entry.name);
  return names;
}

std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSettings& settings) {
  for (const EngineEntry& entry : engine_entries) {
    if (entry.name == name) return entry.make(settings);
  }
  throw Error(fmt::format("unknown engine '{}'; the engines are {}", name,
                          fmt::join(engine_names(), ", ")));
}

EngineSettings settings_for(const Rule& rule, const UniverseOptions& options) {
  // Threads work in lock-step, so more of them than cores would only wait for each other.
  const unsigned cores = usable_cores();
  return {.rule = rule,
          .threads = options.threads != 0 ? std::min(options.threads, cores) : cores,
          .memory = memory_budget(options.memory),
          .instruction_set = options.instruction_set};
}

}  // namespace swarlife
