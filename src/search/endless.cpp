#include "search/endless.hpp"

#include <algorithm>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The generations over which cells join into clusters, and in which those must repeat.
struct Attempt {
  std::int64_t window;
  std::int64_t patience;
};
constexpr std::array<Attempt, 3> ending_attempts{{{640, 1024}, {1920, 4096}, {7680, 65'536}}};
constexpr std::int64_t generations_between_attempts = 30'720;
constexpr std::int64_t longest_wait_for_ships = 1 << 22;

CellBox extent_of(const PlacedShape& object) {
  return translated(object.shape->extent, object.corner.x, object.corner.y);
}

/// A first, quick separation, from which the costly part is then taken out.
class RoughAsh {
 public:
  RoughAsh(Separator& separator, const CellRows& cells)
      : ash_(separator.separate(cells, 0, rough_period, rough_period)) {}

  [[nodiscard]] const Ash& ash() const { return ash_; }

  /// The restless cells and the objects within `margin` of them, or all ships too if `with_ships`.
  /// The other objects are put in `rest`.
  [[nodiscard]] CellRows restless_part(std::int64_t margin, bool with_ships,
                                       std::vector<PlacedShape>& rest) const {
    std::vector<CellBox> surroundings;
    std::vector<CellRows::Word> words;
    for (const CellRows& cluster : ash_.restless) {
      surroundings.push_back(grown(cluster.box(), margin));
      words.insert(words.end(), cluster.words().begin(), cluster.words().end());
    }
    rest.clear();
    for (const PlacedShape& object : ash_.objects) {
      const auto is_near = [&](const CellBox& box) { return overlap(box, extent_of(object)); };
      if (!(with_ships && object.shape->moves()) && std::ranges::none_of(surroundings, is_near)) {
        rest.push_back(object);
        continue;
      }
      for (const CellRows::Word& word : object.shape->cells.words()) {
        words.push_back({word.y + object.corner.y, word.x + object.corner.x, word.bits});
      }
    }
    return CellRows::from_words(words);
  }

 private:
  static constexpr std::int64_t rough_period = 16;

  Ash ash_;
};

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

struct Examination {
  std::vector<PlacedShape> objects{};
  std::vector<std::string> codes{};  // Of what is restless.
  bool grows = false;                // For certain, so that a later look would show no more.
};

Examination examine(const CellRows& cells, const Attempt& attempt, Separator& separator,
                    PopulationProbe& probe) {
  const RoughAsh rough(separator, cells);
  if (rough.ash().restless.empty()) return {rough.ash().objects};
  Examination found;
  // Erratic growth needs no exact cluster, since its code has no digits.
  const Pattern restless = pattern_from(rough.restless_part(8, false, found.objects));
  if (probe.is_erratic(restless)) {
    found.codes = {probe.irregular_growth_code(restless)};
    found.grows = found.codes.back() != pathological_code;
    if (found.grows || &attempt != &ending_attempts.back()) return found;
  }
  // A long window is slow, so it is spared the ash that lies far from all that is restless.
  Ash near = separator.separate(rough.restless_part(64, true, found.objects), 0, attempt.window,
                                attempt.patience);
  found.objects.insert(found.objects.end(), near.objects.begin(), near.objects.end());
  found.codes = growth_codes(std::move(near.restless), probe);
  // Linear growth may at first lack its period only because it is still burning through debris.
  found.grows = !found.codes.empty() && found.codes.back() != pathological_code &&
                (found.codes.back() != "zz_LINEAR" || &attempt != &ending_attempts.front());
  return found;
}

SoupFate run_to_fate(CellRows cells, Separator& separator, PopulationProbe& probe,
                     Examination& found) {
  SoupFate fate;
  for (const Attempt& attempt : ending_attempts) {
    if (cells.population() > explosive_population) break;
    found = examine(cells, attempt, separator, probe);
    if (found.grows) return {SoupFate::Kind::grows, fate.generations};
    std::int64_t wait = generations_between_attempts;
    if (found.codes.empty()) {
      const std::int64_t meeting = first_meeting_in(found.objects);
      if (meeting == no_contact) return {SoupFate::Kind::settled, fate.generations};
      if (meeting > longest_wait_for_ships) return fate;
      wait += meeting;
    }
    if (&attempt == &ending_attempts.back()) return fate;
    const std::optional<Pattern> later = probe.run_on(pattern_from(cells), wait);
    if (!later) break;
    cells = CellRows(later->cells());
    fate.generations += wait;
  }
  found = {.codes = {std::string(explosive_code)}};
  return fate;
}

}  // namespace

SoupFate find_fate(CellRows cells, SoupTools& tools, PopulationProbe& probe,
                   std::vector<KindId>& objects) {
  Examination found;
  SoupFate fate;
  try {
    fate = run_to_fate(std::move(cells), tools.separator, probe, found);
  } catch (const MemoryError&) {
    found.codes = {std::string(pathological_code)};
  }
  for (const PlacedShape& object : found.objects) {
    objects.push_back(tools.tally.kind_of(*object.shape));
  }
  for (const std::string& code : found.codes) objects.push_back(tools.tally.kind_of(code));
  return fate;
}

}  // namespace swarlife
