#include "engine/tiles/stripes.hpp"

#include <algorithm>
#include <tuple>

namespace swarlife {
namespace {

/// The distance between the quartiles, which a few far gliders do not stretch.
double spread(std::vector<Cell>& positions, std::int64_t Cell::*axis) {
  const auto quartile = [&](std::size_t which) {
    const auto at = positions.begin() + static_cast<std::ptrdiff_t>(positions.size() * which / 4);
    std::nth_element(positions.begin(), at, positions.end(),
                     [&](const Cell& a, const Cell& b) { return a.*axis < b.*axis; });
    return (*at).*axis;
  };
  return static_cast<double>(quartile(3) - quartile(1));
}

}  // namespace

Stripes::Stripes(std::vector<Cell> positions, const std::vector<double>& shares) {
  if (shares.size() == 1 || positions.empty()) return;
  // A row of a tile lies in fewer cache lines than a column.
  by_rows_ = 1.25 * spread(positions, &Cell::y) >= spread(positions, &Cell::x);
  auto rest = positions.begin();
  double share_before = 0;
  for (std::size_t stripe = 1; stripe < shares.size(); ++stripe) {
    share_before += shares[stripe - 1];
    const auto count =
        static_cast<std::ptrdiff_t>(share_before * static_cast<double>(positions.size()));
    const auto start = positions.begin() + std::min(count, std::ssize(positions) - 1);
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
