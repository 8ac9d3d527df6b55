// A program written against the headers of release 0.1, each name once. Never change it to make it
// compile.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <swarlife/bigint.hpp>
#include <swarlife/error.hpp>
#include <swarlife/io.hpp>
#include <swarlife/pattern.hpp>
#include <swarlife/rule.hpp>
#include <swarlife/swarlife.hpp>
#include <swarlife/universe.hpp>
#include <type_traits>

namespace {

using namespace swarlife;

static_assert(std::is_base_of_v<std::runtime_error, Error>);
static_assert(std::is_base_of_v<Error, MemoryError>);
static_assert(std::is_nothrow_move_constructible_v<Universe>);

TEST(FirstRelease, Patterns) {
  const std::vector<Cell> cells{{1, 0}, {.x = 2, .y = 1}, {0, 2}, {1, 2}, {2, 2}};
  const Pattern glider = Pattern::from_cells(cells);
  EXPECT_TRUE(Pattern().empty());
  EXPECT_EQ(glider.population(), 5);
  EXPECT_EQ(glider.cells(), cells);
  EXPECT_TRUE(glider.alive(2, 1));
  const auto [x, y, width, height] = *glider.translated(BigInt(1) << 80, -1).bounding_box();
  EXPECT_EQ((Box{x, y, width, height}),
            (Box{.x = BigInt(1) << 80, .y = -1, .width = 3, .height = 3}));
  EXPECT_EQ(glider.cropped({0, 2, 9, 9}), Pattern::from_cells(std::span(cells).subspan(2)));
  EXPECT_EQ(Pattern::soup(200, 100, 0.5, 1).hash(), 2180716441865339190U);
  EXPECT_EQ(Pattern::soup(9, 9), Pattern::soup(9, 9, 0.5, 0));
}

TEST(FirstRelease, Rules) {
  const Rule rule = Rule::parse("23/36:K8*+1,6");
  EXPECT_EQ(rule.text(), "B36/S23:K8*+1,6");
  EXPECT_EQ(rule.grid(), (Grid{Grid::Kind::klein_bottle, 8, 6, 1, 0, false}));
  EXPECT_TRUE(rule.next(0b111'000'111));
  EXPECT_EQ(Rule(), Rule::parse("Life"));
  EXPECT_EQ(Rule().grid().kind, Grid::Kind::unbounded);
  EXPECT_EQ(Rule::parse("B3/S23:P4,4").grid().kind, Grid::Kind::plane);
  EXPECT_EQ(Rule::parse("B3/S23:T4,4").grid().kind, Grid::Kind::torus);
  EXPECT_EQ(Rule::parse("B3/S23:C4,4").grid().kind, Grid::Kind::cross_surface);
  EXPECT_EQ(Rule::parse("B3/S23:S4").grid().kind, Grid::Kind::sphere);
  EXPECT_THROW(Rule::parse("B9"), Error);
}

TEST(FirstRelease, Files) {
  int warnings = 0;
  const WarningHandler count = [&](const std::string&) { ++warnings; };
  const ReadOptions options{Rule::parse("HighLife"), 1 << 26, count};
  const Document document{read_text("glider", options).pattern, *options.rule, 7, {"note"}};
  EXPECT_EQ(write_text(document),
            "#CXRLE Pos=0,0 Gen=7\n#C note\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n");
  for (const Format format :
       {Format::rle, Format::macrocell, Format::plaintext, Format::life_106}) {
    EXPECT_EQ(read_text(write_text(document, format, count)).pattern, document.pattern);
  }
  EXPECT_GT(warnings, 0);
  const auto path = std::filesystem::path(testing::TempDir()) / "swarlife-first-release.mc.gz";
  write_file(path, document, count);
  const auto [pattern, rule, generation, comments] = read_file(path, {.memory = 0, .warn = count});
  std::filesystem::remove(path);
  EXPECT_EQ(pattern, document.pattern);
  EXPECT_EQ(rule, document.rule);
  EXPECT_EQ(generation, 7);
  EXPECT_EQ(comments, document.comments);
}

TEST(FirstRelease, Universes) {
  const UniverseOptions options{"quick", 1, 1 << 26, std::string(instruction_sets().back())};
  Universe universe(read_text("acorn").pattern, {}, 4, options);
  const ProgressHook hook = [](const Progress& now) {
    return now.generation >= 4 && now.fraction <= 1 && now.engine == "quick" && now.memory > 0;
  };
  EXPECT_TRUE(universe.advance(5206, hook));
  EXPECT_EQ(universe.generation(), 5210);
  EXPECT_EQ(universe.population(), 633);
  EXPECT_EQ(universe.rule(), Rule());
  EXPECT_EQ(universe.bounding_box(), universe.pattern().bounding_box());
  EXPECT_EQ(universe.hash(), universe.pattern().hash());
  EXPECT_EQ(universe.engines_used(), std::vector{universe.engine()});
  const std::vector<Region> regions = universe.regions({-99, -99, 200, 200});
  EXPECT_TRUE(std::ranges::any_of(regions, [](const Region& region) {
    return region.state == Region::State::stable && region.box.width > 0;
  }));
  universe.set_cells(universe.pattern().cells(), false);
  EXPECT_FALSE(universe.bounding_box());
  EXPECT_EQ(Universe(Pattern()).generation(), 0);
  EXPECT_EQ(Universe({}, {}).generation(), 0);
  EXPECT_EQ(Universe({}, {}, 3).generation(), 3);
  const std::vector<std::string_view> names = engine_names();
  for (const std::string_view name : {"auto", "dense", "quick", "hash", "naive", "pdp7", "abrash",
                                      "stafford", "proto-quicklife-1", "proto-quicklife-2"}) {
    EXPECT_EQ(std::ranges::count(names, name), 1) << name;
  }
}

}  // namespace
