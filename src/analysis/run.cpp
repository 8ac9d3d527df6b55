#include "analysis/run.hpp"

#include <algorithm>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {

std::int64_t residue_of(const BigInt& population) {
  return static_cast<std::int64_t>(mpz_fdiv_ui(population.get_mpz_t(), cell_hash::modulus));
}

bool fits_in_rows(const Universe& universe, const BigInt& population, double bytes) {
  // A cell is listed, then held in several generations' rows, a cluster and an object.
  constexpr double bytes_of_cell = 200;
  constexpr double most_cells = 4e6;
  if (population > std::min(most_cells, bytes / bytes_of_cell)) return false;
  // Far below 2^61, since paths multiply positions by periods.
  constexpr int farthest_bits = 40;
  const Box box = universe.bounding_box().value_or(Box{});
  return std::max({bit_length(box.x), bit_length(box.y), bit_length(box.width),
                   bit_length(box.height)}) <= farthest_bits;
}

CellRows rows_of(const Universe& universe) { return CellRows(universe.pattern().cells()); }

Run::Run(Universe& universe, Pattern start, int parity, Watch& watch, double bytes)
    : universe_(universe),
      first_parity_(parity),
      watch_(watch),
      bytes_(bytes),
      population_(universe.population()) {
  kept_.push_back({0, std::move(start)});
}

void Run::advance(std::int64_t generations) {
  if (generations == 0) return;
  watch_.advance(universe_, generations);
  time_ += generations;
  population_ = universe_.population();
}

void Run::go_to(std::int64_t time) {
  const Kept& nearest = *(std::ranges::upper_bound(kept_, time, {}, &Kept::time) - 1);
  if (time < time_ || nearest.time > time_) {
    universe_.load(nearest.pattern, first_parity_ + nearest.time);
    time_ = nearest.time;
    if (time_ == time) population_ = universe_.population();
  }
  advance(time - time_);
}

void Run::keep() {
  const auto place = std::ranges::lower_bound(kept_, time_, {}, &Kept::time);
  if (place != kept_.end() && place->time == time_) return;
  // At worst a cell has a leaf and some nodes to itself.
  constexpr double most_bytes_of_cell = 16;
  if (population_ > bytes_ / most_bytes_of_cell) return;
  kept_bytes_ += storage_bytes(kept_.insert(place, {time_, universe_.pattern()})->pattern);
  // The start is the caller's, so it costs nothing. Of the others the oldest matter least.
  while (kept_bytes_ > bytes_ && kept_.size() > 1) {
    kept_bytes_ -= storage_bytes(kept_[1].pattern);
    kept_.erase(kept_.begin() + 1);
  }
}

}  // namespace swarlife::inline analysis
