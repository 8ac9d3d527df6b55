#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/io.hpp"
#include "swarlife/raster.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline render {

struct Sample {
  BigInt generation;
  BigInt population;
};

/// The population at the start, after every `step` generations and at the end. Of more than
/// a plot can show, each short stretch keeps its lowest and its highest.
std::vector<Sample> sample_population(const Document& document, const BigInt& generations,
                                      const BigInt& step, const UniverseOptions& options,
                                      const ProgressHook& hook = {});

/// An SVG file. There is at least one sample, and the title may be any text.
std::string render_plot(std::span<const Sample> samples, std::string_view title, Size size,
                        const Theme& theme);

}  // namespace swarlife::inline render
