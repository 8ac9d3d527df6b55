#pragma once

// Larger than Life and HROT: a cell's fate hangs on a weighted count of the cells within a range.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "rule/definition.hpp"

namespace swarlife {

constexpr int longest_range = 500;

/// The counts from `least` to `most`.
struct CountSpan {
  std::int64_t least;
  std::int64_t most;

  bool operator==(const CountSpan&) const = default;
};

/// Ascending, with a gap between each two.
using Counts = std::vector<CountSpan>;

Counts in_order(Counts counts);
bool holds_count(const Counts& counts, std::int64_t count);

/// How a cell's count is made. The centre has the weight that keeps the shape simplest, whatever
/// the rule says of it: a cell knows its own state, so the limits can make up the difference.
struct Weights {
  int range = 1;
  std::vector<std::int16_t> of_cells;  ///< Row by row, 2 * range + 1 each way.
  std::array<std::uint8_t, most_states> of_states{0, 1};

  [[nodiscard]] int side() const { return 2 * range + 1; }
  [[nodiscard]] int at(int dx, int dy) const {
    return of_cells[(dy + range) * side() + dx + range];
  }

  /// The count where all cells are in one state.
  [[nodiscard]] std::int64_t total(int state) const;
  [[nodiscard]] CountSpan possible_counts() const;

  bool operator==(const Weights&) const = default;
};

/// The weights that weight_at(dx, dy) gives.
template <class WeightAt>
Weights weights_where(int range, const WeightAt& weight_at) {
  const std::size_t side = 2 * range + 1;
  Weights weights{range, std::vector<std::int16_t>(side * side)};
  std::int16_t* weight = weights.of_cells.data();
  for (int dy = -range; dy <= range; ++dy) {
    for (int dx = -range; dx <= range; ++dx)
      *weight++ = static_cast<std::int16_t>(weight_at(dx, dy));
  }
  return weights;
}

/// The shape that follows N, such as `M` or `+`; none for an unknown letter.
std::optional<Weights> weights_of_shape(char letter, int range);

/// The definition of every rule of Family::larger_than_life, and of Generations in its notation.
class RangeRule final : public RuleDefinition {
 public:
  struct Limits {
    Counts births;
    Counts survivals;

    bool operator==(const Limits&) const = default;
  };

  /// Under B0, which takes two states, the stored cells are those that differ from the background.
  static std::shared_ptr<const RangeRule> make(const RuleFacts& facts, Weights weights,
                                               const Limits& limits);

  /// Use make().
  RangeRule(RuleFacts facts, std::shared_ptr<const Weights> weights, Limits limits,
            std::unique_ptr<const RangeRule> odd = nullptr);

  [[nodiscard]] const Weights& weights() const { return *weights_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  [[nodiscard]] int next_by_count(int state, std::int64_t count) const;
  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override;
  [[nodiscard]] const RuleDefinition& on_odd_generations() const override {
    return odd_ ? *odd_ : *this;
  }
  [[nodiscard]] bool acts_like(const RuleDefinition& other) const override;

 private:
  std::shared_ptr<const Weights> weights_;
  Limits limits_;
  std::unique_ptr<const RangeRule> odd_;
};

/// Whether the text starts as one of the three notations does.
bool is_range_notation(std::string_view text);

/// Reads `R5,C0,M1,S34..58,B34..45,NM`, `R2,C2,S6-9,B7-8` or `5,34,45,34,58`. Throws Error.
Rule parse_range_rule(std::string_view text);

/// As in Golly, a side is twice the range at least, even one that was infinite. Throws Error on a
/// grid with a twist or a shift.
Grid grid_for_range(Grid grid, int range);

}  // namespace swarlife
