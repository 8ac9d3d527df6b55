#pragma once

// One thread's share of a search. A soup goes through up to three stages, each far rarer and slower
// than the last: a plot beside other soups; from the start again, a large plot; and long_soup.hpp.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/rule_tools.hpp"
#include "analysis/seeds/seed_runner.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

enum class Trial : std::uint8_t { settles, goes_on, explodes };

class SoupRunner {
 public:
  /// What a runner takes beside its engines, whose budget is that of `rule`.
  static constexpr std::uint64_t own_bytes = std::uint64_t{32} << 20;

  explicit SoupRunner(const PreparedRule& rule);

  /// The census of the soups of `range`; `soup(i)` gives the cells of its i-th. Those that cannot
  /// have lived for `least_lifespan` are not measured. If it throws, the runner is of no more use.
  Census run(const Census::Range& range, const std::function<CellRows(std::uint64_t)>& soup,
             std::int64_t least_lifespan);

  /// The verdict is the same on every machine. It takes milliseconds, or `at_length` tens of them.
  Trial try_out(const CellRows& soup, bool at_length);

 private:
  using State = SeedRun::State;

  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;
  };

  /// A soup that may be among the longest-lived. Few are worth measuring.
  struct Contender {
    std::int64_t bound = 0;    // Its lifespan is no more,
    bool is_lifespan = false;  // or just that.
    std::uint64_t soup = 0;
  };

  [[nodiscard]] std::vector<std::uint64_t> run_side_by_side(std::uint64_t count);
  SeedRun& start_in_large_plot(const CellRows& cells);
  void finish_alone(std::uint64_t soup);
  void count(const std::string& code, std::uint64_t soup, std::uint64_t times = 1);
  void count_settled(std::uint64_t soup, SeedRun& run);
  void note_end(Contender contender, bool is_empty, std::int64_t population);
  void measure(Contender& contender);
  void add_longest_lived(Census& census);

  RuleTools tools_;
  bool is_life_;
  std::optional<SeedRunner> plots_;
  std::optional<SeedRunner> large_plot_;  // Made when first needed.

  // Of the present run(). Soups are counted from its first.
  std::function<CellRows(std::uint64_t)> soup_;
  std::int64_t least_lifespan_ = 0;
  std::unordered_map<std::string, Tally> tallies_;
  std::vector<Contender> contenders_;
  std::vector<std::uint64_t> unresolved_;
};

}  // namespace swarlife
