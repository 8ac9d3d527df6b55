#include "engine/quick/stripes.hpp"

#include <algorithm>
#include <tuple>

namespace swarlife {
namespace {

/// The distance between the quartiles, which a few far gliders do not stretch.
std::int64_t spread(std::vector<Cell>& positions, std::int64_t Cell::*axis) {
  const auto quartile = [&](std::size_t which) {
    const auto at = positions.begin() + static_cast<std::ptrdiff_t>(positions.size() * which / 4);
    std::nth_element(positions.begin(), at, positions.end(),
                     [&](const Cell& a, const Cell& b) { return a.*axis < b.*axis; });
    return (*at).*axis;
  };
  return quartile(3) - quartile(1);
}

}  // namespace

Stripes::Stripes(std::vector<Cell> positions, unsigned count) {
  if (count == 1 || positions.empty()) return;
  by_rows_ = spread(positions, &Cell::y) > spread(positions, &Cell::x);
  auto rest = positions.begin();
  for (unsigned stripe = 1; stripe < count; ++stripe) {
    const auto start =
        positions.begin() + static_cast<std::ptrdiff_t>(positions.size() * stripe / count);
    std::nth_element(rest, start, positions.end(), [&](Cell a, Cell b) { return before(a, b); });
    starts_.push_back(*start);
    rest = start;
  }
}

bool Stripes::before(Cell a, Cell b) const {
  return by_rows_ ? std::tie(a.y, a.x) < std::tie(b.y, b.x)
                  : std::tie(a.x, a.y) < std::tie(b.x, b.y);
}

unsigned Stripes::stripe_of(Cell position) const {
  return std::upper_bound(starts_.begin(), starts_.end(), position,
                          [&](Cell a, Cell b) { return before(a, b); }) -
         starts_.begin();
}

}  // namespace swarlife
