#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tables/random_table.hpp"

namespace swarlife {
namespace {

/// Rules are told apart by their number of states.
std::string idle_rule(const std::string& name, int states) {
  return fmt::format("@RULE {}\n@TABLE\nn_states:{}\nneighborhood:Moore\nsymmetries:none\n", name,
                     states);
}

class RuleFiles : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "rules-XXXXXX";
    top_ = mkdtemp(name.data());
  }

  void TearDown() override {
    unsetenv("SWARLIFE_RULE_PATH");
    std::filesystem::remove_all(top_);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return top_ / name; }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((top_ / name).parent_path());
    std::ofstream(top_ / name) << text;
  }

  [[nodiscard]] Rule find(const std::string& name, const std::string& behind = "") const {
    return Rule::find(name + '\n' + behind, {path("first"), path("second")});
  }

 private:
  std::filesystem::path top_;
};

TEST_F(RuleFiles, NearerPlacesWin) {
  EXPECT_EQ(find("wireworld").text(), "WireWorld");
  EXPECT_EQ(find("WireWorld").states(), 4);
  setenv("SWARLIFE_RULE_PATH", (path("none") + ":" + path("third")).c_str(), 1);
  int states = 5;
  for (const std::string folder : {"third", "second", "first"}) {
    write(folder + "/WireWorld.rule", idle_rule("WireWorld", states));
    EXPECT_EQ(find("WireWorld").states(), states++);
  }
  const std::string behind =
      idle_rule("Other", 20) + idle_rule("WireWorld", 21) + idle_rule("Last", 22);
  EXPECT_EQ(find("WireWorld:T9,9", behind).states(), 21);
  EXPECT_EQ(RuleAccess::definition(find("WireWorld", behind))->facts().source,
            idle_rule("WireWorld", 21));
}

TEST_F(RuleFiles, ANameCannotLeaveTheFolders) {
  write("Outside.rule", idle_rule("Outside", 3));
  write("first/inner/Deep.rule", idle_rule("Deep", 3));
  for (const std::string& name : {std::string("../Outside"), path("Outside"),
                                  std::string("inner/Deep"), std::string("..\\Outside")}) {
    EXPECT_THROW(std::ignore = find(name), Error) << name;
  }
}

TEST_F(RuleFiles, AFaultNamesItsFile) {
  write("second/Broken.rule", idle_rule("Broken", 3) + "0,1\n");
  EXPECT_THAT(error_of([&] { std::ignore = find("Broken"); }),
              testing::HasSubstr(path("second/Broken.rule") + ", line 6: too few"));
  write("first/Empty.rule", "@RULE Empty\n@COLORS\n1 2 3 4\n");
  EXPECT_THAT(error_of([&] { std::ignore = find("Empty"); }),
              testing::HasSubstr("Empty.rule has no @TABLE or @TREE"));
}

TEST_F(RuleFiles, ColoursComeFromTheNearestFileOrTheFamily) {
  write("second/Snail-1.rule", idle_rule("Snail-1", 4));
  write("second/Snail-shared.rule",
        "@RULE Snail-shared\n@COLORS\n0 0 0  200 100 0 a gradient\n0 1 2 3\n9 9 9 9\n");
  EXPECT_EQ(find("Snail-1").colours(),
            (std::vector<Colour>{{1, 2, 3}, {0, 0, 0}, {100, 50, 0}, {200, 100, 0}}));
  write("first/Snail-1.rule", "@RULE Snail-1\n@COLORS\n2 7 8 9 # green\n");
  EXPECT_EQ(find("Snail-1").colours()[2], (Colour{7, 8, 9}));
}

}  // namespace
}  // namespace swarlife
