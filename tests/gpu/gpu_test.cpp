#include <gmock/gmock.h>

#include "engine/auto/auto.hpp"
#include "engine/gpu/device.hpp"
#include "engine/harness.hpp"
#include "os/machine.hpp"

namespace swarlife {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool has_driver() { return library_function("libcuda.so.1", "cuInit") != nullptr; }

/// CI's machines have neither a GPU nor a driver, unless it is the emulator.
class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_driver()) GTEST_SKIP() << "there is no GPU";
  }
};

void check_gpu_on(int width, int height, bool is_eager, int most_generations) {
  const std::string grid =
      one_of<std::string>({":P", ":T"}) + std::to_string(width) + "," + std::to_string(height);
  EngineSettings settings = any_settings(any_rule() + grid);
  settings.eager = is_eager;
  const Cell corner = corner_of(settings.rule.grid());
  const Twins twins("gpu", settings, any_soup(width, height).translated(corner.x, corner.y),
                    between(0, 1));
  twins.check();
  for (int round = 0; round < 2; ++round) {
    twins.advance(between(1, most_generations));
    twins.check();
    twins.set_cells({{corner.x + width - 1, corner.y}, {corner.x, corner.y + height - 1}},
                    round == 0);
  }
}

TEST_F(Gpu, MatchesNaiveWhereverTilesAndWordsEnd) {
  EXPECT_TRUE(rc::check([] {
    check_gpu_on(one_of<int>({1, 2, 7, 31, 32, 33, 64, 95, 928, 929, 960, 961, 1000}),
                 one_of<int>({1, 2, 3, 8, 9, 17, 30}), true, 12);
  }));
}

TEST_F(Gpu, MatchesNaiveWithTheTilesThatItChooses) {
  EXPECT_TRUE(rc::check([] {
    check_gpu_on(one_of<int>({5, 64, 100}), one_of<int>({1, 40, 130}), false, 40);
  }));
}

/// On a real GPU the boards are large enough for every shape of tile.
TEST_F(Gpu, MatchesDenseOnLargeBoards) {
  std::mt19937 random(1);
  const int longest = has_nvidia_device() ? 12000 : 700;
  for (const std::string rule : {"B3/S23", "B36/S23", "B0123478/S01234678", "B3/S2-i34q"}) {
    for (const std::string kind : {":T", ":P"}) {
      const int width = longest + static_cast<int>(random() % longest);
      const int height = longest / 10 + static_cast<int>(random() % longest);
      const auto run_on = [&](const char* engine) {
        Universe universe(
            Pattern::soup(width, height).translated(-width / 2, -height / 2),
            Rule::parse(rule + kind + std::to_string(width) + "," + std::to_string(height)), 0,
            {.engine = engine});
        universe.advance(has_nvidia_device() ? 101 : 33);
        return std::tuple(universe.population(), universe.bounding_box(), universe.hash());
      };
      EXPECT_EQ(run_on("gpu"), run_on("dense")) << rule << kind << width << "," << height;
    }
  }
}

TEST_F(Gpu, CountsAFewCellsAndNone) {
  const Pattern glider = read_text("glider").pattern.translated(-33, 62);
  Universe universe(glider, Rule::parse("B3/S23:P200,300"), 0, {.engine = "gpu"});
  universe.advance(4);
  EXPECT_EQ(universe.bounding_box(), glider.translated(1, 1).bounding_box());
  universe.load({});
  EXPECT_EQ(universe.population(), 0);
  EXPECT_EQ(universe.bounding_box(), std::nullopt);
}

TEST_F(Gpu, RefusesABoardThatDoesNotFitWithItsSize) {
  const auto error_for = [](const char* rule) {
    return error_of([&] { return Universe({}, Rule::parse(rule), 0, {.engine = "gpu"}); });
  };
  EXPECT_THAT(error_for("B3/S23:T4000000,4000000"), HasSubstr("needs 3.6 TiB on the GPU"));
  EXPECT_THAT(error_for("B3/S23:T100000000,1"), HasSubstr("2^26"));
  EXPECT_THAT(error_for("B3/S23:K64*,64"), HasSubstr("the dense engine runs this one"));
}

/// The engines that `auto` has used by its first poll of a run, if it believes that there is a GPU.
std::vector<std::string_view> first_engines(const BigInt& generations) {
  std::vector<EngineEntry> entries(engine_entries().begin(), engine_entries().end());
  std::ranges::find(entries, "gpu", &EngineEntry::name)->is_at_hand = nullptr;
  const auto engine =
      make_auto_engine({.rule = Rule::parse("B3/S23:T900,600"), .threads = 2}, entries);
  const Pattern soup = Pattern::soup(900, 600).translated(-450, -300);
  engine->load(soup, 0);
  engine->advance_to(generations, [](double) { return false; });
  const auto dense = make_engine("dense", engine->settings());
  dense->load(soup, 0);
  advance_by(*dense, engine->generation());
  EXPECT_EQ(engine->hash(), dense->hash());
  return engine->names_used();
}

TEST_F(Gpu, IsChosenForALongRunAndNotForAShortOne) {
  EXPECT_THAT(first_engines(100), ElementsAre("dense"));
  EXPECT_THAT(first_engines(100'000'000), ElementsAre("gpu"));
}

TEST(NoGpu, IsAClearErrorByNameAndNoLossToAuto) {
  if (has_driver()) GTEST_SKIP() << "there is a GPU";
  EXPECT_THAT(
      error_of([] { return Universe({}, Rule::parse("B3/S23:T64,64"), 0, {.engine = "gpu"}); }),
      HasSubstr("needs an NVIDIA GPU"));
  EXPECT_THAT(first_engines(100'000'000), ElementsAre("dense"));
}

}  // namespace
}  // namespace swarlife
