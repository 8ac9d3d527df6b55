// Files as people save and paste them give the same result as clean ones.

#include <functional>

#include "formats/helpers.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

using Changes = std::vector<std::pair<std::string, std::function<std::string(const std::string&)>>>;

Texts clean_files() {
  return {
      "#CXRLE Pos=-4,7 Gen=3\n#C a note\nx = 3, y = 4, rule = B36/S23\nbo$2bo2$\n3o!\n",
      "bo$2bo2$\n3o!\n",
      "[M2]\n#R B36/S23\n#G 3\n#C a note\n.*$..*$$***$\n4 0 1 0 1\n",
      "#Life 1.05\n#D a note\n#R 23/36\n#P -4 7\n.*\n..*\n.\n***\n",
      "#Life 1.06\n-3 7\n-2 8\n-4 10\n",
      "!a note\n.O\n..O\n\nOOO\n",
      "OOO\n..O\n.O\n",
      "!a note\n O\n  O\nOOO\n",
      "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D a note\n#L .A$..A$$\n#L 3A\n",
      "xq4_153\n",
  };
}

void expect_no_difference(const Changes& changes) {
  for (const std::string& clean : clean_files()) {
    const Document expected = read_text(clean);
    for (const auto& [name, change] : changes) {
      SCOPED_TRACE(name + " of " + clean);
      Document found;
      const std::string messy = change(clean);
      EXPECT_EQ(error_of([&] { found = read_text(messy); }), "no error");
      EXPECT_EQ(found.pattern, expected.pattern);
      EXPECT_EQ(found.rule.text(), expected.rule.text());
      EXPECT_EQ(found.generation, expected.generation);
      EXPECT_EQ(found.comments.size(), expected.comments.size());
    }
  }
}

auto swapping(const std::string& old, const std::string& fresh) {
  return [=](const std::string& text) { return replaced(text, old, fresh); };
}

auto between(const std::string& before, const std::string& behind) {
  return [=](const std::string& text) { return before + text + behind; };
}

auto starting_lines_with(const std::string& start) {
  return [=](const std::string& text) { return start + replaced(text, "\n", "\n" + start); };
}

auto widening(const std::string& mark, std::size_t zeros_before, std::size_t zeros_after) {
  return [=](const std::string& text) {
    std::string wide = mark;
    for (const char c : text)
      wide.append(zeros_before, '\0').append(1, c).append(zeros_after, '\0');
    return wide;
  };
}

TEST(Messy, Encodings) {
  expect_no_difference({
      {"UTF-8 mark", between("\ufeff", "")},
      {"UTF-16LE", widening("\xff\xfe", 0, 1)},
      {"UTF-16BE", widening("\xfe\xff", 1, 0)},
      {"UTF-16LE without a mark", widening("", 0, 1)},
      {"UTF-16BE without a mark", widening("", 1, 0)},
      {"UTF-32LE", widening({"\xff\xfe\0\0", 4}, 0, 3)},
      {"UTF-32BE without a mark", widening("", 3, 0)},
      {"gzip", gzipped},
      {"gzip twice", [](const std::string& text) { return gzipped(gzipped(text)); }},
      {"two gzip members and padding",
       [](const std::string& text) {
         return gzipped(text.substr(0, 5)) + gzipped(text.substr(5)) + std::string(9, '\0');
       }},
  });
}

