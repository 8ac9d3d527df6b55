#pragma once

// One thread's share of a search. A soup goes through up to three stages, each far rarer and slower
// than the last: a plot in the small tank, beside other soups; from the start again, alone in the
// large tank; and endless.hpp.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "search/culture.hpp"
#include "search/growth.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

/// A soup that may be among the longest-lived. Few are worth measuring.
struct Contender {
  std::uint64_t soup = 0;
  std::int64_t bound = 0;  // Its lifespan is no more.
  std::int64_t period = 1;
  bool is_measured = false;  // Then `bound` is the lifespan.
};

/// Of consecutive soups. The census lacks the longest-lived.
struct Haul {
  Census census;
  std::vector<Contender> contenders;
};

class SoupRunner {
 public:
  /// The memory that a runner needs, and the part of it that the rule's universes may have.
  static constexpr std::uint64_t memory = std::uint64_t{64} << 20;
  static constexpr std::uint64_t universe_memory = std::uint64_t{32} << 20;

  /// If `poll` throws, the runner is of no more use.
  SoupRunner(const PreparedRule& rule, std::string seed, const SoupSymmetry& symmetry,
             SearchPoll poll);

  /// Soups that cannot have lived for `least_lifespan` generations are no contenders.
  Haul run(std::uint64_t first, std::uint64_t count, std::int64_t least_lifespan);

  /// Not while soups are running.
  std::int64_t lifespan_of(const Contender& contender);

  bool explodes(std::string_view id);

 private:
  /// A tank, with a culture in each plot.
  class Incubator {
   public:
    Incubator(const PreparedRule& rule, SoupTools& tools, Tank::Size size,
              const CultureLimits& limits);

    /// To the next inspection, or until a culture that is alone stops running.
    void advance();

    Tank tank;
    std::vector<Culture> cultures;
    std::int64_t clock = 0;
  };

  SoupCells soup(std::uint64_t index);
  /// Leaves the culture running if it takes more than so many bands.
  Culture& run_alone(const SoupCells& soup, std::int64_t total_bands);
  void finish_alone(std::uint64_t index);
  void count_settled(std::uint64_t index, std::vector<KindId>& objects, std::int64_t generation);
  void keep_polling(const Incubator& incubator) const;

  PreparedRule rule_;
  bool is_life_;
  std::string seed_;
  std::string id_;
  const SoupSymmetry& symmetry_;
  SearchPoll poll_;
  SoupTools tools_;
  PopulationProbe probe_;
  Incubator small_;
  std::unique_ptr<Incubator> large_;  // Made when first needed.
  Haul haul_;
  std::int64_t least_lifespan_ = 0;
};

}  // namespace swarlife
