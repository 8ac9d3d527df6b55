#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/identify.hpp"

namespace swarlife::viewer {

/// All the objects that have one apgcode.
struct ObjectKind {
  std::string apgcode;
  std::string name;
  std::int64_t count = 0;
  std::vector<std::string> picture{};  ///< Rows of `.` and `O`; none for a large object.
  std::vector<Box> places{};           ///< Of the first thousand.
};

/// An identity as the page shows it. Each list has the commonest kinds first.
struct Findings {
  BigInt generation;  ///< The one that was asked about.
  std::vector<std::string> lines;
  std::vector<ObjectKind> objects{};
  std::optional<BigInt> objects_generation{};  ///< In which they are at their places.
  std::vector<ObjectKind> emits{};
};

Findings findings_of(const Document& document, Identity identity);

}  // namespace swarlife::viewer
