#include "engine/auto/board_period.hpp"

namespace swarlife {

void BoardPeriod::look(Engine& engine) {
  const BigInt& now = engine.generation();
  if (suspicion_) {
    if (now < suspicion_->due) return;
    if (now == suspicion_->due && engine.pattern() == suspicion_->cells) {
      period_ = suspicion_->period;
    }
    suspicion_.reset();
    return;
  }
  const Footprint footprint = engine.footprint();
  const std::optional<Landmark>& landmark = finder_.landmark();
  if (landmark && footprint.population == landmark->footprint.population &&
      footprint.bounding_box == landmark->footprint.bounding_box &&
      engine.hash() == landmark->hash) {
    const BigInt period = now - finder_.landmark_time();
    suspicion_ = {period, now + period, engine.pattern()};
  } else {
    finder_.pass(now, [&] { return Landmark{footprint, engine.hash()}; });
  }
}

}  // namespace swarlife
