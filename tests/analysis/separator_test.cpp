#include "analysis/separator.hpp"

#include <map>
#include <set>

#include "formats/common_names.hpp"
#include "viewer/patterns.hpp"

namespace swarlife {
namespace {

/// "2 xs4_33, 1 xp2_7", in the order of the codes.
std::string objects_in(const std::string& text, const std::string& rule = "") {
  const Document document = document_of(text, rule);
  const Ash ash = Separator(document.rule).separate(rows_of(document.pattern), 0, 30, 64);
  std::map<std::string, int> counts;
  for (const PlacedShape& object : ash.objects) ++counts[object.shape->apgcode];
  if (!ash.restless.empty()) counts["restless"] = static_cast<int>(ash.restless.size());
  std::string list;
  for (const auto& [code, count] : counts) {
    list += (list.empty() ? "" : ", ") + std::to_string(count) + " " + code;
  }
  return list;
}

Pattern wide_soup() {
  return any_soup(between(1, 200), between(1, 6)).translated(between(-99, 99), between(-3, 3));
}

TEST(CellRows, ActsAsASetOfCells) {
  EXPECT_TRUE(rc::check([] {
    const Pattern a = wide_soup() | wide_soup();
    const Pattern b = wide_soup();
    RC_ASSERT(rows_of(a).cell_states() == a.cell_states());
    RC_ASSERT((rows_of(a) | rows_of(b)) == rows_of(a | b));
    RC_ASSERT((rows_of(a) & rows_of(b)) == rows_of(a & b));
    RC_ASSERT((rows_of(a) - rows_of(b)) == rows_of(a - b));
    RC_ASSERT((rows_of(a) ^ rows_of(b)) == rows_of(a ^ b));
    RC_ASSERT(to_box(rows_of(a).box()) == a.bounding_box().value_or(Box{}));
    const CellBox box{between(-99, 99), between(-3, 3), between(0, 150), between(0, 5)};
    RC_ASSERT(rows_of(a).cropped(box) == rows_of(a.cropped(to_box(box))));
    std::vector<CellRows::Word> words;
    for (const CellRows& rows : {rows_of(a), rows_of(b)}) {
      words.insert(words.end(), rows.words().begin(), rows.words().end());
    }
    RC_ASSERT(CellRows::from_words(words) == rows_of(a | b));
  }));
}

TEST(RowStepper, AgreesWithTheEngines) {
  EXPECT_TRUE(rc::check([] {
    const Document document{wide_soup() | wide_soup().translated(0, between(0, 40)),
                            Rule::parse(any_rule()), between(0, 1)};
    if (is_bounded(document.rule.grid())) return;
    Universe universe(document.pattern, document.rule, document.generation, {"quick", 1});
    const int generations = between(1, 30);
    universe.advance(generations);
    const RowStepper stepper(document.rule);
    const CellRows start = rows_of(document.pattern);
    const int parity = document.generation == 1 ? 1 : 0;
    RC_ASSERT(stepper.after(start, parity, generations) == rows_of(universe.pattern()));
  }));
}

TEST(RowStepper, AgreesWithTheEnginesOnMoreStatesAndRanges) {
  EXPECT_TRUE(rc::check([] {
    const Rule rule = Rule::parse(
        one_of<std::string>({"/2/3", "345/2/4", "23/3/40", "WireWorld", "R2,C4,M1,S5..9,B4..6,NM",
                             "R5,C0,M1,S34..58,B34..45,NM"}));
    const Pattern start = wide_soup().painted(wide_soup(), between(1, rule.states() - 1)) |
                          wide_soup().translated(0, between(0, 70));
    Universe universe(start, rule, 0, {"naive", 1});
    const int generations = between(1, 5);
    universe.advance(generations);
    RC_ASSERT(RowStepper(rule).after(rows_of(start), 0, generations).pattern() ==
              universe.pattern());
  }));
}

TEST(Separator, SplitsPseudoObjects) {
  EXPECT_EQ(objects_in("2ob2o$2ob2o!"), "2 xs4_33");
  EXPECT_EQ(objects_in("2b3o2$o5bo$o5bo$o5bo2$2b3o!"), "4 xp2_7");
  EXPECT_EQ(objects_in("2ob2o$2ob2o2$2ob2o$2ob2o!"), "4 xs4_33");
  // Gabriel Nivasch's still life that falls into three, but not into two.
  EXPECT_EQ(objects_in("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!"),
            "1 xs4_33, 2 xs6_bd, 2 xs8_32qk");
}

TEST(Separator, KeepsWholeWhatNeedsItsParts) {
  for (const std::string code : {"xs6_39c", "xs10_32qr", "xs12_raar", "xq4_27dee6z4eb776"}) {
    EXPECT_EQ(objects_in(code), "1 " + code);
  }
}

TEST(Separator, GivesEveryNamedObjectItsOwnCode) {
  std::set<std::string_view> names;
  for (const CommonName& object : common_names()) {
    const std::string_view code = object.apgcode;
    const std::string_view name = object.name;
    EXPECT_TRUE(names.insert(name).second);
    EXPECT_EQ(common_name(code), name);
    if (code.starts_with('x')) EXPECT_EQ(objects_in(std::string(code)), "1 " + std::string(code));
  }
  EXPECT_GE(names.size(), 50);
  EXPECT_EQ(common_name("xs1_1"), "");
}

TEST(Separator, ReportsWhatDoesNotRepeat) {
  EXPECT_EQ(objects_in("r-pentomino"), "1 restless");
  EXPECT_EQ(objects_in("2o20bo$2o!"), "1 restless, 1 xs4_33");
  EXPECT_EQ(objects_in("2o!", "B1/S1"), "1 restless");
}

TEST(Separator, ForgetsNothingThatChangesAnAnswer) {
  const CellRows cells = rows_of(placed("pentadecathlon", 5, 7));
  for (const std::size_t cache_bytes : {0, 1 << 20}) {
    Separator separator({}, cache_bytes);
    for (const int patience : {14, 15, 14, 99}) {
      EXPECT_EQ(separator.separate(cells, 0, 15, patience).objects.size(), patience < 15 ? 0 : 1);
    }
  }
}

TEST(Separator, MindsTheRule) {
  EXPECT_EQ(objects_in("o2bo$b2o!", "B2/S"), "1 xq1_69");
  EXPECT_EQ(objects_in("o!", "B012345678/S"), "1 xp2_1");
}

TEST(Separator, GivesOversizedObjectsNoBody) {
  EXPECT_EQ(objects_in("x = 4000, y = 1\n4000o!", "B/S012345678"), "1 ov_s4000");
}

}  // namespace
}  // namespace swarlife
