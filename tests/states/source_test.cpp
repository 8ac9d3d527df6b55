// States that are read on demand must be those that the trees hold, for every user of them.

#include <rapidcheck/gtest.h>

#include "formats/recording.hpp"
#include "formats/spool.hpp"
#include "pattern/layers.hpp"
#include "states/harness.hpp"
#include "swarlife/output.hpp"
#include "swarlife/raster.hpp"

namespace swarlife {
namespace {

/// Its layers lie on different grids.
Document any_document_with_states() {
  const Rule rule =
      Rule::parse(one_of<std::string>({"/2/3", "2/13/256", "LifeHistory", "LifeSuper"}));
  const Pattern cells = any_states(rule.states(), between(1, 70), between(1, 50)).under(rule);
  const Pattern spot = any_soup(5, 5).translated(between(-90, 90), between(-90, 90));
  const BigInt far = BigInt(between(-9, 9)) << one_of<unsigned>({0, 3, 70});
  return {cells.painted(spot, rule.states() - 1).translated(far, -far), rule};
}

RC_GTEST_PROP(StateSources, AnswerAsTheirTreesDo, ()) {
  const Pattern trees = any_document_with_states().pattern;
  const Pattern source = spooled(trees);
  RC_ASSERT(PatternAccess::source(source) != nullptr || trees.occupied().empty());
  RC_ASSERT(source.same_states(trees));
  RC_ASSERT(copy_of_states(states_of(source)).same_states(trees));
  RC_ASSERT(source.hash() == trees.hash());
  RC_ASSERT(static_cast<bool>(source.occupied() == trees.occupied()));
  RC_ASSERT(static_cast<bool>(source.state_counts() == trees.state_counts()));
  RC_ASSERT(source.highest_state() == trees.highest_state());
  const int state = between(1, 3);
  RC_ASSERT(static_cast<bool>(source.in_state(state) == trees.in_state(state)));

  const Box box = trees.occupied().bounding_box().value_or(Box{});
  const int shift = one_of<int>({0, 1, 3});
  const Viewport viewport{(box.x + between(-20, 40)) >> shift, (box.y + between(-20, 40)) >> shift,
                          shift, between(1, 60), between(1, 60)};
  RC_ASSERT(Rasteriser(source).draw_states(viewport).pixels ==
            Rasteriser(trees).draw_states(viewport).pixels);
}

RC_GTEST_PROP(StateSources, AreWrittenAsTheirTreesAre, ()) {
  const Document trees = any_document_with_states();
  const Document source{spooled(trees.pattern), trees.rule};
  RC_ASSERT(write_text(source, Format::rle) == write_text(trees, Format::rle));
  RC_ASSERT(read_text(write_text(source, Format::macrocell)).pattern.same_states(trees.pattern));
}

TEST(StateSources, AreWrittenByRowsWhereMemoryIsShort) {
  const Document document{soup_of({0, 0, 1, 2, 200}, 500, 300, 1).translated(-77, 5),
                          Rule::parse("2/13/256")};
  std::string text;
  write_document([&](std::string_view bytes) { text += bytes; }, document, Format::macrocell, {},
                 0);
  EXPECT_NE(text, write_text(document, Format::macrocell));
  EXPECT_EQ(read_text(text).pattern, document.pattern);
}

TEST(StateSources, ShowTheirLowestStateFromFarAway) {
  const Pattern cells = spooled(read_text("x = 0, y = 0, rule = /2/9\nD200.CE$400.H!").pattern);
  EXPECT_EQ(Rasteriser(cells).draw_states({0, 0, 7, 4, 1}).pixels,
            (std::vector<std::uint8_t>{4, 3, 0, 8}));
  EXPECT_EQ(Rasteriser(cells).draw_states({0, 0, 200, 1, 1}).pixels, std::vector<std::uint8_t>{3});
}

TEST(Recording, GivesAPipeAgainHoweverFarItWasRead) {
  std::string text;
  for (int i = 0; i < 200'000; ++i) text += std::to_string(i);
  const auto read = [](const ByteSource& source, std::size_t count, std::size_t at_once) {
    std::string all;
    for (std::string piece(at_once, ' '); all.size() < count && !piece.empty(); all += piece) {
      piece.resize(source(piece));
    }
    return all;
  };
  for (const std::size_t first : {10, 300'000, 2'000'000}) {
    Recording recording(bytes_of_text(text));
    EXPECT_TRUE(text.starts_with(read(recording.play(), first, 7001)));
    EXPECT_TRUE(read(recording.play(), text.size(), 65'536) == text);
  }
}

}  // namespace
}  // namespace swarlife
