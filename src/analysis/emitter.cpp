#include "analysis/emitter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/emission.hpp"
#include "analysis/forecast.hpp"
#include "analysis/islands.hpp"
#include "analysis/loose_ships.hpp"

namespace swarlife::inline analysis {
namespace {

/// How far around an active cell the cells must recur, at the least.
constexpr std::int64_t least_margin = 24;

CellBox around(Cell cell, std::int64_t margin) {
  return grown(CellBox{cell.x, cell.y, 1, 1}, margin);
}

/// The topmost, the lowest, the leftmost and the rightmost.
std::vector<Cell> extremes_of(const std::vector<CellRows>& groups) {
  std::vector<Cell> cells;
  for (const CellRows& group : groups) group.for_each([&](Cell cell) { cells.push_back(cell); });
  std::vector<Cell> extremes;
  for (const auto axis : {&Cell::y, &Cell::x}) {
    const auto [least, most] = std::ranges::minmax(cells, {}, axis);
    extremes.insert(extremes.end(), {least, most});
  }
  return extremes;
}

/// The moves, of at most `reach`, after which the cells around `centre` recur in `later`.
std::vector<Cell> moves_of(Cell centre, const CellRows& first, const CellRows& later,
                           std::int64_t reach) {
  const CellBox box = around(centre, least_margin);
  std::vector<CellState> wanted = first.cropped(box).cell_states();
  std::vector<Cell> moves;
  later.cropped(around(centre, reach)).for_each([&](Cell cell) {
    const Cell move = cell - centre;
    const auto stray = std::ranges::find_if(wanted, [&](const CellState& own) {
      return !later.has({own.x + move.x, own.y + move.y}, own.state);
    });
    // A cell that spoils one move of a regular pattern is likely to spoil the next.
    if (stray != wanted.end()) return std::iter_swap(wanted.begin(), stray);
    if (recurs(first, later, box, move)) moves.push_back(move);
  });
  return moves;
}

class EmitterSearch {
 public:
  EmitterSearch(Run& run, Separator& separator, const EmitterHints& hints)
      : run_(run), separator_(separator), hints_(hints) {}

  std::optional<Emitter> run() {
    if (!find_activity()) return std::nullopt;
    const std::vector<Cell> extremes = extremes_of(scene_.ash.restless);
    fronts_.resize(extremes.size());
    const std::int64_t step = hints_.period * (stepper().alternates() ? 1 + hints_.period % 2 : 1);
    // A core that turns or flips as it goes gains the same cells several times a period.
    const std::int64_t longest = std::min(std::max<std::int64_t>(8 * step, 240), 2 * hints_.age);
    for (std::int64_t period = step; period <= longest; period += step) {
      run_.advance(step);
      if (auto emitter = try_period(period, run_.rows(), extremes)) return emitter;
    }
    return lone_front();
  }

 private:
  /// An active cell, and a box around it that recurs.
  struct Front {
    CellBox box;
    Cycle cycle;
  };

  [[nodiscard]] const RowStepper& stepper() const { return separator_.stepper(); }

  /// Makes the scene a generation in which something is happening. A slow gun is mostly at rest.
  bool find_activity() {
    constexpr int most_tries = 12;
    const std::int64_t window = hints_.window;
    for (int i = 0; i < most_tries; ++i) {
      Islands islands(stepper(), run_.rows(), run_.parity());
      islands.advance(window);
      islands.mark();
      run_.advance(window);
      islands.advance(window);
      scene_ = {run_.rows(), run_.parity(), window};
      for (CellRows& group : islands.divide()) {
        separator_.add_cluster(std::move(group), scene_.parity, window, scene_.ash);
      }
      if (!scene_.ash.restless.empty()) {
        run_.keep();
        time_ = run_.time();
        return true;
      }
      const Spell next = Forecast(stepper(), scene_.ash.objects).meetings({window, 2 * hints_.age});
      if (next.empty()) return false;
      run_.advance(next.first - window);
    }
    return false;
  }

