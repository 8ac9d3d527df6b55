#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "engine/stepper/stepper.hpp"
#include "rule/tables/diagram_order.hpp"
#include "support/numbers.hpp"
#include "tables/random_table.hpp"

namespace swarlife {
namespace {

/// From diagrams that fit shuffles to those with a table of classes in two halves.
EngineSettings any_table_settings(const std::string& grid) {
  const int states = one_of<int>({2, 3, 4, 9, 16, 17, 40, 200});
  const RandomTable table(states, between(1, states < 20 ? 7 : 4));
  RC_LOG() << table.text();
  EngineSettings settings = any_settings("B3/S23");
  settings.rule = rule_in(table.text(), grid);
  return settings;
}

void check_table_engine(std::string_view engine, const EngineSettings& settings, int longest) {
  check_against_naive(engine, settings,
                      any_states(settings.rule.states(), between(1, 40), between(1, 20)), longest);
}

TEST(TableEngines, PatchMatchesNaive) {
  EXPECT_TRUE(rc::check([] {
    check_table_engine("patch", any_table_settings(any_grid({1, 2, 5, 16, 17, 33})), 6);
  }));
}

TEST(TableEngines, PatchMatchesNaiveOnASpot) {
  EXPECT_TRUE(rc::check([] {
    const EngineSettings settings = any_table_settings(any_grid({9, 17, 33}));
    check_against_naive("patch", settings, any_states(settings.rule.states(), 2, 2), 6);
  }));
}

TEST(TableEngines, HashMatchesNaive) {
  EXPECT_TRUE(rc::check([] {
    EngineSettings settings = any_table_settings("");
    if (between(0, 4) != 0) settings.threads = 1;  // They are slow to meet over so little.
    check_table_engine("hash", settings, 9);
  }));
}

TEST(TableEngines, AutoMatchesNaive) {
  EXPECT_TRUE(rc::check([] {
    check_table_engine("auto", any_table_settings(any_grid({7, 20})), 6);
  }));
}

TEST(TableEngines, RunTheOtherFamiliesToo) {
  EXPECT_TRUE(rc::check([] {
    const std::string rule =
        one_of<std::string>({"345/2/4", "2/13/21", "LifeHistory", "LifeSuper"});
    const bool is_bounded = between(0, 1) == 0;
    const EngineSettings settings =
        any_settings(rule + (is_bounded ? any_finite_grid({9, 20}) : ""));
    const Pattern start = any_states(settings.rule.states(), 12, 12);
    const std::unique_ptr<Engine> engine = make_engine(is_bounded ? "patch" : "hash", settings);
    const std::unique_ptr<Engine> naive = make_engine("naive", settings);
    const int generations = between(1, 9);
    for (Engine* each : {engine.get(), naive.get()}) {
      each->load(cropped_to_grid(start, settings.rule.grid()), 0);
      advance_by(*each, generations);
    }
    RC_ASSERT(engine->pattern().same_states(naive->pattern()));
  }));
}

/// Each cell becomes the sum of itself and four neighbours, or else some scramble of them.
std::string summing_table(int states, bool is_scrambled) {
  std::string text =
      fmt::format("@TABLE\nn_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n", states);
  const auto count = static_cast<int>(std::pow(states, 5));
  for (int index = 1; index < count; ++index) {
    int sum = 0;
    for (int rest = index, i = 0; i < 5; ++i, rest /= states) {
      text += fmt::format("{},", rest % states);
      sum += rest % states;
    }
    text += fmt::format("{}\n", (is_scrambled ? mix_bits(index) : sum) % states);
  }
  return text;
}

/// Each cell becomes the sum of itself and twice the cell above.
std::string adding_table(int states) {
  std::string text =
      fmt::format("@TABLE\nn_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n", states);
  std::vector<int> all(states);
  std::iota(all.begin(), all.end(), 0);
  text += fmt::format("var a={{{}}}\nvar b={{a}}\nvar c={{a}}\n", fmt::join(all, ","));
  for (const int own : all) {
    for (const int above : all)
      text += fmt::format("{},{},a,b,c,{}\n", own, above, (own + 2 * above) % states);
  }
  return text;
}

const Diagram& diagram_in(const Rule& rule) {
  return static_cast<const TableRule&>(*RuleAccess::definition(rule)).diagram();
}

TEST(TableEngines, ABetterOrderKeepsTheRule) {
  EXPECT_TRUE(rc::check([] {
    const Rule rule = any_table_settings("").rule;
    const Diagram better = in_better_order(diagram_in(rule));
    RC_ASSERT(entries_in(better) <= entries_in(diagram_in(rule)));
    const auto cells = any_states(rule.states(), 3, 300).bitmap({-1, -150, 3, 300});
    for (std::size_t centre = 4; centre + 4 < cells.size(); centre += 3) {
      RC_ASSERT(better.next({&cells[centre], 3}) == diagram_in(rule).next({&cells[centre], 3}));
    }
  }));
}

TEST(TableEngines, ABetterOrderReadsFirstTheCellThatChooses) {
  // The last cell says which of two others is copied. In the file's order both must be remembered.
  const Rule rule = rule_in(
      "@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n"
      "var a={0,1,2,3,4,5,6,7,8}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\n"
      "a,b,c,d,0,b\na,b,c,d,e,c\n");
  EXPECT_EQ(entries_in(diagram_in(rule)), 9 + 81 + 162);
  EXPECT_LE(entries_in(in_better_order(diagram_in(rule))), 9 + 18 + 90 + 9);
}

// The first has levels of up to 25 entries, the second of 225, and the third is too wide for that.
TEST(TableEngines, EveryKindOfDiagramGivesTheSameCellsAtEveryStage) {
  for (const auto& [states, is_scrambled] : {std::pair{5, false}, {15, false}, {5, true}}) {
    const Rule rule = rule_in(states > 5 ? adding_table(states) : summing_table(5, is_scrambled));
    EXPECT_EQ(vectorised(diagram_in(rule))->is_narrow(), !is_scrambled);
    EXPECT_EQ(vectorised(diagram_in(rule), true)->is_narrow(), !is_scrambled);
    const auto after = [&](std::string_view name, std::string_view set, Evaluation evaluation) {
      const auto engine = make_engine(
          name, {.rule = rule, .instruction_set = std::string(set), .evaluation = evaluation});
      engine->load(soup_of({0, 1, 2, 3, 4}, 70, 9, 1), 0);
      advance_by(*engine, 37);
      return engine->pattern();
    };
    const Pattern expected = after("naive", "", Evaluation::fastest);
    for (const std::string_view set : instruction_sets()) {
      for (const Evaluation evaluation : {Evaluation::fastest, Evaluation::tuned_at_once}) {
        EXPECT_TRUE(after("patch", set, evaluation).same_states(expected)) << set;
        EXPECT_TRUE(after("hash", set, evaluation).same_states(expected)) << set;
      }
    }
  }
}

TEST(TableEngines, ARuleThatFillsSpaceNeedsAFiniteGrid) {
  const std::string table =
      "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000002\n";
  EXPECT_THAT(error_of([&] { rule_in(table, ":T0,9"); }),
              testing::HasSubstr("changes empty space"));
  Universe universe(Pattern(), rule_in(table, ":P200,150"));
  universe.advance(3);
  EXPECT_EQ(universe.population(), 200 * 150);
}

TEST(TableEngines, StopAtTheMemoryBudgetWithTheirCellsIntact) {
  const Rule rule = rule_in(summing_table(3, true));
  for (const std::string_view name : {"patch", "hash"}) {
    const auto engine = make_engine(name, {.rule = rule, .memory = 60'000});
    const auto roomy = make_engine("patch", {.rule = rule});
    for (Engine* each : {engine.get(), roomy.get()}) each->load(soup_of({0, 1, 2}, 9, 9, 1), 0);
    EXPECT_THROW(advance_by(*engine, 5000), MemoryError) << name;
    EXPECT_LE(engine->memory_in_use(), 60'000U) << name;
    advance_by(*roomy, engine->generation());
    EXPECT_EQ(engine->pattern(), roomy->pattern()) << name;
  }
}

TEST(TableEngines, PatchFreesTheTilesThatAShipHasLeft) {
  const auto engine = make_engine("patch", {.rule = Rule::parse("/2/3"), .memory = 100'000});
  const std::vector<std::uint8_t> ship{2, 1, 2, 1};
  engine->load(Pattern::from_bitmap(ship, 2), 0);
  advance_by(*engine, 20000);
  EXPECT_EQ(engine->pattern(), Pattern::from_bitmap(ship, 2).translated(20000, 0));
}

}  // namespace
}  // namespace swarlife
