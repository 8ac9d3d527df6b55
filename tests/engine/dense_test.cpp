#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

void check_dense_on(const std::string& grid) {
  const EngineSettings settings = any_settings(any_rule() + grid);
  const Grid& board = settings.rule.grid();
  const Cell corner = corner_of(board);
  const Pattern soup = any_soup(static_cast<int>(board.width), static_cast<int>(board.height));
  const Twins twins("dense", settings, soup.translated(corner.x, corner.y), between(0, 1));
  twins.check();
  for (int round = 0; round < 2; ++round) {
    twins.advance(between(1, 12));
    twins.check();
    twins.set_cells({{corner.x + board.width - 1, corner.y}}, round == 0);
  }
}

RC_GTEST_PROP(Dense, MatchesNaiveOnEveryFiniteGrid, ()) {
  check_dense_on(any_finite_grid({1, 2, 3, 7, 8, 30, 63, 64, 65, 128, 130}));
}

RC_GTEST_PROP(Dense, MatchesNaiveOnWideAndTallBoards, ()) {
  std::string first =
      std::to_string(one_of<int>({127, 191, 192, 256, 257, 1000, 4096, 4161, 16384, 16777}));
  std::string second = std::to_string(one_of<int>({1, 2, 5, 9}));
  if (between(0, 3) == 0) std::swap(first, second);
  check_dense_on(one_of<std::string>({":P", ":T"}) + first + "," + second);
}

TEST(Dense, GivesTheSameCellsOnAnyThreadCountOfALargeBoard) {
  const auto hash_on = [](unsigned threads) {
    const auto engine =
        make_engine("dense", {.rule = Rule::parse("B3/S23:T1100,900"), .threads = threads});
    engine->load(Pattern::soup(1100, 900).translated(-550, -450), 0);
    advance_by(*engine, 51);
    return engine->hash();
  };
  EXPECT_EQ(hash_on(1), hash_on(2));
  EXPECT_EQ(hash_on(1), hash_on(5));
}

TEST(Dense, GivesTheSameCellsWhenThreadsTakeStripsAsTheyComeFree) {
  const auto run_on = [](unsigned threads) {
    Universe universe(Pattern::soup(300, 300).translated(-150, -150),
                      Rule::parse("B3/S23:T8192,32768"), 0,
                      {.engine = "dense", .threads = threads});
    universe.advance(2);
    return std::pair(universe.population(), universe.bounding_box());
  };
  EXPECT_EQ(run_on(1), run_on(2));
}

TEST(Dense, RefusesABoardBeyondTheBudgetWithItsSize) {
  const std::string message = error_of([] {
    return Universe({}, Rule::parse("B3/S23:T2000000,2000000"), 0,
                    {.engine = "dense", .memory = 1 << 30});
  });
  EXPECT_THAT(message, HasSubstr("needs 466 GiB of memory, but the budget is 1.0 GiB"));
}

TEST(Dense, NamesAnEngineForAnInfiniteGrid) {
  for (const char* rule : {"B3/S23", "B3/S23:T0,9"}) {
    EXPECT_THAT(error_of([&] { return Universe({}, Rule::parse(rule), 0, {.engine = "dense"}); }),
                HasSubstr("quick"));
  }
}

}  // namespace
}  // namespace swarlife
