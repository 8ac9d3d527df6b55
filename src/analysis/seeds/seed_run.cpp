#include "analysis/seeds/seed_run.hpp"

#include <algorithm>
#include <bit>

#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

/// Ships that share their rows of a strip with other activity are looked for only so often.
constexpr std::int64_t inspections_between_thorough = 16;

/// What lies at the fence is taken with this margin, and watched so long, to see if it is a ship.
constexpr std::int64_t stranger_margin = 48;
constexpr std::int64_t stranger_window = 256;
constexpr std::int64_t stranger_patience = 1024;

/// Cells are counted after so much work at least, which is more than most soups of Life take.
constexpr std::int64_t bands_between_counts = 4096;

/// They reach back further than the longest cycle that the signatures can show.
constexpr std::size_t most_snapshots = 160;

/// A hash of where a plot is active, and of a few cells there. A repeat only suggests a cycle.
std::uint32_t signature_of(const Plot& plot, const Bands& part) {
  const int top = band_rows * (part.first_band + std::countr_zero(part.bits) + 1);
  std::uint64_t hash = part.bits + part.strip;
  for (int y = top; y < top + band_rows; ++y) {
    hash = std::rotl(hash, 13) + plot.strip_row(part.strip, y);
  }
  return static_cast<std::uint32_t>(mix_bits(hash));
}

}  // namespace

SeedRun::SeedRun(SeedTools& tools, Plot& plot, const SeedLimits& limits)
    : tools_(tools), plot_(plot), limits_(limits) {}

void SeedRun::start(const CellRows& cells, std::int64_t clock) {
  const CellBox box = cells.box();
  // A plot's middle is that of a strip, and of a word of due bits.
  origin_ = middle_of(plot_.box()) - middle_of(box);
  plot_.flip(cells, origin_);
  plot_.wake(translated(box, origin_));
  state_ = State::running;
  clock_ = clock;
  generation_ = inspections_ = active_bands_ = total_bands_ = next_sorting_ = 0;
  counted_cells_ = bands_when_counted_ = 0;
  snapshots_taken_ = 0;
  signatures_ = {};
}

void SeedRun::vacate() {
  if (state_ != State::settled) plot_.list_touched(touched_);
  plot_.clear(touched_);
  ships_.clear();
  objects_.clear();
  flights_.clear();
  state_ = State::vacant;
  due_ = no_contact;
}

CellRows SeedRun::with_ships(CellRows cells, std::span<const Flight> flights,
                             std::int64_t generation) const {
  if (!flights.empty()) {
    std::vector<CellRows::Word> words;
    for (const Flight& flight : flights)
      std::ranges::copy(cells_of(flight, generation).words(), std::back_inserter(words));
    cells = cells | CellRows::from_words(words);
  }
  cells.move(-origin_);
  return cells;
}

CellRows SeedRun::cells() const {
  std::vector<Flight> flights;
  ships_.list_flights(flights);
  return with_ships(plot_.cells_in(plot_.box()), flights, generation_);
}

void SeedRun::take_snapshot(std::int64_t clock) {
  const std::size_t place = snapshots_taken_++ % most_snapshots;
  Snapshot& snapshot = place < snapshots_.size() ? snapshots_[place] : snapshots_.emplace_back();
  snapshot.generation = generation_ + clock - clock_;
  plot_.copy_to(snapshot.plot);
  ships_.list_flights(snapshot.flights);
}

std::optional<Lifespan> SeedRun::lifespan(const Forecast& forecast) const {
  for (std::size_t back = 1; back <= std::min(snapshots_taken_, most_snapshots); ++back) {
    const auto& [generation, copy, flights] =
        snapshots_[(snapshots_taken_ - back) % most_snapshots];
    std::int64_t population = copy.population(plot_.layers());
    for (const Flight& flight : flights) population += population_of(flight, generation);
    if (generation != 0 && population == forecast.population_at(generation - generation_)) continue;
    return lifespan_from(with_ships(plot_.cells_of(copy), flights, generation), 0, generation,
                         forecast, generation_);
  }
  return std::nullopt;
}

void SeedRun::go_on(State state, std::int64_t clock) {
  if (state == State::running && ships_.due() <= generation_ &&
      !ships_.review(plot_, generation_)) {
    state = State::astray;
  }
  state_ = state;
  clock_ = clock;
  const bool has_ships = state == State::running && ships_.size() != 0;
  due_ = has_ships ? clock + (ships_.due() - generation_) : no_contact;
}

void SeedRun::mind_ships(std::int64_t clock) {
  generation_ += clock - clock_;
  go_on(State::running, clock);
}