  std::optional<Emitter> try_period(std::int64_t period, const CellRows& later,
                                    const std::vector<Cell>& extremes) {
    std::vector<Cell> moves;
    for (std::size_t i = 0; i < extremes.size(); ++i) {
      for (const Cell move :
           moves_of(extremes[i], scene_.cells, later, period * stepper().range())) {
        if (std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
        // The wake may have a longer period than the engine, so much of it must recur too.
        const std::int64_t travel = length_of(move) * hints_.age / period;
        const CellBox box = around(extremes[i], std::max(least_margin, travel / 4));
        if (!fronts_[i] && recurs(scene_.cells, later, box, move))
          fronts_[i] = {box, {period, move}};
      }
    }
    for (const Cell move : moves) {
      const Cycle cycle{period, move};
      const auto core_recurs = [&](const Scene& scene) {
        return recurs(scene.cells, later, grown(core_of(scene, cycle), least_margin), move);
      };
      if (!core_recurs(scene_)) {
        std::optional<Scene> whole = with_whole_ships(separator_, scene_, later, cycle);
        if (!whole || !core_recurs(*whole)) continue;
        scene_ = *std::move(whole);
      }
      const CellBox box = grown(core_of(scene_, cycle), least_margin);
      if (auto emitter = examine(least_cycle({box, cycle}))) return emitter;
      // The run has gone back, and must be where the next period starts.
      run_.go_to(time_ + period);
    }
    return std::nullopt;
  }

  /// Leaves the run one such period after the scene.
  Cycle least_cycle(const Front& front) {
    const auto [period, move] = front.cycle;
    for (std::int64_t part = 1;; ++part) {
      if (period % part != 0 || move.x % (period / part) != 0 || move.y % (period / part) != 0 ||
          (stepper().alternates() && part % 2 != 0)) {
        continue;
      }
      run_.go_to(time_ + part);
      const Cycle shorter{part, {move.x / (period / part), move.y / (period / part)}};
      if (part == period || recurs(scene_.cells, run_.rows(), front.box, shorter.move)) {
        return shorter;
      }
    }
  }

  [[nodiscard]] Emitter emitter(Emitter::Evidence evidence, const Cycle& cycle) const {
    return {evidence, cycle, time_, scene_.cells.population()};
  }

  std::optional<Emitter> examine(const Cycle& cycle) {
    const CellRows later = run_.rows();
    Emitter found = emitter(Emitter::Evidence::proven, cycle);
    found.emits = proven_emission(separator_, scene_, later, cycle);
    if (found.emits) return found;
    found.evidence = Emitter::Evidence::core_recurs;
    found.emits = seen_emission(separator_, scene_, later, cycle, least_margin);
    // Without output of its own, a fixed core is an oscillator beside whatever grows.
    return found.emits || cycle.moves() ? std::optional(found) : std::nullopt;
  }

  /// The fastest, if any others that move follow in its wake, and no ship is on its way to feed it.
  std::optional<Emitter> lone_front() {
    std::optional<Front> lone;
    for (const std::optional<Front>& front : fronts_) {
      if (!front || !front->cycle.moves()) continue;
      const auto [period, move] = front->cycle;
      const Cycle best = lone ? lone->cycle : front->cycle;
      const std::int64_t along = move.x * best.move.x + move.y * best.move.y;
      if (along <= 0 || move.x * best.move.y != move.y * best.move.x) return std::nullopt;
      const std::int64_t lead = length_of(move) * best.period - length_of(best.move) * period;
      if (!lone || lead > 0 || (lead == 0 && period > best.period)) lone = front;
    }
    if (!lone) return std::nullopt;
    const Path path = Path::periodic(around(middle_of(lone->box), least_margin), lone->cycle.move,
                                     lone->cycle.period, 0);
    const bool is_fed = std::ranges::any_of(scene_.ash.objects, [&](const PlacedShape& object) {
      return !contains(lone->box, object.corner.x, object.corner.y) &&
             first_contact(path_of(object), path, 0) != no_contact;
    });
    if (is_fed) return std::nullopt;
    return emitter(Emitter::Evidence::front_recurs, least_cycle(*lone));
  }

  Run& run_;
  Separator& separator_;
  EmitterHints hints_;
  Scene scene_;
  std::int64_t time_ = 0;                     // The scene's.
  std::vector<std::optional<Front>> fronts_;  // For each extreme, with the first period that suits.
};

}  // namespace

std::optional<Emitter> find_emitter(Run& run, Separator& separator, const EmitterHints& hints) {
  return EmitterSearch(run, separator, hints).run();
}

}  // namespace swarlife::inline analysis
