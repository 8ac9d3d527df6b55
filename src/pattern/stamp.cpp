// Patterns made of copies of another.

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "pattern/find.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

/// Halves the places until one is left, and works out each distinct set of them once.
class LargeStamper {
 public:
  LargeStamper(Pattern stamp, std::int64_t pitch) : stamp_(std::move(stamp)), pitch_(pitch) {}

  Pattern copies_at(const Pattern& places) {
    const std::optional<Box> box = places.bounding_box();
    if (!box) return {};
    return from_origin(places.translated(-box->x, -box->y), box->width, box->height)
        .translated(box->x * pitch_, box->y * pitch_);
  }

 private:
  Pattern from_origin(const Pattern& places, const BigInt& width, const BigInt& height) {
    constexpr std::size_t most_kept = 256;
    if (width == 1 && height == 1) return stamp_;
    if (const auto found = known_.find(places); found != known_.end()) return found->second;
    stop_point();
    const BigInt half = power_of_two((std::max(width, height) - 1).bit_length() - 1);
    const Pattern near =
        places.cropped(width > height ? Box{0, 0, half, height} : Box{0, 0, width, half});
    const Pattern first = copies_at(near);
    Pattern copies = first | copies_at(places - near);
    if (known_.size() == most_kept) known_.clear();
    return known_[places] = std::move(copies);
  }

  Pattern stamp_;
  std::int64_t pitch_;
  std::unordered_map<Pattern, Pattern> known_;
};

}  // namespace

Pattern united(std::vector<Pattern> patterns) {
  // In pairs, so that each cell is copied only once for each halving.
  for (std::size_t step = 1; step < patterns.size(); step *= 2) {
    for (std::size_t i = 0; i + step < patterns.size(); i += 2 * step) {
      stop_point();
      patterns[i] = patterns[i] | std::exchange(patterns[i + step], {});
    }
  }
  return patterns.empty() ? Pattern() : patterns[0];
}

Pattern stamped(const Pattern& places, const Pattern& stamp, std::int64_t pitch) {
  // A sweep costs in proportion to the stamp's cells and the square of its side.
  constexpr int widest_for_a_sweep = 128;
  if (pitch < 1) throw Error("a pitch must be at least 1");
  const Box box = stamp.occupied().bounding_box().value_or(Box{});
  if (pitch == 1 && stamp.highest_state() < 2 &&
      std::max(box.width, box.height) <= widest_for_a_sweep) {
    return stamped_by_windows(places.live(), stamp.live());
  }
  return LargeStamper(stamp, pitch).copies_at(places.live());
}

Pattern metafied(const Pattern& pattern, const Box& box, const Pattern& on, const Pattern& off,
                 std::int64_t pitch) {
  // Cut from a square that doubles, it is a few shared nodes whatever its size.
  const Pattern corner = Pattern::from_cells(std::array{Cell{}}).translated(box.x, box.y);
  const Pattern all = dilated(corner, std::max({box.width, box.height, BigInt(0)})).cropped(box);
  return stamped(all - pattern, off, pitch) | stamped(all & pattern, on, pitch);
}

Pattern dilated(const Pattern& pattern, const BigInt& margin) {
  if (margin < 0) throw Error("a margin cannot be negative");
  Pattern cells = pattern.live().translated(-margin, -margin);
  for (BigInt side = 1; side <= 2 * margin;) {
    const BigInt step = std::min(side, 2 * margin + 1 - side);
    cells = cells | cells.translated(step, 0);
    cells = cells | cells.translated(0, step);
    side += step;
  }
  return cells;
}

}  // namespace swarlife
