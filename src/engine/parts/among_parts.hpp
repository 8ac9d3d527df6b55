#pragma once

// Runs what is not periodic on a steady engine, and keeps the parts that are out of its way.
//
// *Activity* is every cell that differs from what the parts alone would give. It spreads no faster
// than light, so a part that is far from it is safe for a while, and is then looked at again. One
// that is no longer safe joins the engine's cells. It counts as activity only once it has been
// disturbed, since otherwise a whole collection would be drawn in, neighbour by neighbour.

#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "engine/parts/parts.hpp"

namespace swarlife {

class AmongParts final : public Engine {
 public:
  /// `inner` has all the cells, at a generation within the parts' horizon, and took `pace` seconds
  /// for a generation of them. It gets them all back unless this proves twice as fast.
  AmongParts(Engine& inner, Parts parts, double pace);

  /// Once this is false, the inner engine may be used directly.
  [[nodiscard]] bool holds_cells() const { return parts_.has_value(); }

  [[nodiscard]] std::string_view name() const override { return inner_.name(); }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return inner_.memory_in_use(); }
  void load(const Pattern& pattern, const BigInt& generation) override;
  void advance_to(const BigInt& target, const KeepGoing& keep_going) override;
  Pattern pattern() override;
  std::vector<Region> regions(const Box& window) override {
    return unloaded_ ? std::vector<Region>() : inner_.regions(window);
  }

 private:
  using Ids = std::vector<Tracker::Id>;

  void review(Parts& parts);
  void give_up_meeting_parts(Parts& parts, std::int64_t now);
  std::int64_t bring_back_endangered_parts(Parts& parts, std::int64_t now);
  void bring_back(Parts& parts, const Ids& ids);
  void load_inner();

  Engine& inner_;
  std::optional<Parts> parts_;
  Ids aside_;                        // Sorted.
  Ids escorted_;                     // In the engine's cells, and still tracked.
  std::optional<Pattern> unloaded_;  // The inner engine's cells, until it has taken them.
  bool is_sound_ = true;             // An exception may leave a review half done.
  std::int64_t round_;               // The least time from one review to the next.
  BigInt next_review_;
  double old_pace_;
  double credit_ = 0;  // The seconds that may yet be spent.
};

}  // namespace swarlife
