#include <gif_lib.h>
#include <png.h>

#include <cstring>
#include <set>

#include "render/plot.hpp"
#include "support/numbers.hpp"
#include "swarlife/picture.hpp"
#include "swarlife/raster.hpp"
#include "viewer/patterns.hpp"

namespace swarlife {
namespace {

TEST(Rasteriser, ShadesEachPixelByItsCells) {
  EXPECT_TRUE(rc::check([] {
    // From 16 cells a pixel on, pixels are exact only for a tree that is aligned with them.
    const int shift = between(0, 6);
    const int unit = shift < 4 ? 1 : 1 << shift;
    const Pattern pattern = Pattern::soup(between(1, 150), between(1, 150), between(1, 50) / 100.0)
                                .translated(between(-3, 3) * unit, between(-3, 3) * unit);
    const Viewport viewport{between(-4, 20), between(-4, 20), shift, between(1, 40),
                            between(1, 40)};
    std::vector<int> counts(static_cast<std::size_t>(viewport.width) * viewport.height);
    for (const Cell cell : pattern.cells()) {
      const std::int64_t x = (cell.x >> shift) - viewport.x.get_si();
      const std::int64_t y = (cell.y >> shift) - viewport.y.get_si();
      if (x >= 0 && x < viewport.width && y >= 0 && y < viewport.height)
        ++counts[y * viewport.width + x];
    }
    const Raster raster = Rasteriser(pattern).draw(viewport);
    std::set<std::pair<int, int>> shades_by_count;
    for (std::size_t i = 0; i < counts.size(); ++i)
      shades_by_count.insert({counts[i], raster.pixels[i]});
    int lighter = 0;
    for (const auto& [count, shade] : shades_by_count) {
      RC_ASSERT((shade == 0) == (count == 0));
      RC_ASSERT(std::exchange(lighter, shade) <= shade);
    }
    // The same far away.
    const BigInt far = power_of_two(300);
    const Viewport moved{viewport.x + far, viewport.y - far, shift, viewport.width,
                         viewport.height};
    RC_ASSERT(Rasteriser(pattern.translated(far << shift, -far << shift)).draw(moved).pixels ==
              raster.pixels);
  }));
}

TEST(Rasteriser, ShowsOneCellFromAnyDistance) {
  const Rasteriser rasteriser(placed("o!", 0, 0));
  for (const int shift : {0, 3, 4, 5, 64, 4096}) {
    const std::vector<std::uint8_t> pixels = rasteriser.draw({-1, -1, shift, 3, 3}).pixels;
    EXPECT_EQ(std::count(pixels.begin(), pixels.end(), 0), 8) << shift;
  }
}

std::string png_of(const Document& document, const Framing& framing) {
  std::string bytes;
  render_png([&](std::string_view piece) { bytes += piece; }, document, framing);
  return bytes;
}

struct Gif : Film {
  std::string bytes;
};

Gif gif_of(const Document& document, const Framing& framing, const Filming& filming) {
  std::string bytes;
  const Film film =
      render_gif([&](std::string_view piece) { bytes += piece; }, document, framing, filming);
  return {film, bytes};
}

struct Picture {
  Size size;
  std::vector<Colour> pixels;

  [[nodiscard]] Colour at(int x, int y) const { return pixels[y * size.width + x]; }
  bool operator==(const Picture&) const = default;
};

Picture decode_png(const std::string& bytes) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  image.format = PNG_FORMAT_RGB;
  Picture picture{{static_cast<int>(image.width), static_cast<int>(image.height)},
                  std::vector<Colour>(std::size_t{image.width} * image.height)};
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr));
  return picture;
}

/// The frames as they are seen, each drawn over the one before.
std::vector<Picture> decode_gif(std::string_view bytes) {
  const auto read = [](GifFileType* file, GifByteType* into, int size) {
    auto& rest = *static_cast<std::string_view*>(file->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(into), size);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  };
  GifFileType* file = DGifOpen(&bytes, read, nullptr);
  EXPECT_EQ(DGifSlurp(file), GIF_OK);
  Picture screen{{file->SWidth, file->SHeight}, {}};
  screen.pixels.resize(static_cast<std::size_t>(file->SWidth) * file->SHeight);
  std::vector<Picture> frames;
  for (int frame = 0; frame < file->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, frame, &control);
    for (std::size_t i = 0; i < screen.pixels.size(); ++i) {
      const int index = file->SavedImages[frame].RasterBits[i];
      const GifColorType colour = file->SColorMap->Colors[index];
      if (index != control.TransparentColor)
        screen.pixels[i] = {colour.Red, colour.Green, colour.Blue};
    }
    frames.push_back(screen);
  }
  DGifCloseFile(file, nullptr);
  return frames;
}

TEST(Png, HoldsTheCellsOfARegion) {
  const Document acorn = document_of("acorn");
  const Picture picture = decode_png(png_of(acorn, {Box{-2, -1, 12, 6}, Scale{3, 0}}));
  ASSERT_EQ(picture.size, (Size{36, 18}));
  for (int i = 0; i < 36 * 18; ++i) {
    const bool alive = acorn.pattern.alive(i % 36 / 3 - 2, i / 36 / 3 - 1);
    ASSERT_EQ(picture.pixels[i], alive ? light_theme.cell : light_theme.background) << i;
  }
}

TEST(Png, FitsAPatternOfAnyWidth) {
  for (const int level : {12, 40, 4000}) {
    const Picture picture =
        decode_png(png_of(document_of(sierpinski(level)), {.size = Size{80, 80}}));
    EXPECT_NE(picture.at(8, 8), light_theme.background) << level;
    EXPECT_NE(picture.at(71, 71), light_theme.background) << level;
    EXPECT_EQ(picture.at(60, 20), light_theme.background) << level;
  }
  EXPECT_THROW(png_of(document_of(sierpinski(40)), {.scale = Scale{}}), Error);
}

