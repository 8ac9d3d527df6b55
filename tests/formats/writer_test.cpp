#include <rapidcheck.h>

#include <random>

#include "formats/apgcode.hpp"
#include "formats/helpers.hpp"
#include "swarlife/output.hpp"

namespace swarlife {
namespace {

constexpr std::array all_formats{Format::rle, Format::macrocell, Format::plaintext,
                                 Format::life_106};

std::string warnings_on_writing(const Document& document, Format format) {
  std::string warnings;
  write_text(document, format, [&](const std::string& message) { warnings += message + '\n'; });
  return warnings;
}

TEST(Writers, GiveTheUsualText) {
  const Document document{
      glider().translated(-1, 1), Rule::parse("HighLife"), 7, {"Name: G", "", "Hi"}};
  EXPECT_EQ(write_text(document),
            "#CXRLE Pos=-1,1 Gen=7\n#N G\n#C\n#C Hi\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n");
  EXPECT_EQ(write_text(document, Format::macrocell),
            "[M2] (swarlife)\n#R B36/S23\n#G 7\n#C Name: G\n#C\n#C Hi\n$$.......*$\n*$.*$**$\n4 0 "
            "0 1 2\n");
  EXPECT_EQ(write_text(document, Format::plaintext), "!Name: G\n!\n!Hi\n.O\n..O\nOOO\n");
  EXPECT_EQ(write_text(document, Format::life_106),
            "#Life 1.06\n#D Name: G\n#D\n#D Hi\n0 1\n1 2\n-1 3\n0 3\n1 3\n");
  EXPECT_EQ(write_text({}), "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n");
}

TEST(Writers, BreakRleLinesBetweenRuns) {
  const std::string runs = repeated("ob", 34) + "o";
  EXPECT_PRED2(mentions, write_text(read_text(runs + "12bo!")), "\n" + runs + "\n12bo!\n");
}

TEST(Writers, WarnOfWhatTheFormatDrops) {
  const Document rich{glider().translated(5, 0), Rule::parse("Life:T64"), 7};
  for (const char* lost : {"rule B3/S23:T64,64", "generation", "position"}) {
    EXPECT_PRED2(mentions, warnings_on_writing(rich, Format::plaintext), lost);
    EXPECT_EQ(mentions(warnings_on_writing(rich, Format::life_106), lost), lost[0] != 'p');
  }
  EXPECT_EQ(warnings_on_writing(rich, Format::rle) + warnings_on_writing(rich, Format::macrocell),
            "");
  for (const Format format : all_formats) EXPECT_EQ(warnings_on_writing({glider()}, format), "");
  EXPECT_PRED2(mentions, warnings_on_writing({glider().translated(1L << 31, 0)}, Format::rle),
               "Golly");
}

TEST(Writers, RefuseAbsurdFilesAndPointToMacrocell) {
  std::string huge = "[M2]\n*$\n";
  for (int level = 4; level <= 40; ++level) {
    huge += std::to_string(level) + repeated(" " + std::to_string(level - 3), 4) + "\n";
  }
  const Document far_apart{cells_at({{0, 0}, {1L << 60, 0}})};
  for (const Document& document : {read_text(huge), far_apart}) {
    for (const Format format : {Format::rle, Format::plaintext, Format::life_106}) {
      EXPECT_PRED2(mentions, error_of([&] { write_text(document, format); }), "(.mc)");
    }
    EXPECT_EQ(read_text(write_text(document, Format::macrocell)).pattern, document.pattern);
  }
  EXPECT_LT(write_text(read_text(huge), Format::macrocell).size(), 1000U);
  EXPECT_THROW(write_text({cells_at({{0, 0}, {20'000, 20'000}})}, Format::plaintext), Error);
}

TEST(Writers, KeepPositionsAndGenerationsOfAnySize) {
  for (const unsigned bits : {31, 62, 64, 100, 4094, 4095, 10'000}) {
    const BigInt far = BigInt(1) << bits;
    const Document document{glider().translated(-far, far - 1), Rule(), far + 1};
    for (const Format format : {Format::rle, Format::macrocell, Format::life_106}) {
      // Through macrocell first, so that the writer meets a deep tree.
      const Document again =
          read_text(write_text(read_text(write_text(document, Format::macrocell)), format));
      EXPECT_TRUE(again.pattern == document.pattern) << bits;
      EXPECT_TRUE(again.generation == (format == Format::life_106 ? 0 : document.generation));
    }
  }
}

TEST(Writers, CommentsStayComments) {
  const Texts tricky{
      "x = 1, y = 1, rule = B2/S", "XRLE Pos=5,5", "#R B2/S", "Life 1.05", "[M2]",
      "[/code] ``` <br> \"\\n\"",  "OOO",          "3o!",     " P 4 4",    "Name:  two blanks"};
  const Texts unruly{"one\r\n3o!\n#R B2/S\x1b\r***", std::string(50'000, 'o')};
  for (const Format format : all_formats) {
    EXPECT_EQ(read_text(write_text({glider(), Rule(), 0, tricky}, format)).comments, tricky);
    const std::string text = write_text({glider(), Rule(), 0, unruly}, format);
    EXPECT_EQ(text.find_first_of("\r\x1b"), std::string::npos);
    EXPECT_FALSE(mentions(text, std::string(9'990, 'o')));
    EXPECT_EQ(read_text(text).pattern, glider());
    EXPECT_EQ(read_text(text).rule, Rule());
  }
}

/// A few clumps of any density, some far apart, and sometimes none.
Pattern random_pattern(std::int64_t spread) {
  std::mt19937_64 random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random() % limit);
  };
  std::vector<Cell> cells;
  for (std::int64_t clumps = below(4); clumps > 0; --clumps) {
    const Cell corner{below(spread) - spread / 2, below(spread) - spread / 2};
    const Cell size{1 + below(140), 1 + below(20)};
    const std::int64_t density = below(9);
    for (std::int64_t i = 0; i < size.x * size.y; ++i) {
      if (below(8) <= density) cells.push_back({corner.x + i % size.x, corner.y + i / size.x});
    }
  }
  return cells_at(cells);
}

Pattern at_origin(const Pattern& pattern) {
  const Box box = pattern.bounding_box().value_or(Box{});
  return pattern.translated(-box.x, -box.y);
}

TEST(RoundTrip, FormatsThatKeepThePosition) {
  EXPECT_TRUE(rc::check([] {
    const Document document{
        random_pattern(*rc::gen::element(20L, 300L, 1L << 45)),
        Rule::parse(*rc::gen::element<std::string>("Life", "B02/S3H", "B2-a/S12", "MAPAAD//w")),
        *rc::gen::inRange(0, 1000)};
    for (const Format format : {Format::rle, Format::macrocell}) {
      const Document again = read_text(write_text(document, format));
      RC_ASSERT_FALSE(again.pattern != document.pattern || again.generation != document.generation);
      RC_ASSERT(again.rule.text() == document.rule.text());
    }
    RC_ASSERT_FALSE(read_text(write_text(document, Format::life_106)).pattern != document.pattern);
  }));
}

TEST(RoundTrip, MacrocellWithNoRoomToRememberSquares) {
  const Pattern far = cells_at({{-5'000'000'001, 77}, {3, 1L << 40}});
  for (const Pattern& pattern : {Pattern::soup(900, 700, 0.3).translated(-333, 5),
                                 Pattern::soup(901, 699, 0.01).translated(16, -15) | far}) {
    std::string text;
    write_document([&](std::string_view bytes) { text += bytes; }, {pattern}, Format::macrocell, {},
                   0);
    EXPECT_NE(text, write_text({pattern}, Format::macrocell));
    EXPECT_TRUE(read_text(text).pattern == pattern);
  }
}

TEST(RoundTrip, FormatsThatKeepTheShape) {
  EXPECT_TRUE(rc::check([] {
    const Pattern pattern = at_origin(random_pattern(100));
    RC_ASSERT_FALSE(read_text(write_text({pattern}, Format::plaintext)).pattern != pattern);
    const std::string runs = replaced(write_text({pattern}), "!", "");
    const std::string mcell =
        replaced(replaced(runs.substr(runs.find("S23") + 3), "b", "."), "o", "A");
    RC_ASSERT_FALSE(read_text("#MCell 4.20" + replaced(mcell, "\n", "\n#L ")).pattern != pattern);
  }));
}

TEST(RoundTrip, Apgcodes) {
  EXPECT_TRUE(rc::check([] {
    const Pattern pattern = random_pattern(100).cropped({-50, -50, 100, 40});
    const std::string body = canonical_apgcode_body({&pattern, 1});
    const Pattern again = decode_apgcode("xs" + pattern.population().get_str() + "_" + body);
    RC_ASSERT(canonical_apgcode_body({&again, 1}) == body);
  }));
}

}  // namespace
}  // namespace swarlife
