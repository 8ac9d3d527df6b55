#pragma once

// What the `neighborhood` and `symmetries` of a @TABLE mean.

#include <span>
#include <string_view>
#include <vector>

#include "rule/tables/diagram.hpp"

namespace swarlife {

/// The centre, then the neighbours clockwise: the order of a transition's entries. Throws Error.
std::span<const Offset> table_neighbourhood(std::string_view name);

/// The ways in which the neighbours of a transition may be rearranged.
struct TableSymmetry {
  bool permutes = false;  ///< In every way.
  int turns = 1;
  bool reflects = false;

  bool operator==(const TableSymmetry&) const = default;

  /// For each arrangement, the entry that each neighbour takes. Both count from 0.
  [[nodiscard]] std::vector<std::vector<int>> arrangements(int neighbours) const;

  /// Whether it includes all eight orientations of the square.
  [[nodiscard]] bool is_isotropic(int neighbours) const {
    return neighbours % 4 == 0 && (permutes || (turns >= 4 && reflects));
  }
};

/// Throws Error unless Golly has that symmetry for the neighbourhood.
TableSymmetry table_symmetry(std::string_view name, int neighbours);

}  // namespace swarlife
