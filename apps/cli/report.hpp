#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife::cli {

/// What `run` says about one generation.
struct Report {
  BigInt generation;
  BigInt population;
  std::optional<Box> bounding_box;
  std::string_view rule;
  std::string_view engine;
  std::vector<std::string_view> engines;
  std::optional<std::uint64_t> hash;
  std::vector<BigInt> state_counts{};  ///< If asked for: one for each state of the rule.
  double seconds = 0;
};

enum class ReportStyle { summary, table, json, csv };

/// The first also has the heading of a table or of CSV.
std::string report_text(const Report& report, ReportStyle style, bool is_first);

}  // namespace swarlife::cli
