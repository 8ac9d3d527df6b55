#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/writing.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

/// As write_document(), but from the engine's own cells and within the universe's memory budget.
void write_universe(const ByteSink& sink, const Universe& universe,
                    const std::vector<std::string>& comments, Format format,
                    const WarningHandler& warn);

}  // namespace swarlife
