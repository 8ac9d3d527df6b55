#include "analysis/separator.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/clusters.hpp"
#include "analysis/islands.hpp"

namespace swarlife::inline analysis {
namespace {

/// Groups that run alone; just one if the cluster is an object.
std::vector<CellRows> pieces_of(const RowStepper& stepper, const CellRows& cluster, int parity,
                                const Cycle& cycle) {
  // apgsearch too leaves such clusters whole, and stops at four groups for the common periods.
  constexpr std::int64_t longest_period = 10'000;
  constexpr std::int64_t most_points = 30'000'000;
  if (cycle.period > longest_period || cycle.period * cluster.population() > most_points) {
    return clusters_of(cluster, envelope_of(stepper, cluster, parity, cycle.period),
                       stepper.range());
  }
  Islands islands(stepper, cluster, parity);
  islands.advance(cycle.period);
  return islands.divide_cycle(!cycle.moves() && cycle.period <= 3 ? 4 : 16);
}

}  // namespace

Separator::Separator(const Rule& rule, std::size_t cache_bytes)
    : stepper_(rule), cache_bytes_(cache_bytes) {}

Ash Separator::separate(const CellRows& cells, int parity, std::int64_t window,
                        std::int64_t patience) {
  std::vector<CellRows> clusters =
      clusters_of(cells, envelope_of(stepper_, cells, parity, window), stepper_.range());
  Ash ash;
  ash.objects.reserve(clusters.size());
  for (CellRows& cluster : clusters) add_cluster(std::move(cluster), parity, patience, ash);
  return ash;
}

bool Separator::add_cluster(CellRows cluster, int parity, std::int64_t patience, Ash& ash) {
  if (cluster.empty()) return true;
  if (bytes_ > cache_bytes_) {
    known_ = {};
    bytes_ = 0;
  }
  const Cell corner = top_left(cluster.box());
  cluster.move(-corner);
  const Known& found = known(cluster, stepper_.alternates() ? parity & 1 : 0, patience);
  // What is remembered must not change an answer, or it would depend on the order of the work.
  if (found.period == 0 || found.period > patience) {
    cluster.move(corner);
    ash.restless.push_back(std::move(cluster));
    return false;
  }
  append_moved(ash.objects, found.objects, corner);
  ash.longest_period = std::max(ash.longest_period, found.period);
  return true;
}

const Separator::Known& Separator::known(const CellRows& cluster, int parity,
                                         std::int64_t patience) {
  constexpr std::size_t bytes_of_entry = 160;
  const auto place = known_[parity].find(cluster);
  if (place != known_[parity].end() &&
      (place->second.period != 0 || place->second.patience >= patience)) {
    return place->second;
  }
  Known found = study(cluster, parity, patience);
  bytes_ +=
      bytes_of_entry + cluster.words().size_bytes() + found.objects.size() * sizeof(PlacedShape);
  return known_[parity][cluster] = std::move(found);
}

Separator::Known Separator::study(const CellRows& cluster, int parity, std::int64_t patience) {
  const std::optional<Cycle> cycle = cycle_of(stepper_, cluster, parity, patience);
  if (!cycle) return {.patience = patience};
  Known found{.period = cycle->period};
  std::shared_ptr<const Shape> whole;
  std::vector<CellRows> pieces;
  if (has_hexagonal_turns(stepper_.symmetries())) {
    // Islands join as on the square grid, where a turn of hexagons changes which cells touch. Like
    // apgsearch, this splits the cluster as it lies in its code, so that every turn of it fares
    // alike.
    whole = std::make_shared<const Shape>(stepper_, cluster, parity, *cycle);
    pieces = pieces_of(stepper_, whole->to_code(cluster), parity, *cycle);
    for (CellRows& piece : pieces) piece = whole->to_code.inverse()(piece);
  } else {
    pieces = pieces_of(stepper_, cluster, parity, *cycle);
  }
  for (CellRows& piece : pieces) {
    if (pieces.size() == 1) break;
    const Cell corner = top_left(piece.box());
    piece.move(-corner);
    const Known& part = known(piece, parity, found.period);
    if (part.period == 0) {
      // It swells so much in some phase that cycle_of() took it for an explosion.
      found.objects.clear();
      break;
    }
    append_moved(found.objects, part.objects, corner);
  }
  if (found.objects.empty()) {
    found.objects.push_back(
        {whole ? whole : std::make_shared<const Shape>(stepper_, cluster, parity, *cycle), {}});
    bytes_ += found.objects.back().shape->bytes();
  }
  return found;
}

}  // namespace swarlife::inline analysis
