#pragma once

// What apgsearch tells from a pattern's population alone. docs/search.md has the definitions.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/universe.hpp"

namespace swarlife {

/// Called at short intervals during long work. It stops the work by throwing.
using SearchPoll = std::function<void()>;

inline constexpr std::string_view pathological_code = "PATHOLOGICAL";
inline constexpr std::string_view explosive_code = "zz_EXPLOSIVE";

class PopulationProbe {
 public:
  PopulationProbe(const PreparedRule& rule, SearchPoll poll);

  /// Whether the population falls far, or explodes, as it never does in linear growth.
  bool is_erratic(const Pattern& cells);

  /// The `yl` code, if the population grows by the same amount every period.
  std::optional<std::string> linear_growth_code(const Pattern& cells);

  /// A `zz` code, or pathological_code if there is no real growth.
  std::string irregular_growth_code(const Pattern& cells);

  /// The first generation from which the population repeats, given that it does so every `period`
  /// generations from `bound` on. 0 if it has repeated all along.
  std::int64_t lifespan(const Pattern& cells, std::int64_t bound, std::int64_t period);

  /// The same, but quick where the answer lies far below the bound.
  std::int64_t early_lifespan(const Pattern& cells, std::int64_t bound, std::int64_t period);

  /// `generations` is first rounded up to a multiple of 512. None if the cells explode on the way.
  std::optional<Pattern> run_on(const Pattern& cells, std::int64_t& generations);

 private:
  /// Calls `work` with a hook that polls, and then throws what the poll did.
  template <class Work>
  void with_polling(Work work) const;
  void advance(Universe& universe, std::int64_t generations) const;

  /// Of the present generation and every `step`th after it. It ends early if they explode.
  std::vector<std::int64_t> populations(Universe& universe, std::int64_t count,
                                        std::int64_t step) const;

  PreparedRule rule_;
  Universe universe_;
  SearchPoll poll_;
};

}  // namespace swarlife
