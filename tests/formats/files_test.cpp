#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "formats/helpers.hpp"
#include "os/atomic_file.hpp"
#include "swarlife/output.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] fs::path at(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] long count() const { return std::distance(fs::directory_iterator(folder_), {}); }

  [[nodiscard]] std::string content_of(const std::string& name) const {
    std::ifstream file(at(name));
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("swarlife-files-" + std::to_string(getpid()));
};

TEST_F(Files, TheSuffixNamesTheFormat) {
  const Document soup{Pattern::soup(700, 700, 0.5, 1)};
  for (const char* name : {"a.rle", "a.RLE.GZ", "a.mc.gz", "a.cells", "a.b.lif.gz"}) {
    write_file(at(name), soup);
    EXPECT_EQ(read_file(at(name)).pattern.hash(), soup.pattern.hash()) << name;
  }
  EXPECT_TRUE(content_of("a.RLE.GZ").starts_with("\x1f\x8b"));
  for (const char* name : {"a.txt", "a.gz", "rle", ""})
    EXPECT_THROW(format_for(name), Error) << name;
}

TEST_F(Files, OurOwnGzipIsNeverTakenForABomb) {
  replace_file(at("a.mc.gz"), [](const ByteSink& sink) {
    sink("[M2]\n");
    for (int i = 0; i < 130; ++i) sink(repeated("#G" + std::string(1020, ' ') + "7\n", 1024));
  });
  EXPECT_EQ(read_file(at("a.mc.gz")).generation, 7);
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAlone) {
  std::ofstream(at("a.rle")) << "old";
  const auto fail_halfway = [](const ByteSink& sink) {
    sink("new");
    throw Error("stop");
  };
  EXPECT_THROW(replace_file(at("a.rle"), fail_halfway), Error);
  check_writable(at("a.rle"));
  check_writable(at("b.rle"));
  EXPECT_EQ(content_of("a.rle"), "old");
  EXPECT_EQ(count(), 1);
}

TEST_F(Files, LinksAndPermissionsSurvive) {
  constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::create_symlink("target", at("link.rle"));
  write_file(at("link.rle"), {});
  fs::permissions(at("target"), private_file);
  write_file(at("link.rle"), {glider()});
  EXPECT_TRUE(fs::is_symlink(at("link.rle")));
  EXPECT_EQ(fs::status(at("target")).permissions(), private_file);
  EXPECT_EQ(read_file(at("target")).pattern, glider());
  EXPECT_EQ(count(), 2);
}

TEST_F(Files, ErrorsNameThePath) {
  fs::create_directory(at("d.rle"));
  std::ofstream(at("bad.rle")) << "x = 1, y = 1\n?";
  EXPECT_PRED2(mentions, error_of([&] { check_writable(at("no/a.rle")); }), "no/a.rle: No such");
  EXPECT_PRED2(mentions, error_of([&] { check_writable(at("d.rle")); }), "d.rle: Is a directory");
  EXPECT_PRED2(mentions, error_of([&] { read_file(at("d.rle")); }), "Is a directory");
  EXPECT_PRED2(mentions, error_of([&] { read_file(at("bad.rle")); }), "bad.rle: line 2: ");
  EXPECT_PRED2(mentions, error_of([&] { read_source(at("no.rle"), {}); }), "no.rle: no such file");
  EXPECT_PRED2(mentions, error_of([] { read_source("glidder", {}); }), "glider, lwss");
}

TEST_F(Files, ABandOfRowsTakesOnlyItsOwnMemory) {
  const Document board = soup_document(512, 4096, 0.5, 2, {Rule::parse("Life:T512,4096")});
  const auto band = [](const Rule& rule) { return RowRange{-rule.grid().height / 4 + 3, 50}; };
  const Pattern expected = board.pattern.cropped({-256, -1021, 512, 50});
  write_file(at("a.rle"), board);
  write_file(at("a.mc"), {board.pattern.cropped({-256, -1100, 512, 200}), board.rule});
  EXPECT_THROW(read_file(at("a.rle"), {.memory = 100'000}), MemoryError);
  EXPECT_EQ(read_source(at("a.rle"), {.memory = 100'000}, band).pattern, expected);
  EXPECT_EQ(read_source(at("a.mc"), {}, band).pattern, expected);
}

}  // namespace
}  // namespace swarlife
