#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/estimate.hpp"

namespace swarlife {

/// For a plane or a torus that is bounded both ways, on an NVIDIA GPU.
std::unique_ptr<Engine> make_gpu_engine(const EngineSettings& settings);

/// Whether `auto` should think of it. A caller that asks for one thread shares the machine.
bool is_gpu_worth_a_thought(const EngineSettings& settings);

Estimate estimate_gpu(const Survey& job);

}  // namespace swarlife