void SeedRun::inspect(std::int64_t clock) {
  generation_ += clock - clock_;
  State state = plot_.active().empty() ? inspect_sleeping() : inspect_active();
  const bool is_spent =
      ++inspections_ * inspection_interval > limits_.generations || ships_.size() > limits_.ships;
  if (state == State::running && is_spent) state = State::astray;
  if (state == State::settled) {
    ships_.add_objects(tools_.separator, generation_, objects_);
    for (auto& [shape, corner] : objects_) corner = corner - origin_;
  }
  go_on(state, clock);
}

SeedRun::State SeedRun::inspect_sleeping() {
  plot_.list_touched(touched_);
  const std::int64_t until = ships_.free_until(plot_, hull_of(touched_), generation_);
  if (until == no_contact) {
    return tools_.sorter.sort(tools_.plots, plot_, touched_, 4, objects_) ? State::settled
                                                                          : State::astray;
  }
  if (until <= generation_) return State::running;
  generation_ = until;
  return ships_.review_all(plot_, generation_) ? State::running : State::astray;
}

SeedRun::State SeedRun::inspect_active() {
  std::int64_t bands = 0;
  std::uint32_t signature = 1;
  bool is_fenced_in = true;
  for (const Bands& part : plot_.active()) {
    bands += bits_set_in(std::array{part.bits});
    signature += signature_of(plot_, part);
    is_fenced_in &= contains(plot_.fence(), part.box());
  }
  active_bands_ = bands;
  total_bands_ += bands;
  if (bands > limits_.bands || total_bands_ > limits_.total_bands) return State::exploded;
  if (has_too_many_cells()) return State::astray;
  if (!is_fenced_in) {
    // With a cell for each generation it is most likely a puffer, which is slow to tell from a
    // ship.
    if (!limits_.keeps_growth && count_cells() > generation_) return State::astray;
    const auto lift = [&](const Bands& part) { return lift_strangers(part); };
    return std::ranges::all_of(plot_.active(), lift) ? State::running : State::astray;
  }
  if (has_cycled(signature)) return State::settled;
  const bool thorough = (inspections_ + 1) % inspections_between_thorough == 0;
  for (const Bands& part : plot_.active()) {
    tools_.ships.spot(plot_, part, generation_, thorough, flights_);
    for (const Flight& flight : flights_) ships_.lift(plot_, flight, generation_);
    flights_.clear();
  }
  return State::running;
}

std::int64_t SeedRun::count_cells() {
  plot_.copy_to(counted_);
  return counted_cells_ = counted_.population(plot_.layers());
}

// A crystal is active only at its rim, and would fill the plot before any other limit ended it.
bool SeedRun::has_too_many_cells() {
  if (total_bands_ - bands_when_counted_ < std::max(bands_between_counts, bands_when_counted_ / 4))
    return false;
  bands_when_counted_ = total_bands_;
  return count_cells() > limits_.cells;
}

bool SeedRun::has_cycled(std::uint32_t signature) {
  constexpr auto kept = std::ssize(decltype(signatures_){});
  std::uint32_t repeats = 0;
  for (const std::uint32_t earlier : signatures_) repeats += earlier == signature ? 1 : 0;
  signatures_[inspections_ % kept] = signature;
  if (repeats == 0 || inspections_ < next_sorting_) return false;
  plot_.list_touched(touched_);
  if (!ships_.has_left(hull_of(touched_), generation_)) return false;
  std::int64_t ago = 1;
  while (signatures_[(inspections_ + kept - ago) % kept] != signature) ++ago;
  if (tools_.sorter.sort(tools_.plots, plot_, touched_, ago * inspection_interval, objects_))
    return true;
  next_sorting_ = inspections_ + inspections_ / 2;
  return false;
}

// Whether these bands are inside the fence, or nothing is left of them once the ships there are
// lifted.
bool SeedRun::lift_strangers(const Bands& part) {
  const CellBox near = grown(part.box(), std::int64_t{2} * tile_border);
  if (contains(plot_.fence(), part.box()) || plot_.is_clear(near)) return true;
  Ash ash = tools_.separator.separate(plot_.cells_in(grown(near, stranger_margin)), 0,
                                      stranger_window, stranger_patience);
  const auto ship = std::ranges::find_if(ash.objects, [&](const PlacedShape& object) {
    return object.shape->moves() && overlap(near, object.extent());
  });
  if (ship == ash.objects.end()) return false;
  std::erase_if(ash.objects, [leader = ship->shape](const PlacedShape& object) {
    return !object.shape->has_velocity_of(*leader);
  });
  const std::optional<Flight> flight = tools_.ships.learn(ash.objects, generation_);
  if (!flight) return false;
  ships_.lift(plot_, *flight, generation_);
  return ships_.review(plot_, generation_) && plot_.is_clear(near);
}

}  // namespace swarlife::inline analysis
