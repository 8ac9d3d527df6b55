#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <ostream>
#include <random>
#include <string>

#include "engine/registry.hpp"
#include "error_of.hpp"
#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "swarlife/storage.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {

inline void PrintTo(const Pattern& pattern, std::ostream* out) {  // NOLINT(*-identifier-naming)
  *out << pattern.population() << " cells, hash " << pattern.hash();
}

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

/// A value from `low` to `high`, however small the test case is meant to be.
inline int between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

template <class T>
T one_of(const std::vector<T>& values) {
  return values[between(0, static_cast<int>(values.size()) - 1)];
}

inline std::string random_map_rule(unsigned seed) {
  const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::mt19937 random(seed);
  std::string text = "MAP";
  for (int i = 0; i < 85; ++i) text += digits[random() % 64];
  return text + digits[random() % 4 * 16];
}

/// Life, or a rule from one of the other families: with B0, with B1, or without any symmetry.
inline std::string any_rule() {
  if (between(0, 2) == 0) return "B3/S23";
  if (between(0, 11) == 0) return random_map_rule(between(0, 1 << 20));
  return one_of<std::string>({"B36/S23", "B2/S", "B1/S1", "B3678/S34678", "B03/S23",
                              "B0123478/S01234678", "B24/S035H", "B13/S012V", "B3/S2-i34q", "W30",
                              "MAPAAD//w", "B/S012345678"});
}

/// A grid suffix of any finite topology, with sides from `sides`.
inline std::string any_finite_grid(const std::vector<int>& sides) {
  const std::string w = std::to_string(one_of(sides));
  const std::string h = std::to_string(one_of(sides));
  return one_of<std::string>({":P" + w + "," + h, ":P" + w + "," + h, ":T" + w + "," + h,
                              ":T" + w + "," + h, ":T" + w + "+3," + h, ":T" + w + "," + h + "-2",
                              ":K" + w + "*," + h, ":K" + w + "*+1," + h,
                              ":K" + w + "," + h + "*+1", ":C" + w + "," + h, ":S" + w});
}

/// Any instruction set, circuit and thread count, with threads used however small the work.
inline EngineSettings any_settings(const std::string& rule) {
  return {.rule = Rule::parse(rule),
          .threads = has_threads ? one_of<unsigned>({1, 1, 2, 3}) : 1,
          .instruction_set = std::string(one_of(instruction_sets())),
          .eager = between(0, 3) != 0,
          .evaluation = one_of<Evaluation>({Evaluation::fastest, Evaluation::tuned_at_once,
                                            Evaluation::as_on_skylake, Evaluation::interpreted})};
}

inline Pattern any_soup(int width, int height) {
  return Pattern::soup(width, height, one_of<double>({0.1, 0.35, 0.5}), between(0, 1 << 20));
}

inline Pattern named(const char* name) { return read_text(name).pattern; }

inline std::vector<Cell> cells_near(int low, int high) {
  const Cell centre{between(low, high), between(low, high)};
  return any_soup(4, 4).translated(centre.x, centre.y).cells();
}

inline void advance_by(Engine& engine, const BigInt& generations) {
  engine.advance_to(engine.generation() + generations, [](double) { return true; });
}

/// An engine and a reference that are given the same work, and must stay alike.
class Twins {
 public:
  Twins(std::string_view name, const EngineSettings& settings, const Pattern& start,
        const BigInt& generation, std::string_view reference = "naive")
      : engine_(make_engine(name, settings)),
        reference_(make_engine(reference, {.rule = settings.rule})) {
    RC_LOG() << settings.rule.text() << " on " << settings.instruction_set << " with "
             << settings.threads << " threads\n";
    load(start, generation);
  }

  void load(const Pattern& start, const BigInt& generation) const {
    for (Engine* each : {engine_.get(), reference_.get()}) {
      each->load(cropped_to_grid(start, each->settings().rule.grid()), generation);
    }
  }

  [[nodiscard]] Engine& engine() const { return *engine_; }

  void advance(int generations) const {
    advance_by(*engine_, generations);
    catch_up();
  }

  void catch_up() const {
    advance_by(*reference_, engine_->generation() - reference_->generation());
  }

  void set_cells(const std::vector<Cell>& cells, bool alive) const {
    engine_->set_cells(cells, alive);
    reference_->set_cells(cells, alive);
  }

  void check() const {
    RC_LOG() << "generation " << engine_->generation().get_str() << "\n";
    const Pattern expected = reference_->pattern();
    const Footprint footprint = engine_->footprint();
    RC_ASSERT(footprint.population.get_str() == expected.population().get_str());
    RC_ASSERT(static_cast<bool>(footprint.bounding_box == expected.bounding_box()));
    RC_ASSERT(static_cast<bool>(engine_->pattern() == expected));
    RC_ASSERT(engine_->hash() == expected.hash());
    const Box window = translated(expected.bounding_box().value_or(Box{}), 21, 19);
    RC_ASSERT(static_cast<bool>(engine_->view().cropped(window) == expected.cropped(window)));
    RC_ASSERT(engine_->view().hash() == expected.hash());
  }

 private:
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Engine> reference_;
};

}  // namespace swarlife
