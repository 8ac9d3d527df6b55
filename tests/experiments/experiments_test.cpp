// The sliced kernel on every instruction set. The searches' slow references are in Python.

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "formats/common_names.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

using States = std::vector<std::uint8_t>;

struct Expected {
  States cells;
  std::vector<std::int64_t> populations;
};

Expected by_naive(const Boards& boards, const std::string& rule, int generations) {
  const std::string grid = std::string(boards.wrap ? ":T" : ":P") + std::to_string(boards.width) +
                           "," + std::to_string(boards.height);
  const Box box{-(boards.width / 2), -(boards.height / 2), boards.width, boards.height};
  Universe universe({}, Rule::parse(rule + grid), 0, {.engine = "naive", .follow_marks = true});
  Expected expected;
  const std::size_t size = boards.width * boards.height;
  for (std::size_t first = 0; first < boards.cells.size(); first += size) {
    universe.load(Pattern::from_bitmap(boards.cells.subspan(first, size), boards.width)
                      .translated(box.x, box.y));
    for (int generation = 0; generation <= generations; ++generation) {
      universe.advance(generation == 0 ? 0 : 1);
      expected.populations.push_back(universe.population().get_si());
    }
    const States cells = universe.pattern().bitmap(box);
    expected.cells.insert(expected.cells.end(), cells.begin(), cells.end());
  }
  return expected;
}

TEST(Boards, AgreeWithNaive) {
  struct Shape {
    int count;
    int height;
    int width;
  };
  const std::vector<Shape> shapes{{1, 1, 1},  {3, 2, 7},   {5, 9, 1},   {1, 263, 6},
                                  {2, 97, 5}, {37, 13, 9}, {530, 3, 4}, {1, 23, 70}};
  std::mt19937 random(1);
  for (const std::string text : {"B3/S23", "B36/S23", "B013/S0124", "B2/S34H", "B2-a3i/S12",
                                 "23/3/3", "345/2/4", "345/24/25", "WireWorld", "LifeHistory"}) {
    const Rule rule = Rule::parse(text);
    for (const auto& [count, height, width] : shapes) {
      States cells(static_cast<std::size_t>(count) * height * width);
      for (std::uint8_t& cell : cells) cell = random() % (random() % 4 == 0 ? rule.states() : 2);
      const Boards boards{cells, width, height, random() % 2 == 0};
      const int generations = static_cast<int>(random() % 6);
      const Expected expected = by_naive(boards, text, generations);
      for (const std::string_view set : instruction_sets()) {
        SCOPED_TRACE(testing::Message() << text << " " << height << "x" << width << " " << set);
        const PreparedRule prepared(rule, {.instruction_set = std::string(set)});
        std::vector<std::int64_t> series(expected.populations.size());
        board_populations(boards, generations, prepared, series);
        ASSERT_EQ(series, expected.populations);
        States in_place = cells;
        step_boards({in_place, width, height, boards.wrap}, generations, prepared, in_place);
        ASSERT_EQ(in_place, expected.cells);
      }
    }
  }
}

std::vector<std::string> all_of(Finds finds, const Document& start) {
  std::vector<std::string> lines;
  while (const std::optional<Find> find = finds.next()) lines.push_back(to_json(*find, start));
  return lines;
}

TEST(Catalysts, DependOnNeitherInstructionSetNorThreads) {
  const CatalyseOptions asked{.active = read_text("herschel"),
                              .catalysts = {read_text("block").pattern, read_text("eater").pattern},
                              .count = 2,
                              .generations = 30,
                              .rest = 5};
  const auto expected = all_of(catalyse(asked, {.universe = {.threads = 1}}), asked.active);
  EXPECT_GT(expected.size(), 10);
  for (const std::string_view set : instruction_sets()) {
    const UniverseOptions machine{.threads = 3, .instruction_set = std::string(set)};
    EXPECT_EQ(all_of(catalyse(asked, {.universe = machine}), asked.active), expected) << set;
  }
}

TEST(Names, EachOpensAsItsObject) {
  for (const CommonName& known : common_names()) {
    const Identity identity = identify(read_text(known.name), {.with_cells = false});
    if (known.seed.empty()) {
      EXPECT_EQ(identity.apgcode, known.apgcode) << known.name;
    } else {
      EXPECT_EQ(identity.kind, Identity::Kind::puffer) << known.name;
      EXPECT_EQ(identity.motion.period, known.name.starts_with("block") ? 288 : 384);
    }
  }
  EXPECT_EQ(identify(read_text("MWSS")).apgcode, "xq4_27dee6");
  EXPECT_EQ(identify(read_text("hwss")).apgcode, "xq4_27deee6");
  EXPECT_EQ(identify(read_text("Herschel")).generation, 128);
  EXPECT_EQ(identify(read_text("b-heptomino")).generation, 148);
  EXPECT_EQ(identify(read_text("pi heptomino")).generation, 173);
}

}  // namespace
}  // namespace swarlife
