#include "search/culture.hpp"

#include <algorithm>
#include <bit>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Ships that share their rows of a strip with other activity are looked for only so often.
constexpr std::int64_t inspections_between_thorough = 16;

/// A hash of where a plot stirs, and of a few cells there. A repeat only suggests a cycle.
std::uint32_t signature_of(const Plot& plot, const Stir& stir) {
  const int top = band_rows * (stir.first_band + std::countr_zero(stir.bands) + 1);
  std::uint64_t hash = stir.bands + stir.strip;
  for (int y = top; y < top + band_rows; ++y) {
    hash = std::rotl(hash, 13) + plot.strip_row(stir.strip, y);
  }
  return static_cast<std::uint32_t>(mix_bits(hash));
}

}  // namespace

SoupTools::SoupTools(const Rule& rule)
    : separator(rule), hangar(rule, separator, tally), sieve(separator, tally) {}

Culture::Culture(SoupTools& tools, const Tank& tank, Plot& plot, const CultureLimits& limits)
    : tools_(tools), tank_(tank), plot_(plot), limits_(limits) {}

void Culture::start(const SoupCells& soup, std::uint64_t index, std::int64_t clock) {
  const CellBox box = soup.box();
  const Cell move{plot_.centre().x - box.x - box.width / 2,
                  plot_.centre().y - box.y - box.height / 2};
  soup.for_each_piece([&](std::int64_t x, std::int64_t y, std::uint32_t bits) {
    plot_.flip(static_cast<int>(x + move.x), static_cast<int>(y + move.y), bits);
  });
  plot_.wake(translated(box, move.x, move.y));
  state_ = State::running;
  index_ = index;
  clock_ = clock;
  generation_ = inspections_ = total_bands_ = next_sifting_ = 0;
  signatures_ = {};
}

void Culture::vacate() {
  if (state_ != State::settled) plot_.list_touched(touched_);
  plot_.clear(touched_);
  fleet_.clear();
  objects_.clear();
  state_ = State::vacant;
  due_ = no_contact;
}

CellRows Culture::cells() { return plot_.cells_in(plot_.box()) | fleet_.cells_at(generation_); }

void Culture::go_on(State state, std::int64_t clock) {
  if (state == State::running && fleet_.due() <= generation_ &&
      !fleet_.review(plot_, generation_)) {
    state = State::astray;
  }
  state_ = state;
  clock_ = clock;
  const bool has_ships = state == State::running && fleet_.size() != 0;
  due_ = has_ships ? clock + (fleet_.due() - generation_) : no_contact;
}

void Culture::mind_ships(std::int64_t clock) {
  generation_ += clock - clock_;
  go_on(State::running, clock);
}

void Culture::inspect(std::int64_t clock) {
  generation_ += clock - clock_;
  State state = plot_.stirs().empty() ? inspect_sleeping() : inspect_stirring();
  const bool is_spent =
      ++inspections_ * inspection_interval > limits_.generations || fleet_.size() > limits_.ships;
  if (state == State::running && is_spent) state = State::astray;
  if (state == State::settled) fleet_.add_objects(objects_);
  go_on(state, clock);
}

Culture::State Culture::inspect_sleeping() {
  plot_.list_touched(touched_);
  const std::int64_t until = fleet_.free_until(plot_, hull_of(touched_), generation_);
  if (until == no_contact) {
    return tools_.sieve.sift(tank_, plot_, touched_, 4, objects_) ? State::settled : State::astray;
  }
  if (until <= generation_) return State::running;
  generation_ = until;
  return fleet_.review_all(plot_, generation_) ? State::running : State::astray;
}

Culture::State Culture::inspect_stirring() {
  std::int64_t bands = 0;
  std::uint32_t signature = 1;
  bool is_fenced_in = true;
  for (const Stir& stir : plot_.stirs()) {
    bands += bits_set_in(std::array{stir.bands});
    signature += signature_of(plot_, stir);
    is_fenced_in &= contains(plot_.fence(), stir.box());
  }
  total_bands_ += bands;
  if (bands > limits_.bands || total_bands_ > limits_.total_bands) return State::exploded;
  if (!is_fenced_in) {
    const auto lift = [&](const Stir& stir) { return lift_strangers(stir); };
    return std::ranges::all_of(plot_.stirs(), lift) ? State::running : State::astray;
  }
  if (has_cycled(signature)) return State::settled;
  const bool thorough = (inspections_ + 1) % inspections_between_thorough == 0;
  for (const Stir& stir : plot_.stirs()) {
    tools_.hangar.spot(plot_, stir, generation_, thorough, flights_);
    for (const Flight& flight : flights_) fleet_.lift(plot_, flight, generation_);
    flights_.clear();
  }
  return State::running;
}

bool Culture::has_cycled(std::uint32_t signature) {
  constexpr auto kept = std::ssize(decltype(signatures_){});
  std::uint32_t repeats = 0;
  for (const std::uint32_t earlier : signatures_) repeats += earlier == signature ? 1 : 0;
  signatures_[inspections_ % kept] = signature;
  if (repeats == 0 || inspections_ < next_sifting_) return false;
  plot_.list_touched(touched_);
  if (!fleet_.has_left(hull_of(touched_), generation_)) return false;
  std::int64_t ago = 1;
  while (signatures_[(inspections_ + kept - ago) % kept] != signature) ++ago;
  if (tools_.sieve.sift(tank_, plot_, touched_, ago * inspection_interval, objects_)) return true;
  next_sifting_ = inspections_ + inspections_ / 2;
  return false;
}

// Whether the stir is inside the fence, or nothing is left of it once the ships there are lifted.
bool Culture::lift_strangers(const Stir& stir) {
  const CellBox near = grown(stir.box(), std::int64_t{2} * tile_border);
  if (contains(plot_.fence(), stir.box()) || plot_.is_clear(near)) return true;
  Ash ash = tools_.separator.separate(plot_.cells_in(grown(near, 48)), 0, 256, 1024);
  const auto ship = std::ranges::find_if(ash.objects, [&](const PlacedShape& object) {
    return object.shape->moves() &&
           overlap(near, translated(object.shape->extent, object.corner.x, object.corner.y));
  });
  if (ship == ash.objects.end()) return false;
  std::erase_if(ash.objects, [leader = ship->shape](const PlacedShape& object) {
    return !object.shape->has_velocity_of(*leader);
  });
  const std::optional<Flight> flight = tools_.hangar.learn(ash.objects, generation_);
  if (!flight) return false;
  fleet_.lift(plot_, *flight, generation_);
  return fleet_.review(plot_, generation_) && plot_.is_clear(near);
}

}  // namespace swarlife
