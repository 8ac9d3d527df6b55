#include "viewer/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife::viewer {
namespace {

std::vector<std::string> picture_of(const Pattern& cells) {
  constexpr int longest_side = 128;
  const std::optional<Box> box = cells.bounding_box();
  if (!box || std::max(box->width, box->height) > longest_side) return {};
  std::vector<std::string> rows(box->height.get_ui(), std::string(box->width.get_ui(), '.'));
  for (const Cell cell : cells.translated(-box->x, -box->y).cells()) rows[cell.y][cell.x] = 'O';
  return rows;
}

/// The code of an oversized object does not hold its cells, but the ash does.
Pattern cells_of(const ObjectKind& kind, const Pattern& ash) {
  try {
    return read_text(kind.apgcode).pattern;
  } catch (const Error&) {
    return kind.places.empty() ? Pattern() : ash.cropped(kind.places.front());
  }
}

std::vector<ObjectKind> kinds_of(const ObjectCounts& counts, std::span<const PlacedObject> placed,
                                 const Pattern& ash) {
  constexpr std::size_t most_places = 1000;
  std::vector<ObjectKind> kinds;
  for (const auto& [apgcode, count] : counts) {
    kinds.push_back({apgcode, std::string(common_name(apgcode)), count});
  }
  for (const PlacedObject& object : placed) {
    const auto kind = std::ranges::lower_bound(kinds, object.apgcode, {}, &ObjectKind::apgcode);
    if (kind != kinds.end() && kind->places.size() < most_places)
      kind->places.push_back(object.box);
  }
  for (ObjectKind& kind : kinds) kind.picture = picture_of(cells_of(kind, ash));
  std::ranges::stable_sort(kinds, std::greater(), &ObjectKind::count);
  return kinds;
}

/// It never takes the generation that it was asked about for the one in which a pattern settled.
std::string headline_of(const Document& document, const Identity& identity) {
  if (identity.kind != Identity::Kind::settles || identity.generation != document.generation ||
      document.generation == 0) {
    return describe(identity).front();
  }
  const BigInt end = identity.lifespan.value_or(identity.generation);
  const std::string cells = with_commas(identity.population);
  return end == document.generation
             ? fmt::format("It has already settled, with {} cells.", cells)
             : fmt::format("Settles at generation {}. Its population of {} already repeats.",
                           with_commas(end), cells);
}

}  // namespace

Findings findings_of(const Document& document, Identity identity) {
  Findings findings{document.generation, {}};
  // What is shown with pictures is taken out of the report.
  if (identity.objects) {
    findings.objects = kinds_of(*identity.objects, identity.placed_objects, identity.ash);
    findings.objects_generation = identity.lifespan;
    identity.objects->clear();
  }
  if (identity.emits) findings.emits = kinds_of(*identity.emits, {}, {});
  const std::string headline = headline_of(document, identity);
  identity.emits.reset();
  findings.lines = describe(identity);
  findings.lines.front() = headline;
  return findings;
}

}  // namespace swarlife::viewer