TEST(Messy, LineEndsAndSpaces) {
  expect_no_difference({
      {"CRLF", swapping("\n", "\r\n")},
      {"CR", swapping("\n", "\r")},
      {"CRLF converted twice", swapping("\n", "\r\r\n")},
      {"Unicode line separators", swapping("\n", "\u2028")},
      {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
      {"DOS end of file", between("", "\x1a")},
      {"blank lines around", between("\n \t\n", "\n\n")},
      {"indented", starting_lines_with("    ")},
      {"indented by tabs", starting_lines_with("\t")},
      {"trailing blanks", swapping("\n", " \t\n")},
      {"no-break spaces", swapping(" ", "\u00a0")},
      {"Latin-1 no-break spaces", swapping(" ", "\xa0")},
      {"zero-width spaces", swapping("$", "$\u200b")},
      {"minus signs", swapping("-", "\u2212")},
      {"ellipses",
       [](const std::string& text) {
         return replaced(replaced(text, "..O\n", "..O...\n"), "...", "\u2026");
       }},
  });
}

TEST(Messy, ForumsAndChats) {
  expect_no_difference({
      {"code tags", between("[code]\n", "[/code]\n")},
      {"code tags on the same lines",
       [](const std::string& text) {
         return "See: [CODE=rle]" + text.substr(0, text.size() - 1) + "[/CODE]\nNice, no?";
       }},
      {"a post",
       between("Look at this:\n\n[quote=\"a\"][code]", "[/code][/quote]\nIt is 3 by 4!\n")},
      {"Markdown", between("Look:\n```text\n", "```\nWhat now?\n")},
      {"an introduction", between("Here it is:\n", "")},
      {"tildes", between("~~~\n", "~~~\n")},
      {"a forum's heading", between("Look:\nCODE: SELECT ALL\n\n", "")},
      {"a quotation", starting_lines_with("> > ")},
      {"HTML",
       [](const std::string& text) {
         return "<pre><code class=\"x\">" +
                replaced(replaced(text, " ", "&nbsp;"), "\n", "<br />\n") + "</code></pre>";
       }},
      {"Markdown escapes",
       [](const std::string& text) { return replaced(replaced(text, "$", "\\$"), "*", "\\*"); }},
      {"a JSON string",
       [](const std::string& text) { return "\"" + replaced(text, "\n", "\\n") + "\"\n"; }},
  });
}

TEST(Messy, RleHeaders) {
  for (const char* text : {
           "X = 3, Y = 3, RULE = B36/S23\nBO$2BO$3O!",
           "x=3,y=3,rule=b36/s23,\nbo$2bo$3o!",
           "x = 3; y = 3; color = red; Rule = B36 / S23 # HighLife\nbo$2bo$3o!",
           "x = 3 y = 3 rule = High Life, z = 1\nb o $ 2 b o $ 3 o !",
           "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!",
           "x = 3, y = 3, rule = B36/S23 bo$2bo $3o!",
           "someone: x = 3, y = 3, rule = B36/S23 bo$2bo$3o! nice",
           "Try `x = 3, y = 3, rule = B36/S23 bo$2bo$3o!` today",
           "#C a comment that a mailer\nwrapped\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code]",
           "y = 3, x = 3, rule =\nB36/S23\nbo$2bo$3o!",
           "#r 23/36\nbo$2bo$3o!",
           "#P 5 5\n#R -1 -1\nx = 3, y = 3, rule = B36/S23\nbx$2by$03o!",
           "#Life is a comment here\nx = 3, y = 3, rule = B36/S23\n.A$\n#C between\n2.A$3A!",
           "\uff58 \uff1d 3\uff0c y = 3, rule = B36/S23\nbo\uff042bo$3o\uff01",
       }) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_text(text).pattern, glider());
    EXPECT_EQ(read_text(text).rule.text(), "B36/S23");
  }
}

TEST(Messy, KeywordsInAnyCase) {
  EXPECT_EQ(read_text("#cxrle GEN=1,000 pos = 2, 3\no!").pattern, cells_at({{2, 3}}));
  EXPECT_EQ(read_text("#cxrle GEN=1,000 pos = 2, 3\no!").generation, 1000);
  EXPECT_EQ(read_text("#LIFE 1.05\n#p 2 3\n*").pattern, cells_at({{2, 3}}));
  EXPECT_EQ(read_text("[m2]\n#rb36/s23\n").rule.text(), "B36/S23");
  EXPECT_EQ(read_text("XS4_33").pattern.population(), 4);
}

TEST(Messy, LinesThatMeetTheEndOfTheBuffer) {
  for (std::size_t length = 65'525; length < 65'540; ++length) {
    const std::string comment(length, 'o');
    const Document document = read_text("!" + comment + "\r\n.O\r\n..O\r\nOOO\r\n");
    EXPECT_EQ(document.pattern, glider());
    EXPECT_TRUE(document.comments == Texts{comment});
  }
}

TEST(Messy, SkippedTextIsReported) {
  EXPECT_PRED2(mentions, warnings_on_reading("\nHello\nx = 1, y = 1\no!"), "from line 2: 'Hello'");
  EXPECT_PRED2(mentions, warnings_on_reading("x = 1, y = 1\no!\nx = 2, y = 1\n2o!"),
               "another pattern starts on line 3");
  EXPECT_PRED2(mentions, warnings_on_reading("```\n.O\n```\nand\n```\n2o$o!\n```"),
               "another pattern starts on line 6");
  EXPECT_EQ(warnings_on_reading("[code]\nx = 1, y = 1\no!\n[/code]"), "");
}

TEST(Comments, KeepTheirCharactersInAnyUnicodeEncoding) {
  const Texts expected{"caf\u00e9 \u2013 \U0001f600"};
  EXPECT_EQ(read_text("#C " + expected[0] + "\no!").comments, expected);
  EXPECT_EQ(read_text("#C caf\xe9 \x96 \U0001f600\no!").comments,
            Texts{"caf\ufffd \ufffd \U0001f600"});
  EXPECT_EQ(read_text("#CXRLE\xa0Pos=\x96"
                      "3,0\no!")
                .pattern,
            cells_at({{-3, 0}}));
  const std::u16string wide = u"\ufeff#C caf\u00e9 \u2013 \U0001f600\no!";
  EXPECT_EQ(read_text({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}).comments,
            expected);
}

TEST(Comments, SendNoControlCodes) {
  EXPECT_EQ(read_text("#C a\x1b[2J\a\xc2\x9b\u202e\tb\no!").comments, Texts{"a?[2J??? b"});
  EXPECT_EQ(printable("\xc0\x9b\xed\xa0\x80"), repeated("\ufffd", 5));
  expect_refused({{"\x1b]0;title\a", "'?]0;title?'"}, {"x = 1, y = 1\no\x1b", "control code 27"}});
}

}  // namespace
}  // namespace swarlife
