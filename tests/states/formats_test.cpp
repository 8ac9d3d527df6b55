#include <rapidcheck/gtest.h>

#include "states/harness.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

std::vector<std::uint8_t> states_in(const Document& document) {
  return document.pattern.bitmap(document.pattern.occupied().bounding_box().value_or(Box{}));
}

RC_GTEST_PROP(StateFiles, KeepEveryState, ()) {
  const Rule rule =
      Rule::parse(one_of<std::string>({"/2/3", "2/13/256", "LifeHistory", "LifeSuper"}));
  const BigInt far = BigInt(between(-9, 9)) << one_of<unsigned>({0, 3, 70, 5000});
  const Pattern cells = any_states(rule.states(), between(1, 40), between(1, 20));
  const Document document{cells.translated(far, -far), rule, 7};
  const Document read =
      read_text(write_text(document, one_of<Format>({Format::rle, Format::macrocell})));
  RC_ASSERT(static_cast<bool>(read.rule == rule));
  RC_ASSERT(read.pattern.same_states(document.pattern));
  RC_ASSERT(static_cast<bool>(read.pattern == document.pattern.under(rule)));
}

RC_GTEST_PROP(StateFiles, ShareWhatRepeatsAndKeepWhatDiffers, ()) {
  constexpr int width = 1500;
  constexpr int height = 200;
  const Rule rule = Rule::parse(one_of<std::string>({"B3/S23", "/2/3", "/2/25", "/2/256"}));
  const int period = one_of<int>({8, 16, 48, 64});
  const auto tile = any_states(rule.states(), period, period).bitmap({0, 0, period, period});
  std::vector<std::uint8_t> cells(std::size_t{width} * height);
  for (std::size_t i = 0; i < cells.size(); ++i)
    cells[i] = tile[i / width % period * period + i % width % period];
  for (int flaws = between(1, 9); flaws > 0; --flaws)
    cells[between(0, width * height - 1)] =
        static_cast<std::uint8_t>(between(1, rule.states() - 1));
  const Pattern read = read_text(write_text({Pattern::from_bitmap(cells, width), rule})).pattern;
  RC_ASSERT(read.bitmap({0, 0, width, height}) == cells);
  RC_ASSERT(storage_bytes(read) < width * height / 16);
}

TEST(StateFiles, AreWrittenAsGollyWritesThem) {
  const Document document = read_text("x = 0, y = 0, rule = /2/256\nobX2pAyO2$2B!");
  EXPECT_EQ(states_in(document),
            (std::vector<std::uint8_t>{1, 0, 24, 25, 25, 255, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0}));
  EXPECT_EQ(write_text(document), "#CXRLE Pos=0,0\nx = 6, y = 3, rule = /2/256\nA.X2pAyO2$2B!\n");
  EXPECT_EQ(write_text(read_text("x = 1, y = 2, rule = /2/3\n$AB!"), Format::macrocell),
            "[M2] (swarlife)\n#R /2/3\n1 1 2 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 0 0 0 3\n");
}

TEST(StateFiles, NeedNoHeaderIfTheRuleIsGiven) {
  const ReadOptions options{.rule = Rule::parse("/2/30")};
  EXPECT_EQ(states_in(read_text("AB!", options)), (std::vector<std::uint8_t>{1, 2}));
  EXPECT_EQ(states_in(read_text("2C$.pA!", options)), (std::vector<std::uint8_t>{3, 3, 0, 25}));
  EXPECT_THAT(error_of([] { return read_text("AC!"); }), HasSubstr("no pattern"));
}

TEST(StateFiles, AMacrocellMayMixInTwoStateLeaves) {
  const Document document =
      read_text("[M2]\n#R /2/3\n$.*$\n1 2 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 4 0 0\n");
  EXPECT_EQ(document.pattern.cell_states(), (std::vector<CellState>{{0, -7, 2}, {-7, -6, 1}}));
}

TEST(StateFiles, MCellTakesAStateThatTheRuleLacksAsAlive) {
  const Document document =
      read_text("#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#L AB.aAaG\n");
  EXPECT_EQ(states_in(document), (std::vector<std::uint8_t>{1, 2, 0, 25, 1}));
}

TEST(StateFiles, AStateThatTheRuleLacksIsRefusedWithItsLine) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"x = 1, y = 2, rule = /2/3\nA$\nC!", "line 3: a cell has state 3"},
           {"x = 1, y = 1, rule = /2/256\nyP!", "above 255"},
           {"[M2]\n#R /2/3\n1 0 0 0 3\n", "line 3: a cell has state 3"},
           {"[M2]\n1 0 0 0 1\n#R /2/3\n1 0 0 0 2\n", "before the cells"}}) {
    EXPECT_THAT(error_of([&text = text] { return read_text(text); }), HasSubstr(cause));
  }
}

TEST(StateFiles, AnotherRuleKeepsTheLiveCellsOfHistoryAndWarnsOfWalls) {
  std::string warnings;
  const ReadOptions options{.rule = Rule(),
                            .warn = [&](const std::string& line) { warnings += line; }};
  EXPECT_EQ(states_in(read_text("x = 4, y = 1, rule = LifeHistory\nABCF!", options)),
            (std::vector<std::uint8_t>{1, 0, 1}));
  EXPECT_THAT(warnings, HasSubstr("walls"));
}

TEST(StateFiles, TwoStateFormatsDropMarksAndRefuseOtherStates) {
  std::string warnings;
  EXPECT_THAT(write_text(read_text("x = 3, y = 1, rule = LifeHistory\nABC!"), Format::plaintext,
                         [&](const std::string& line) { warnings += line; }),
              HasSubstr("O.O"));
  EXPECT_THAT(warnings, HasSubstr("marks"));
  EXPECT_THAT(error_of([] {
                return write_text(read_text("x = 2, y = 1, rule = /2/3\nAB!"), Format::life_106);
              }),
              HasSubstr("only two states"));
}

}  // namespace
}  // namespace swarlife
