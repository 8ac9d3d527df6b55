#include <gmock/gmock.h>

#include "error_of.hpp"
#include "swarlife/search.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;
using testing::Not;

Census census_of_range(const std::string& seed, std::uint64_t first, std::uint64_t count) {
  return {.ranges = {{seed, first, count}}, .objects = {{"xs4_33", {count, {{seed, first}}}}}};
}

std::string merge_error(Census a, const Census& b) {
  const Census before = a;
  const std::string error = error_of([&] { a.merge(b); });
  EXPECT_TRUE(error == "no error" || a == before);
  return error;
}

TEST(Merging, RefusesSharedSoupsAndOtherSearches) {
  const Census census = census_of_range("a", 10, 10);
  EXPECT_THAT(merge_error(census, census_of_range("a", 19, 5)), HasSubstr("a19"));
  EXPECT_THAT(merge_error(census, census_of_range("a1", 5, 1)), HasSubstr("a15"));
  EXPECT_THAT(merge_error(census_of_range("a1", 5, 1), census), HasSubstr("a15"));
  EXPECT_THAT(merge_error(census, census_of_range("@a", 0, 11)), HasSubstr("a10"));
  EXPECT_THAT(merge_error(census, {.rule = Rule::parse("B36/S23")}), HasSubstr("rules differ"));
  EXPECT_THAT(merge_error(census, {.symmetry = "D8_1"}), HasSubstr("symmetries differ"));
  for (const char* seed : {"a0", "a2", "b", "ab"}) {
    EXPECT_EQ(merge_error(census, census_of_range(seed, 0, 100)), "no error") << seed;
  }
}

TEST(Merging, JoinsRangesThatTouch) {
  Census census = census_of_range("a", 20, 5);
  census.merge(census_of_range("b", 0, 1));
  census.merge(census_of_range("a", 0, 10));
  EXPECT_EQ(census.ranges.size(), 3);
  census.merge(census_of_range("a", 10, 10));
  EXPECT_EQ(census.ranges, (std::vector<Census::Range>{{"a", 0, 25}, {"b", 0, 1}}));
  EXPECT_EQ(read_census_text(write_census_text(census)), census);
  EXPECT_THAT(error_of([&] { write_census_text(census, CensusFormat::apgsearch_log); }),
              HasSubstr("one seed"));
}

TEST(CensusFiles, KeepASeedAsText) {
  const std::string seed = "=\"<script>&\\ é,";
  const Census census = census_of_range(seed, 7, 1);
  EXPECT_EQ(read_census_text(write_census_text(census)), census);
  EXPECT_THAT(write_census_text(census, CensusFormat::csv),
              HasSubstr("\nxs4_33,block,1,\"'=\"\"<script>&\\ é,7\",,"));
  const std::string page = write_census_text(census, CensusFormat::html);
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, HasSubstr("=&#34;&#60;script&#62;&#38;\\ é,7"));
  EXPECT_THAT(page, HasSubstr("data:image/bmp;base64,Qk"));
}

TEST(CensusFiles, LogIsApgsearchs) {
  Census census = census_of_range("test", 0, 3);
  census.objects["xp2_7"] = {3, {{"test", 1}, {"test", 2}}};
  const std::string log = write_census_text(census, CensusFormat::apgsearch_log);
  EXPECT_EQ(log.substr(log.find('\n') + 1),
            "@MD5 098f6bcd4621d373cade4e832627b4f6\n@ROOT test\n@RULE b3s23\n@SYMMETRY C1\n"
            "@NUM_SOUPS 3\n@NUM_OBJECTS 6\n\n@CENSUS TABLE\nxs4_33 3\nxp2_7 3\n\n"
            "@SAMPLE_SOUPIDS\nxs4_33 0\nxp2_7 1 2\n");
}

TEST(CensusFiles, LogSpellsTheRuleAsCatagolueDoes) {
  const std::string life_as_map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
  const std::map<std::string, std::string> names{{life_as_map, "b3s23"},
                                                 {"R1,C0,M0,S2..3,B3..3,NM", "b3s23"},
                                                 {"B2/S34H", "b2s34h"},
                                                 {"23/3/3", "g3b3s23"},
                                                 {"R5,C0,M1,S34..58,B34..45,NM", "r5b34t45s34t58"},
                                                 {"B4/SV", "b4e5c6cn7c8s"},
                                                 {"B3/S23:T20,20", "B3/S23:T20,20"}};
  for (const auto& [text, name] : names) {
    EXPECT_THAT(write_census_text({.rule = Rule::parse(text)}, CensusFormat::apgsearch_log),
                HasSubstr("@RULE " + name + "\n"));
  }
}

TEST(CensusFiles, PageHasEachObjectsRleAndEachSoupsLine) {
  const std::string page = write_census_text(census_of_range("a", 7, 1), CensusFormat::html);
  EXPECT_THAT(page, HasSubstr("rule = B3/S23\n2o$2o!"));
  EXPECT_THAT(page, HasSubstr("<code>a7 C1 B3/S23</code>"));
}

TEST(CensusFiles, Version1OpensWhole) {
  EXPECT_EQ(read_census_file(TEST_FOLDER "/version-1.json"),
            search({.seed = "kept",
                    .soups = 20,
                    .first = 5,
                    .symmetry = "D2_+1",
                    .rule = Rule::parse("B36/S23")}));
}

TEST(CensusFiles, DamageIsNamed) {
  const std::string whole = write_census_text(census_of_range("a", 0, 2));
  const auto error_after = [&](const std::string& from, const std::string& to) {
    std::string text = whole;
    text.replace(text.find(from), from.size(), to);
    return error_of([&] { read_census_text(text); });
  };
  EXPECT_THAT(error_after("}\n", ""), HasSubstr("cut short"));
  EXPECT_THAT(error_after("\"version\":1", "\"version\":2"), HasSubstr("newer"));
  EXPECT_THAT(error_after("\"xs4_33\":\"2\"", "\"xs4_33\":\"3\""), HasSubstr("add up"));
  EXPECT_THAT(error_after("\"xs4_33\":\"2\"", "\"xs4_33\":\"-2\""), HasSubstr("whole number"));
  EXPECT_THAT(error_after("\"xs4_33\"", "\"=1+1\""), HasSubstr("not an object's code"));
  EXPECT_THAT(error_after("\"a0\"", "\"a2\""), HasSubstr("not among"));
  EXPECT_THAT(error_after("\"ranges\"", "\"other\""), HasSubstr("missing"));
}

}  // namespace
}  // namespace swarlife
