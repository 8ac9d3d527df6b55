#include "analysis/run.hpp"

#include <algorithm>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {

std::int64_t residue_of(const BigInt& population) {
  if (population < cell_hash::modulus) return population.get_si();
  return (population % cell_hash::modulus).get_si();
}

Run::Run(Universe& universe, const Pattern& start, Watch& watch, double history_bytes)
    : universe_(universe),
      watch_(watch),
      history_bytes_(history_bytes),
      first_parity_(is_odd(universe.generation()) ? 1 : 0),
      kept_{{0, start}} {}

const BigInt& Run::population() const {
  if (!population_) population_ = universe_.population();
  return *population_;
}

bool Run::fits_in_rows(double bytes) const {
  // A cell is listed, then held in several generations' rows, a cluster and an object.
  constexpr double bytes_of_cell = 200;
  constexpr double most_cells = 4e6;
  if (population() > std::min(most_cells, bytes / bytes_of_cell)) return false;
  // Far below 2^61, since paths multiply positions by periods.
  constexpr int farthest_bits = 40;
  const Box all = box();
  return std::max({bit_length(all.x), bit_length(all.y), bit_length(all.width),
                   bit_length(all.height)}) <= farthest_bits;
}

void Run::advance(std::int64_t generations) {
  if (generations == 0) return;
  watch_.advance(universe_, generations);
  time_ += generations;
  population_.reset();
}

void Run::go_to(std::int64_t time) {
  const Kept& nearest = *(std::ranges::upper_bound(kept_, time, {}, &Kept::time) - 1);
  if (time < time_ || nearest.time > time_) {
    time_ = nearest.time;
    universe_.load(nearest.cells, first_parity_ + time_);
    population_.reset();
  }
  advance(time - time_);
}

void Run::sample() {
  samples_.add(time_, residue_of(population()));
  watch_.note_time(time_);
}

void Run::keep() {
  const auto place = std::ranges::lower_bound(kept_, time_, {}, &Kept::time);
  if (place != kept_.end() && place->time == time_) return;
  // Sparse cells take about this much each in a tree.
  constexpr double bytes_of_cell = 16;
  if (population() > history_bytes_ / bytes_of_cell) return;
  kept_bytes_ += storage_bytes(kept_.insert(place, {time_, universe_.pattern()})->cells);
  // The start is the caller's, so it costs nothing. Of the others the oldest matter least.
  constexpr std::ptrdiff_t oldest = 1;
  while (kept_bytes_ > history_bytes_ && std::ssize(kept_) > oldest) {
    kept_bytes_ -= storage_bytes(kept_[oldest].cells);
    kept_.erase(kept_.begin() + oldest);
  }
}

}  // namespace swarlife::inline analysis
