#include "formats/helpers.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

/// Gives `piece` bytes at a time, as a pipe may.
ByteSource trickle(std::string text, std::size_t piece) {
  return [text = std::move(text), piece](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), std::min(piece, buffer.size()));
    text.erase(0, count);
    return count;
  };
}

/// The line and the rule of each entry, or `?` for one that cannot be read.
std::string entries_of(const std::string& text, std::size_t piece = 1 << 20) {
  PatternStream stream(trickle(text, piece));
  std::string all;
  while (const std::optional<PatternStream::Entry> entry = stream.next()) {
    std::string rule = "?";
    error_of([&] { rule = entry->read().rule.text(); });
    all += std::to_string(entry->line) + ":" + rule + " ";
  }
  return all;
}

TEST(PatternStreams, ReadTextAsFilesDo) {
  const std::string clean =
      "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n\nxs4_33\nx = 1, y = 1, rule = B2/S\no!\n";
  std::string wide = "\xff\xfe";
  for (const char c : clean) wide += {c, '\0'};
  for (const std::string& text :
       {clean, "\xef\xbb\xbf" + clean, wide, gzipped(clean), replaced(clean, "\n", "\r\n"),
        replaced(clean, "\n", "\r"), replaced(clean, "\n", "\r\r\n"),
        "> " + replaced(clean, "\n", "\n> "), replaced(clean, " ", "\u00a0")}) {
    for (const std::size_t piece : {1, 3, 1000}) {
      EXPECT_EQ(entries_of(text, piece), "1:B36/S23 4:B3/S23 5:B2/S ") << text << piece;
    }
  }
}

TEST(PatternStreams, NeverPartCellsFromTheirRule) {
  EXPECT_EQ(entries_of("me: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"), "1:B36/S23 ");
  EXPECT_EQ(entries_of("x 3, y 3, rule = B36/S23\nbo$2bo$3o!\n"), "1:? ");
  EXPECT_EQ(
      entries_of(
          "x = 1, y = 1, rule = Coral\no!\n@RULE Coral\n@TABLE\nn_states:3\nneighborhood:Moore\n"
          "symmetries:none\nx = 1, y = 1, rule = Coral\no!\n"),
      "1:Coral 8:B3/S45678 ");
}

TEST(PatternStreams, WaitForNoMoreThanAnEntry) {
  for (const char* text : {"o!\n", "xs4_33\r", "x = 1, y = 1, rule = Life\no!\r\n"}) {
    PatternStream stream([source = trickle(text, 100)](std::span<char> buffer) {
      const std::size_t count = source(buffer);
      EXPECT_GT(count, 0U);
      return count;
    });
    EXPECT_FALSE(stream.next().value().read().pattern.empty()) << text;
  }
}

TEST(WebPages, AreNotTheFirstCodeThatTheyMention) {
  const std::string page =
      "<!DOCTYPE html>\n<h1>Census</h1>\n<tr><td><code>xs4_33</code><td>block\n";
  expect_refused({{page, "a web page"}});
  EXPECT_EQ(read_text(page + "<pre>x = 3, y = 3\nbo$2bo$3o!</pre>").pattern, glider());
}

}  // namespace
}  // namespace swarlife
