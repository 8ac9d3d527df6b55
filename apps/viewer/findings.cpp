#include "viewer/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "viewer/json.hpp"

namespace swarlife::viewer {
namespace {

/// Rows of `.` and `O`; none for a large object.
std::vector<std::string> picture_of(const Pattern& cells) {
  constexpr int longest_side = 128;
  const std::optional<Box> box = cells.bounding_box();
  if (!box || std::max(box->width, box->height) > longest_side) return {};
  std::vector<std::string> rows(box->height.get_ui(), std::string(box->width.get_ui(), '.'));
  for (const Cell cell : cells.translated(-box->x, -box->y).cells()) rows[cell.y][cell.x] = 'O';
  return rows;
}

/// The code of an oversized object does not hold its cells, but the ash does.
Pattern cells_of(const std::string& apgcode, std::span<const Box> places, const Pattern& ash) {
  try {
    return read_text(apgcode).pattern;
  } catch (const Error&) {
    return places.empty() ? Pattern() : ash.cropped(places.front());
  }
}

/// An entry for each apgcode, the commonest first.
Json kinds_json(const ObjectCounts& counts, std::span<const PlacedObject> placed,
                const Pattern& ash) {
  constexpr std::size_t most_places = 1000;
  std::map<std::string_view, std::vector<Box>> places;
  for (const PlacedObject& object : placed) {
    std::vector<Box>& boxes = places[object.apgcode];
    if (boxes.size() < most_places) boxes.push_back(object.box);
  }
  using Kind = std::pair<std::string, std::int64_t>;
  std::vector<Kind> kinds(counts.begin(), counts.end());
  std::ranges::stable_sort(kinds, std::greater(), &Kind::second);
  Json list = Json::array();
  for (const auto& [apgcode, count] : kinds) {
    list.push_back({{"apgcode", apgcode},
                    {"name", common_name(apgcode)},
                    {"count", std::to_string(count)},
                    {"picture", json_of(picture_of(cells_of(apgcode, places[apgcode], ash)))},
                    {"places", json_of(places[apgcode])}});
  }
  return list;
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

Json findings_json(const Document& document, Identity identity) {
  const Json objects =
      kinds_json(identity.objects.value_or(ObjectCounts()), identity.placed_objects, identity.ash);
  const Json emits = kinds_json(identity.emits.value_or(ObjectCounts()), {}, {});
  // What is shown with pictures is taken out of the report.
  if (identity.objects) identity.objects->clear();
  const std::string headline = headline_of(document, identity);
  identity.emits.reset();
  std::vector<std::string> lines = describe(identity);
  lines.front() = headline;
  return {{"generation", document.generation.get_str()},
          {"lines", json_of(lines)},
          {"objects", objects},
          {"objects_generation", identity.objects ? json_of(identity.lifespan) : Json()},
          {"emits", emits}};
}

}  // namespace swarlife::viewer
