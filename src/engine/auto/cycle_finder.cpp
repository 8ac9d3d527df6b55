#include "engine/auto/cycle_finder.hpp"

namespace swarlife {

void CycleFinder::look(Engine& engine) {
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
  if (landmark_ && footprint.population == landmark_->footprint.population &&
      footprint.bounding_box == landmark_->footprint.bounding_box &&
      engine.hash() == landmark_->hash) {
    const BigInt period = now - landmark_->generation;
    suspicion_ = {period, now + period, engine.pattern()};
  } else if (!landmark_ || now - landmark_->generation >= patience_) {
    landmark_ = {now, footprint, engine.hash()};
    patience_ *= 2;
  }
}

}  // namespace swarlife
