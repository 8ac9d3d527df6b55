#pragma once

#include <cmath>
#include <functional>
#include <optional>

#include "engine/parts/parts.hpp"

namespace swarlife {

/// Decides when `auto` looks for the periodic parts of a pattern on the unbounded plane. A
/// proof may save all the rest of a run, or nothing, so it is tried only while the population is
/// steady, and takes a bounded share of the time.
class PartsFinder {
 public:
  /// `seconds` is the length of the run so far.
  [[nodiscard]] bool is_due(double seconds) const { return !parts_ && seconds >= due_; }

  struct Progress {
    double seconds;
    double generations_left;
    double pace;               ///< In seconds a generation, or 0 if that is not known.
    bool is_on_steady_engine;  ///< Only that can run a rest.
    bool has_one_engine;  ///< Then no time goes to trials, and nothing else can change the pace.

    [[nodiscard]] double seconds_to_go() const {
      return pace > 0 ? pace * generations_left : HUGE_VAL;
    }
  };

  /// The engine may be in the middle of a step. `goes_on` is asked as a KeepGoing is.
  void look(Engine& engine, const Progress& run, const std::function<bool()>& goes_on);

  /// Null until there is a proof.
  [[nodiscard]] Parts* parts() { return parts_ ? &*parts_ : nullptr; }

  /// About what Parts::at() takes.
  [[nodiscard]] double seconds_for_a_jump() const { return last_proof_seconds_ / 2; }

  void drop_parts() { parts_.reset(); }

  /// Parts that were worth having are lost to a hand-over. The next proof gets what the last took.
  void look_again() {
    due_ = 0;
    owed_seconds_ = last_proof_seconds_;
  }

 private:
  /// Nothing shorter could gain by a proof.
  static constexpr double first_due = 0.001;

  struct Count {
    BigInt generation;
    double population;
    double size;  // Width and height together.
  };

  bool is_steady(const BigInt& generation, const Footprint& footprint, const Progress& run);
  void try_proofs(Engine& engine, double population, const Progress& run, bool is_hopeless,
                  const std::function<bool()>& goes_on);
  void try_proof(const Pattern& cells, const Engine& engine, std::int64_t longest_watch,
                 double allowed, const std::function<bool()>& goes_on);

  std::optional<Parts> parts_;
  double due_ = first_due;
  std::optional<Count> steady_since_;
  double least_population_ = HUGE_VAL;
  double most_population_ = 0;
  bool has_tried_ = false;
  int promising_tries_ = 0;
  double share_known_ = 0;  // Of the cells, in the last proof that got so far.
  double most_left_ = 0;
  double last_proof_seconds_ = 0;
  double owed_seconds_ = 0;
};

}  // namespace swarlife
