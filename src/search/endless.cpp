#include "search/endless.hpp"

#include <algorithm>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// As in apgsearch's first and last attempts, but for the patience.
struct Attempt {
  std::int64_t window;
  std::int64_t patience;
};
constexpr std::array<Attempt, 3> ending_attempts{{{1280, 1280}, {7680, 16'384}, {7680, 65'536}}};
constexpr std::int64_t generations_between_attempts = 30'720;
constexpr std::int64_t longest_wait_for_ships = 1 << 22;

CellBox extent_of(const PlacedShape& object) {
  return translated(object.shape->extent, object.corner.x, object.corner.y);
}

/// A long window is slow, so it is spared the ash that lies far from all that is restless.
Ash separate_sparingly(Separator& separator, const CellRows& cells, const Attempt& attempt) {
  constexpr std::int64_t margin = 64;
  Ash ash = separator.separate(cells, 0, 4, 4);
  if (ash.restless.empty()) return ash;
  std::vector<CellBox> surroundings;
  std::vector<CellRows::Word> words;
  for (const CellRows& cluster : ash.restless) {
    surroundings.push_back(grown(cluster.box(), margin));
    words.insert(words.end(), cluster.words().begin(), cluster.words().end());
  }
  std::erase_if(ash.objects, [&](const PlacedShape& object) {
    const auto is_near = [&](const CellBox& box) { return overlap(box, extent_of(object)); };
    if (!object.shape->moves() && std::ranges::none_of(surroundings, is_near)) return false;
    for (const CellRows::Word& word : object.shape->cells.words()) {
      words.push_back({word.y + object.corner.y, word.x + object.corner.x, word.bits});
    }
    return true;
  });
  Ash near = separator.separate(CellRows::from_words(words), 0, attempt.window, attempt.patience);
  near.objects.insert(near.objects.end(), ash.objects.begin(), ash.objects.end());
  return near;
}

/// The first generation at which a ship may touch something of another velocity, or no_contact.
std::int64_t first_meeting_in(std::span<const PlacedShape> objects) {
  const auto path_of = [](const PlacedShape& object) {
    return Path::periodic(extent_of(object), object.shape->move, object.shape->period, 0);
  };
  std::int64_t first = no_contact;
  for (const PlacedShape& ship : objects) {
    if (!ship.shape->moves()) continue;
    for (const PlacedShape& other : objects) {
      if (ship.shape->has_velocity_of(*other.shape)) continue;
      first = std::min(first, first_contact(path_of(ship), path_of(other), 0));
    }
  }
  return first;
}

Pattern pattern_from(const CellRows& cells) { return Pattern::from_cells(cells.cells()); }

/// A `yl` code for each cluster that has one, up to a few, and one code for all the rest.
std::vector<std::string> growth_codes(std::vector<CellRows> clusters, PopulationProbe& probe) {
  constexpr std::size_t most_tried = 16;
  std::ranges::stable_sort(clusters, std::greater{}, &CellRows::population);
  std::vector<std::string> codes;
  std::vector<CellRows::Word> rest;
  std::size_t tried = 0;
  for (const CellRows& cluster : clusters) {
    const bool is_worth_trying = ++tried <= most_tried && tried <= 2 * codes.size() + 2;
    if (auto code =
            is_worth_trying ? probe.linear_growth_code(pattern_from(cluster)) : std::nullopt) {
      codes.push_back(*std::move(code));
    } else {
      rest.insert(rest.end(), cluster.words().begin(), cluster.words().end());
    }
  }
  if (rest.empty()) return codes;
  std::string code = probe.irregular_growth_code(pattern_from(CellRows::from_words(rest)));
  // As in apgsearch: next to linear growth, this is only a piece of its exhaust.
  if (codes.empty() || code != pathological_code) codes.push_back(std::move(code));
  return codes;
}

Ending find_ending(CellRows cells, Separator& separator, PopulationProbe& probe, Ash& ash,
                   std::vector<std::string>& codes) {
  Ending ending;
  for (const Attempt& attempt : ending_attempts) {
    if (cells.population() > explosive_population) break;
    ash = separate_sparingly(separator, cells, attempt);
    codes = growth_codes(ash.restless, probe);
    std::int64_t wait = generations_between_attempts;
    if (codes.empty()) {
      const std::int64_t meeting = first_meeting_in(ash.objects);
      if (meeting == no_contact) return {Ending::Kind::settled, ending.generations};
      if (meeting > longest_wait_for_ships) return ending;
      wait += meeting;
    } else if (codes.back() != pathological_code) {
      // Linear growth may lack its period only because it has not yet burnt through some debris.
      const bool deserves_retry = codes.back() == "zz_LINEAR" && ending.generations == 0;
      if (!deserves_retry) return {Ending::Kind::grows, ending.generations};
    }
    if (&attempt == &ending_attempts.back()) return ending;
    const std::optional<Pattern> later = probe.run_on(pattern_from(cells), wait);
    if (!later) break;
    cells = CellRows(later->cells());
    ending.generations += wait;
  }
  ash = {};
  codes = {std::string(explosive_code)};
  return ending;
}

}  // namespace

Ending find_ending(CellRows cells, SoupTools& tools, PopulationProbe& probe,
                   std::vector<KindId>& objects) {
  Ash ash;
  std::vector<std::string> codes;
  Ending ending;
  try {
    ending = find_ending(std::move(cells), tools.separator, probe, ash, codes);
  } catch (const MemoryError&) {
    codes = {std::string(pathological_code)};
  }
  for (const PlacedShape& object : ash.objects) {
    objects.push_back(tools.tally.kind_of(*object.shape));
  }
  for (const std::string& code : codes) objects.push_back(tools.tally.kind_of(code));
  return ending;
}

}  // namespace swarlife
