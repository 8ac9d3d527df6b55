#include "states/harness.hpp"
#include "swarlife/raster.hpp"

namespace swarlife {
namespace {

TEST(StateDrawing, APixelShowsItsLowestLiveStateOrElseItsLowestMark) {
  const Document marked = read_text("x = 6, y = 2, rule = LifeHistory\nBCDB$E4.F!");
  const Rasteriser rasteriser(marked.pattern);
  EXPECT_EQ(rasteriser.draw_states({0, 0, 0, 6, 2}).pixels, marked.pattern.bitmap({0, 0, 6, 2}));
  EXPECT_EQ(rasteriser.draw_states({0, 0, 1, 4, 1}).pixels,
            (std::vector<std::uint8_t>{3, 2, 6, 0}));
  EXPECT_EQ(rasteriser.draw_states({0, 0, 200, 1, 1}).pixels, std::vector<std::uint8_t>{3});
  const Rasteriser dying(
      marked.pattern.painted(marked.pattern, 0).under(Rule::parse("LifeHistory")));
  EXPECT_EQ(dying.draw_states({0, 0, 5, 1, 1}).pixels, std::vector<std::uint8_t>{2});
}

TEST(StateDrawing, EveryStateHasItsColourOrOneNextToIt) {
  const Rule rule = Rule::parse("/2/256");
  std::vector<std::uint8_t> states(256);
  for (std::size_t state = 0; state < states.size(); ++state)
    states[state] = static_cast<std::uint8_t>(state);
  const Raster picture =
      paint(Rasteriser(Pattern::from_bitmap(states, 256)), rule, {{}, {256, 1}, 0, 0});
  const Palette palette = palette_of(theme_of(rule), rule);
  for (int state = 0; state < 256; ++state) {
    EXPECT_EQ(palette[picture.at(state, 0)], rule.colours()[std::min(state, 252)]) << state;
  }
}

TEST(StateDrawing, WhiteCellsShowOnALightTheme) {
  const Rule rule = Rule::parse("LifeSuper");
  const Raster picture = paint(Rasteriser(Pattern::from_bitmap(std::vector<std::uint8_t>{13}, 1)),
                               rule, {{}, {1, 1}, 0, 0});
  EXPECT_LT(palette_of(light_theme, rule)[picture.at(0, 0)].red, 200);
}

TEST(StateDrawing, AHalfBlockShowsTwoColours) {
  const Document document = read_text("x = 3, y = 2, rule = /2/3\nAA$B!");
  const Raster picture = paint(Rasteriser(document.pattern), document.rule, {{}, {3, 2}, 0, 0});
  const Palette palette = palette_of(theme_of(document.rule), document.rule);
  EXPECT_EQ(as_text(picture, Glyphs::blocks, {palette, true})[0],
            "\x1b[0;38;2;255;0;0;48;2;255;255;0m▀\x1b[0;38;2;255;0;0m▀ \x1b[0m");
  EXPECT_EQ(as_text(picture, Glyphs::ascii, {palette, false})[0], "\x1b[0;38;5;196m8\" \x1b[0m");
  EXPECT_EQ(as_text(picture, Glyphs::blocks)[0], "█▀ ");
}

}  // namespace
}  // namespace swarlife
