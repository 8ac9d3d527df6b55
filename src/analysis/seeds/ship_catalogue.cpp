#include "analysis/seeds/ship_catalogue.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "ships/known_ships.hpp"

namespace swarlife::inline analysis {
namespace {

constexpr std::int64_t longest_form_period = 1024;
constexpr std::size_t most_sightings = 4096;

constexpr std::uint64_t widened_by_two(std::uint64_t bits) {
  bits |= bits << 1 | bits >> 1;
  return bits | bits << 1 | bits >> 1;
}

/// The 12 cells after a ship's first that lie within its reach, and so are the ship's or dead.
/// Each row is given from two columns before that first cell:
///
///   . . # a a
///   b b b b b
///   c c c c c
constexpr std::size_t sighting_key(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return (a >> 3 & 3) | (b & 31) << 2 | (c & 31) << 7;
}

ShipForm::Phase form_phase_of(const CellRows& cells) {
  ShipForm::Phase phase{grown(cells.box(), contact_reach), {}, cells};
  phase.rows.resize(phase.box.height);
  const CellRows occupied = cells.occupied();
  for (const CellRows::Word& word : occupied.words()) {
    const std::int64_t y = word.y - phase.box.y;
    phase.rows[y].cells = word.bits << (word.x - phase.box.x);
    for (std::int64_t near = y - contact_reach; near <= y + contact_reach; ++near) {
      phase.rows[near].near |= widened_by_two(phase.rows[y].cells);
    }
  }
  return phase;
}

bool is_shown(const Plot& plot, const ShipForm::Phase& phase, int x, int y) {
  const Cell move{x - phase.box.x, y - phase.box.y};
  const auto shows = [&](const ShipForm::Row& row) {
    return (plot.row(x, y++) & row.near) == row.cells;
  };
  if (!std::ranges::all_of(phase.rows, shows)) return false;
  if (plot.layers() == 1) return true;
  const CellRows cells = phase.cells.moved(move);
  return (cells - plot.cells_in(cells.box())).empty();
}

}  // namespace

ShipCatalogue::ShipCatalogue(const RowStepper& stepper) : stepper_(stepper), sightings_(1) {
  if (stepper.rule().states() > 2) return;
  const KnownShips known(stepper.rule());
  for (ShipKind kind = 0; kind < ship_kinds; ++kind) {
    if (!known.has(kind)) continue;
    CellRows cells;
    const ShipShape& shape = ship_shapes[kind][0];
    for (int y = 0; y < shape.height; ++y) cells.append(y, 0, shape.row(y));
    forms_.push_back(form_of(cells, ship_period, move_of(kind)).value());
    forms_.back().standard = kind;
    add_sightings(forms_.back());
  }
  standard_forms_ = forms_.size();
}

void ShipCatalogue::forget() {
  tidy();
  if (forms_.size() == standard_forms_) return;
  forms_.resize(standard_forms_);
  sightings_.resize(1);
  first_sighting_ = {};
  for (const ShipForm& form : forms_) add_sightings(form);
}

std::optional<ShipForm> ShipCatalogue::form_of(CellRows cells, std::int64_t period,
                                               Cell move) const {
  ShipForm form{.phases = {}, .path = Path::from({}, move, period), .standard = {}};
  const CellRows last = cells.moved(move);
  for (std::int64_t time = 0; time < period; ++time) {
    const CellBox box = cells.box();
    if (cells.empty() || std::max(box.width, box.height) > Plot::row_span - 2 * contact_reach) {
      return std::nullopt;
    }
    form.phases.push_back(form_phase_of(cells));
    form.path.include(box, time);
    cells = stepper_.after(cells, static_cast<int>(time & 1), 1);
  }
  if (cells != last) return std::nullopt;
  return form;
}

void ShipCatalogue::add_sightings(const ShipForm& form) {
  // A plot shows only even generations.
  for (int phase = 0; phase < std::ssize(form.phases); phase += stepper_.alternates() ? 2 : 1) {
    const ShipForm::Row* top = &form.phases[phase].rows[contact_reach];
    const int column = std::countr_zero(top->cells);
    const int skipped = column - 2;
    std::uint16_t& first = first_sighting_[sighting_key(
        top[0].cells >> skipped, top[1].cells >> skipped, top[2].cells >> skipped)];
    sightings_.push_back({&form, phase, column, first});
    first = static_cast<std::uint16_t>(sightings_.size() - 1);
  }
}

std::optional<Flight> ShipCatalogue::learn(std::span<const PlacedShape> objects,
                                           std::int64_t generation) {
  CellRows cells;
  std::int64_t period = 1;
  for (const PlacedShape& object : objects) {
    cells = cells | object.shape->cells.moved(object.corner);
    period = std::lcm(period, object.shape->period);
    if (period > longest_form_period) return std::nullopt;
  }
  const Shape& any = *objects.front().shape;
  const Cell corner = top_left(cells.box());
  std::optional<ShipForm> form =
      form_of(cells.moved(-corner), period, period / any.period * any.move);
  if (!form) return std::nullopt;
  if (objects.size() == 1 && sightings_.size() + period <= most_sightings) {
    add_sightings(forms_.emplace_back(*std::move(form)));
    return Flight{&forms_.back(), corner, generation};
  }
  return Flight{&guests_.emplace_back(*std::move(form)), corner, generation};
}

void ShipCatalogue::spot(const Plot& plot, const Bands& part, std::int64_t generation,
                         bool thorough, std::vector<Flight>& flights) const {
  std::uint64_t bands = part.bits;
  if (!thorough) {
    // Drops the runs of five bands or more.
    std::uint64_t long_runs = bands & bands >> 1;
    long_runs &= long_runs >> 2 & bands >> 4;
    bands &= ~(widened_by_two(long_runs << 2));
  }
  // A change makes the band before it due too, which has nothing to show.
  for (bands &= bands << 1 | 1; bands != 0; bands &= bands - 1) {
    const int top = band_rows * (part.first_band + std::countr_zero(bands));
    std::array<std::uint32_t, band_rows + 2> rows{};
    for (int i = 0; i < band_rows + 2; ++i) rows[i] = plot.strip_row(part.strip, top - 2 + i);
    // The cells with no earlier one in reach, for two rows at a time.
    for (int i = 0; i < band_rows; i += 2) {
      const auto two = [&](int from) { return rows[from] | std::uint64_t{rows[from + 1]} << 32; };
      const std::uint64_t cells = two(i + 2);
      std::uint64_t firsts =
          cells & ~(widened_by_two(two(i) | two(i + 1)) | cells << 1 | cells << 2);
      for (; firsts != 0; firsts &= firsts - 1) {
        const int bit = std::countr_zero(firsts);
        spot_at(plot, part.strip * strip_width + bit % 32, top + i + bit / 32, generation, flights);
      }
    }
  }
}

void ShipCatalogue::spot_at(const Plot& plot, int x, int y, std::int64_t generation,
                            std::vector<Flight>& flights) const {
  const std::size_t key =
      sighting_key(plot.row(x - 2, y), plot.row(x - 2, y + 1), plot.row(x - 2, y + 2));
  for (std::size_t index = first_sighting_[key]; index != 0; index = sightings_[index].next) {
    const Sighting& sighting = sightings_[index];
    const ShipForm::Phase& phase = sighting.form->phases[sighting.phase];
    const int left = x - sighting.first_column;
    const int top = y - static_cast<int>(contact_reach);
    if (!is_shown(plot, phase, left, top)) continue;
    flights.push_back(
        {sighting.form, {left - phase.box.x, top - phase.box.y}, generation - sighting.phase});
    return;
  }
}

}  // namespace swarlife::inline analysis
