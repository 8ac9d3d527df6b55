#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

class Classic : public testing::TestWithParam<const char*> {
 protected:
  static Universe make(const Pattern& pattern, const std::string& rule, std::uint64_t memory = 0) {
    return Universe(pattern, Rule::parse(rule), 0, {.engine = GetParam(), .memory = memory});
  }

  static void expect_like_naive(const Pattern& start, const std::string& rule, int steps) {
    Universe classic = make(start, rule);
    Universe naive(start, Rule::parse(rule), 0, {.engine = "naive"});
    for (int step = 0; step < steps; ++step) {
      ASSERT_TRUE(classic.pattern() == naive.pattern())
          << rule << " at generation " << naive.generation().get_str();
      classic.advance(step % 4 + 1);
      naive.advance(step % 4 + 1);
    }
  }

  static Pattern soup_on_grid(int width, int height, std::uint64_t seed) {
    return Pattern::soup(width, height, 0.4, seed).translated(-(width / 2), -(height / 2));
  }
};

TEST_P(Classic, AgreesWithNaiveOnSidesAroundItsWordsTripletsAndBlocks) {
  std::uint64_t seed = 0;
  for (const int width : {1, 2, 3, 4, 14, 15, 16, 17, 18, 19, 35, 36, 37}) {
    for (const int height : {1, 2, 7, 15, 16, 17}) {
      for (const char grid : {'P', 'T'}) {
        expect_like_naive(soup_on_grid(width, height, ++seed),
                          fmt::format("B3/S23:{}{},{}", grid, width, height), 6);
      }
    }
  }
}

TEST_P(Classic, AgreesWithNaiveWhileASoupSettles) {
  expect_like_naive(soup_on_grid(72, 72, 1), "B3/S23:P72,72", 160);
  expect_like_naive(soup_on_grid(36, 36, 2), "B3/S23:T36,36", 300);
}

TEST_P(Classic, AgreesWithNaiveOnTwistedGrids) {
  for (const std::string grid : {"T20+3,20", "T20,20-1", "K20*,20", "K20,20*+1", "C20,20", "S20"}) {
    expect_like_naive(soup_on_grid(20, 20, 3), "B3/S23:" + grid, 60);
  }
}

TEST_P(Classic, AGliderCrossesSleepingSpaceAndComesHome) {
  const std::vector<Cell> glider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  Universe universe = make(Pattern::from_cells(glider), "B3/S23:T50,50");
  universe.advance(200);
  EXPECT_EQ(universe.pattern().cells(), glider);
}

TEST_P(Classic, ALoneCellStaysDeadAtEitherParity) {
  const std::vector<Cell> lone{{3, 3}};
  Universe universe = make(Pattern::from_cells(lone), "B3/S23:P40,40");
  for (const int generations : {2, 3, 2, 4}) {
    universe.advance(generations);
    EXPECT_EQ(universe.population(), 0);
    universe.set_cells(lone, true);
  }
}

TEST_P(Classic, NamesAnEngineThatCanDoWhatItCannot) {
  using testing::HasSubstr;
  using testing::ThrowsMessage;
  EXPECT_THAT([] { make({}, "B36/S23:T8,8"); }, ThrowsMessage<Error>(HasSubstr("auto engine")));
  EXPECT_THAT([] { make({}, "B3/S23"); }, ThrowsMessage<Error>(HasSubstr("quick")));
  EXPECT_THAT([] { make({}, "B3/S23:T8,0"); }, ThrowsMessage<Error>(HasSubstr("bounded grid")));
  EXPECT_THROW(make({}, "B3/S23:P1000000,1000000", 1 << 30), MemoryError);
}

INSTANTIATE_TEST_SUITE_P(Engines, Classic,
                         testing::Values("pdp7", "abrash", "stafford", "proto-quicklife-1",
                                         "proto-quicklife-2"));

}  // namespace
}  // namespace swarlife