TEST(Png, ShowsWhereAGridEnds) {
  const Picture picture =
      decode_png(png_of(document_of("block", "B3/S23:P10,10"), {.size = Size{30, 10}}));
  EXPECT_EQ(picture.at(9, 0), light_theme.outside);
  EXPECT_EQ(picture.at(10, 0), light_theme.background);
  EXPECT_EQ(picture.at(20, 9), light_theme.outside);
}

TEST(Gif, TheFrameAfterTheLastIsTheFirst) {
  const std::vector<std::pair<Document, int>> loops{{document_of("pentadecathlon"), 15},
                                                    {document_of("glider"), 4},
                                                    {document_of("copperhead"), 10},
                                                    {document_of("gosper-gun"), 30},
                                                    {document_of("glider", "B3/S23:T6,9"), 72},
                                                    {document_of("glider", "B3/S23:T8+2,8"), 128}};
  const Framing framing{.scale = Scale{5, 0}};
  for (const auto& [document, period] : loops) {
    const Gif film = gif_of(document, framing, {});
    EXPECT_TRUE(film.loops_cleanly);
    const std::vector<Picture> frames = decode_gif(film.bytes);
    ASSERT_EQ(std::ssize(frames), period);
    EXPECT_EQ(std::count(frames.begin(), frames.end(), frames[0]), 1);
    const Gif longer = gif_of(document, framing, {.frames = period + 1});
    EXPECT_FALSE(longer.loops_cleanly);
    EXPECT_TRUE(decode_gif(longer.bytes).back() == frames[0]) << period;
  }
}

TEST(Gif, FramesAreThePicturesOfTheirGenerations) {
  const Framing framing{Box{-20, -20, 40, 40}, Scale{2, 0}};
  const Document start = document_of("r-pentomino");
  const std::vector<Picture> frames =
      decode_gif(gif_of(start, framing, {.frames = 5, .step = 7}).bytes);
  ASSERT_EQ(frames.size(), 5U);
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(frames[i] == decode_png(png_of({after(start, 7 * i)}, framing))) << i;
  }
}

TEST(Plot, SamplesEndAtTheLastGeneration) {
  const std::vector<Sample> samples = sample_population(document_of("r-pentomino"), 1103, 500, {});
  ASSERT_EQ(samples.size(), 4U);
  EXPECT_EQ(samples[0].population, 5);
  EXPECT_EQ(samples[2].generation, 1000);
  EXPECT_EQ(samples[3].generation, 1103);
  EXPECT_EQ(samples[3].population, 116);
}

TEST(Plot, LabelsNumbersBeyondTheRangeOfDoubles) {
  const BigInt huge("1" + std::string(400, '0'));
  const std::vector<Sample> samples{{0, 1}, {huge, 3 * huge}};
  const std::string svg = render_plot(samples, "", {900, 480}, light_theme);
  EXPECT_NE(svg.find(">2.5e400<"), std::string::npos);
  EXPECT_NE(svg.find(" 856.00,52.00\""), std::string::npos);
}

TEST(TerminalText, DrawsAGliderInEachKindOfGlyph) {
  const Raster picture = paint(Rasteriser(placed("glider", 0, 0)), {}, {{}, {4, 4}, 0, 0});
  using Lines = std::vector<std::string>;
  EXPECT_EQ(as_text(picture, Glyphs::blocks), (Lines{" ▀▄ ", "▀▀▀ "}));
  EXPECT_EQ(as_text(picture, Glyphs::braille), Lines{"⠬⠆"});
  EXPECT_EQ(as_text(picture, Glyphs::ascii), (Lines{" \"o ", "\"\"\" "}));
}

TEST(Rasteriser, DrawsCellsWithoutATreeAsItDrawsTheirTree) {
  const Pattern soup = Pattern::soup(700, 300, 0.02, 5).translated(-211, 37);
  const Rasteriser direct(soup);
  const Rasteriser stored(PatternAccess::make(*PatternAccess::tree(soup).tree, -211, 37));
  for (const int shift : {0, 2, 4, 5, 7, 12, 100}) {
    for (const int left : {-40, -3}) {
      const Viewport viewport{left, left / 4, shift, 50, 60};
      EXPECT_TRUE(direct.draw(viewport).pixels == stored.draw(viewport).pixels) << shift;
    }
  }
}

TEST(Png, HasNoSeamsBetweenItsStrips) {
  const Document soup{Pattern::soup(400, 200)};
  const Picture whole = decode_png(png_of(soup, {Box{0, 0, 400, 200}, Scale{5, 0}}));
  const Picture part = decode_png(png_of(soup, {Box{0, 0, 10, 200}, Scale{5, 0}}));
  for (int y = 0; y < part.size.height; ++y) {
    for (int x = 0; x < part.size.width; ++x) ASSERT_TRUE(whole.at(x, y) == part.at(x, y)) << y;
  }
}

TEST(Plot, KeepsTheExtremesOfMorePointsThanItShows) {
  const std::vector<Sample> samples = sample_population(document_of("r-pentomino"), 40'000, 1, {});
  EXPECT_LT(samples.size(), 17'000U);
  EXPECT_EQ(samples.back().generation, 40'000);
  const Sample peak = std::ranges::max(samples, {}, &Sample::population);
  EXPECT_TRUE(peak.generation == 821 && peak.population == 319);
}

}  // namespace
}  // namespace swarlife
