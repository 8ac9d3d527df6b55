#include "engine/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/auto/auto.hpp"
#include "engine/classic/classic.hpp"
#include "engine/classic/naive.hpp"
#include "engine/dense/dense.hpp"
#include "engine/gpu/gpu.hpp"
#include "engine/hash/hash.hpp"
#include "engine/hash/state_leaves.hpp"
#include "engine/patch/patch.hpp"
#include "engine/phases/phases.hpp"
#include "engine/planes/planes.hpp"
#include "engine/quick/quick.hpp"
#include "engine/ships/ships.hpp"
#include "os/machine.hpp"
#include "rule/families/phases.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

bool is_two_state(const Rule& rule) { return rule.family() == Rule::Family::two_state; }

constexpr Domain every_rule{[](const Rule& /*rule*/) { return true; }, ""};
constexpr Domain two_states{is_two_state, "two-state rules"};
constexpr Domain more_states{[](const Rule& rule) { return !is_two_state(rule); },
                             "rules with more than two states or a longer range"};
constexpr Domain two_state_plane{
    [](const Rule& rule) { return is_two_state(rule) && !is_bounded(rule.grid()); },
    "two-state rules on the unbounded plane"};
constexpr Domain hashed_plane{[](const Rule& rule) {
                                return (is_two_state(rule) || has_state_leaves(rule)) &&
                                       rule.range() == 1 && !is_bounded(rule.grid());
                              },
                              "rules of 3x3 cells on the unbounded plane"};
constexpr Domain two_state_board{
    [](const Rule& rule) { return is_two_state(rule) && is_finite(rule.grid()); },
    "two-state rules on a grid that is bounded both ways, such as B3/S23:T256,256"};
constexpr Domain two_state_torus{
    [](const Rule& rule) { return two_state_board.holds(rule) && has_straight_edges(rule.grid()); },
    "two-state rules on a plane or torus that is bounded both ways, such as B3/S23:T4096,4096"};
constexpr Domain states_in_planes{[](const Rule& rule) {
                                    return rule.family() == Rule::Family::generations ||
                                           rule.family() == Rule::Family::history;
                                  },
                                  "Generations and History rules"};

std::unique_ptr<Engine> make_automatic(const EngineSettings& settings) {
  return make_auto_engine(settings, engine_entries());
}

std::unique_ptr<Engine> make_any_hash(const EngineSettings& settings) {
  return is_two_state(settings.rule) ? make_hash_engine(settings)
                                     : make_state_hash_engine(settings);
}

Estimate estimate_any_hash(const Survey& job) {
  return is_two_state(job.settings.rule) ? estimate_hash(job) : estimate_state_hash(job);
}

// Where estimates tie, the earlier engine starts.
constexpr std::array entries{
    EngineEntry{"auto", make_automatic, every_rule},
    EngineEntry{"dense", make_dense_engine, two_state_board, Gait::steady, estimate_dense, 16},
    EngineEntry{"quick", make_quick_engine, two_states, Gait::steady, estimate_quick, 40, true},
    EngineEntry{"ships", make_ships_engine, two_state_plane, Gait::steady, estimate_ships, 40,
                false, "quick"},
    EngineEntry{"hash", make_any_hash, hashed_plane, Gait::learning, estimate_any_hash},
    EngineEntry{"planes", make_planes_engine, states_in_planes, Gait::steady, estimate_planes, 8},
    EngineEntry{"patch", make_patch_engine, more_states, Gait::steady, estimate_patch, 2},
    EngineEntry{"gpu",
                make_gpu_engine,
                two_state_torus,
                Gait::steady,
                estimate_gpu,
                32,
                false,
                {},
                is_gpu_worth_a_thought},
    EngineEntry{"naive", make_naive_engine, every_rule},
    EngineEntry{"pdp7", make_pdp7_engine, two_states},
    EngineEntry{"abrash", make_abrash_engine, two_states},
    EngineEntry{"stafford", make_stafford_engine, two_states},
    EngineEntry{"proto-quicklife-1", make_proto_quicklife_1_engine, two_states},
    EngineEntry{"proto-quicklife-2", make_proto_quicklife_2_engine, two_states},
};

[[noreturn]] void refuse_rule(const EngineEntry& entry, const Rule& rule) {
  const auto suits = std::ranges::find_if(entries, [&](const EngineEntry& other) {
    return other.gait != Gait::by_name && other.domain.holds(rule);
  });
  throw Error(fmt::format("the {} engine runs only {}; the {} engine runs this one", entry.name,
                          entry.domain.words, suits != entries.end() ? suits->name : "auto"));
}

}  // namespace

std::span<const EngineEntry> engine_entries() { return entries; }

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const EngineEntry& entry : entries) names.push_back(entry.name);
  return names;
}

std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSettings& settings) {
  if (PhasedRule::of(settings.rule) != nullptr) return make_phases_engine(name, settings);
  for (const EngineEntry& entry : entries) {
    if (entry.name != name) continue;
    if (!entry.domain.holds(settings.rule)) refuse_rule(entry, settings.rule);
    return entry.make(settings);
  }
  throw Error(fmt::format("unknown engine '{}'; the engines are {}", name,
                          fmt::join(engine_names(), ", ")));
}

EngineSettings settings_for(const Rule& rule, const UniverseOptions& options) {
  // Threads work in lock-step, so more of them than cores would only wait for each other.
  const unsigned cores = options.threads == 1 ? 1 : usable_cores();
  return {.rule = rule,
          .threads = options.threads != 0 ? std::min(options.threads, cores) : cores,
          .memory = memory_budget(options.memory),
          .instruction_set = options.instruction_set,
          .regions = options.regions,
          .follow_marks = options.follow_marks};
}

}  // namespace swarlife
