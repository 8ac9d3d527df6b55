#include "render/loop.hpp"

#include <algorithm>

#include "analysis/identify.hpp"

namespace swarlife::inline render {
namespace {

constexpr int longest_period = 4096;

/// A gun has all its first cells again after each period, and more besides.
std::optional<Loop> find_gun_loop(const Document& document, const Box& window,
                                  const UniverseOptions& options, std::int64_t period) {
  constexpr int longest_lead_in = 1 << 14;
  Universe universe(document.pattern, document.rule, document.generation, options);
  Pattern shown = document.pattern.cropped(window);
  for (std::int64_t lead_in = 0; lead_in < longest_lead_in; lead_in += period) {
    universe.advance(period);
    const Pattern later = universe.pattern();
    // Not quite all: a ship that is half made may owe a few cells to the one before it.
    const BigInt kept = (later & document.pattern).population();
    if (kept * 4 < document.pattern.population() * 3) return std::nullopt;
    if (later.cropped(window) == shown) return Loop{lead_in, {period}, window};
    shown = later.cropped(window);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Loop> find_loop(const Document& document, const std::optional<Box>& window,
                              const UniverseOptions& options, const ProgressHook& hook) {
  constexpr double patience_in_seconds = 10;
  constexpr int most_gun_cells = 100'000;
  const Identity identity =
      identify(document, {longest_period, patience_in_seconds, no_limit, options, hook});
  if (identity.repeats()) return Loop{0, identity.motion};
  const std::optional<Box> box = document.pattern.bounding_box();
  if (!identity.growth || !box || document.pattern.population() > most_gun_cells) {
    return std::nullopt;
  }
  const Box shown = window.value_or(grown(*box, 6 + std::max(box->width, box->height) / 8));
  // The population may repeat sooner than the cells, if the gun fires to several sides in turn.
  for (const int multiple : {1, 2, 4}) {
    const std::int64_t period = multiple * identity.growth->period;
    if (period == 1) continue;
    if (auto loop = find_gun_loop(document, shown, options, period)) return loop;
  }
  return std::nullopt;
}

}  // namespace swarlife::inline render
