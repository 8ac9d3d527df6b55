#include "render/loop.hpp"

#include <algorithm>

#include "swarlife/error.hpp"

namespace swarlife::inline render {
namespace {

constexpr int longest_period = 8192;

/// Waits for the first ships, and whatever else it began with, to leave the window.
std::optional<Loop> find_gun_loop(const Document& document, const Box& window,
                                  const UniverseOptions& options, std::int64_t period) {
  constexpr int longest_lead_in = 1 << 14;
  Universe universe(document.pattern, document.rule, document.generation, options);
  Pattern shown = document.pattern.cropped(window);
  for (std::int64_t lead_in = 0; lead_in < longest_lead_in; lead_in += period) {
    universe.advance(period);
    const Pattern later = universe.pattern();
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
  Identity identity;
  try {
    identity = identify(document, {longest_period, patience_in_seconds, false, options, hook});
  } catch (const MemoryError&) {
    return std::nullopt;  // Frames take less memory than comparing generations does.
  }
  if (identity.repeats()) return Loop{0, identity.motion};
  const std::optional<Box> box = document.pattern.bounding_box();
  if (identity.kind != Identity::Kind::gun || !box ||
      document.pattern.population() > most_gun_cells) {
    return std::nullopt;
  }
  const Box shown = window.value_or(grown(*box, 6 + std::max(box->width, box->height) / 8));
  return find_gun_loop(document, shown, options, identity.motion.period.get_si());
}

}  // namespace swarlife::inline render
