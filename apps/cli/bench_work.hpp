#pragma once

// What `swarlife bench` runs. The tests run it in WebAssembly too, where there is no program.

#include <array>

#include "support/values.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife::cli {

struct Work {
  const char* engine;
  const char* pattern;  ///< A built-in name, or the size of a soup.
  const char* rule;
  const char* generations;
};

/// A change to this list changes the signature.
inline constexpr std::array main_work{
    Work{"dense", "256x256", "B3/S23:T256,256", "200000"},
    Work{"dense", "2048x2048", "B3/S23:T2048,2048", "4000"},
    Work{"dense", "16384x16384", "B3/S23:P16384,16384", "64"},
    Work{"dense", "2048x2048", "B3678/S34678:T2048,2048", "2000"},
    Work{"quick", "gosper-gun", "B3/S23", "30000"},
    Work{"quick", "1024x1024", "B3/S23", "10000"},
    Work{"quick", "512x512", "B3/S2-i34q", "5000"},
    Work{"hash", "gosper-gun", "B3/S23", "10^100"},
    Work{"hash", "256x256", "B3/S23", "10^9"},
    Work{"auto", "512x512", "B3/S23", "10^12"},
};

inline bool is_soup(const Work& work) { return work.pattern[0] >= '0' && work.pattern[0] <= '9'; }

inline Universe prepare(const Work& work, UniverseOptions options) {
  const ReadOptions reading{.rule = Rule::parse(work.rule)};
  const Dimensions size = is_soup(work) ? parse_dimensions(work.pattern) : Dimensions{};
  const Document start = is_soup(work) ? soup_document(size.width, size.height, 0.5, 1, reading)
                                       : read_text(work.pattern, reading);
  options.engine = work.engine;
  return Universe(start.pattern, start.rule, 0, options);
}

}  // namespace swarlife::cli
