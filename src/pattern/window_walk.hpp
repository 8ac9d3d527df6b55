#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "pattern/tree.hpp"
#include "support/numbers.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

/// Walks the part of a tree that meets a window, depth first. Places count in units of
/// 2^unit_level cells. It calls visit(id, level, x, y) for each leaf, or for each square of one
/// unit if that is larger.
struct WindowWalk {
  const std::vector<Quad>& nodes;
  Cell first;
  Cell end;
  int unit_level = 0;
  StopCounter stops{};

  /// Uses big numbers only until the square is small and near enough for 64-bit ones.
  void run(NodeId id, int level, const BigInt& x, const BigInt& y, const auto& visit) {
    const int bits = std::max(level - unit_level, 0);
    const BigInt side = power_of_two(bits);
    if (id == 0 || x >= end.x || y >= end.y || x + side <= first.x || y + side <= first.y) return;
    if (bits < 60) return run_near(id, level, x.get_si(), y.get_si(), visit);
    const BigInt half = side / 2;
    for (int i = 0; i < 4; ++i) {
      run(nodes[id][i], level - 1, x + half * (i % 2), y + half * (i / 2), visit);
    }
  }

  void run_near(NodeId id, int level, std::int64_t x, std::int64_t y, const auto& visit) {
    if (level <= std::max(unit_level, block_level)) return visit(id, level, x, y);
    stops.tick();
    const std::int64_t half = std::int64_t{1} << (level - 1 - unit_level);
    for (int i = 0; i < 4; ++i) {
      const NodeId child = nodes[id][i];
      const std::int64_t left = x + half * (i % 2);
      const std::int64_t top = y + half * (i / 2);
      if (child != 0 && left < end.x && top < end.y && left + half > first.x &&
          top + half > first.y) {
        run_near(child, level - 1, left, top, visit);
      }
    }
  }
};

}  // namespace swarlife
