#include <fmt/core.h>

#include <utility>

#include "formats/parity.hpp"
#include "formats/writing.hpp"
#include "pattern/reading_order.hpp"

namespace swarlife {
namespace {

constexpr int longest_line = 70;

int digits_of(std::int64_t number) {
  int digits = 1;
  for (; number >= 10; number /= 10) ++digits;
  return digits;
}

/// The reader turns `#N` and `#O` lines into comments that start as they do in plaintext files.
std::string tagged(const std::string& comment) {
  for (const auto& [start, tag] : {std::pair{"Name: ", "#N "}, {"Author: ", "#O "}}) {
    const std::size_t length = std::string_view(start).size();
    if (comment.starts_with(start) && comment.size() > length && comment[length] != ' ') {
      return tag + comment.substr(length);
    }
  }
  return comment.empty() ? "#C" : "#C " + comment;
}

void put_rle_heading(TextBuffer& out, const Document& document, const Box& box) {
  // Golly looks for the position only in the very first line.
  out.put(fmt::format("#CXRLE Pos={},{}", box.x.get_str(), box.y.get_str()));
  if (document.generation != 0) out.put(" Gen=" + document.generation.get_str());
  out.put('\n');
  for (const std::string& comment : comment_lines(document.comments))
    out.put(tagged(comment) + '\n');
  out.put(fmt::format("x = {}, y = {}, rule = {}\n", box.width.get_str(), box.height.get_str(),
                      rule_in_turn(document).text()));
}

}  // namespace

void write_rle(TextBuffer& out, const Document& document, const Box& box) {
  put_rle_heading(out, document, box);
  const bool has_states = document.rule.states() > 2;
  int line_length = 0;
  const auto put_run = [&](std::int64_t length, char symbol, char prefix = 0) {
    const int size = (length == 1 ? 1 : digits_of(length) + 1) + (prefix != 0 ? 1 : 0);
    // Golly leaves room for a prefix whether a state has one or not.
    if (line_length + size + (has_states && prefix == 0 ? 1 : 0) > longest_line) {
      out.put('\n');
      line_length = 0;
    }
    line_length += size;
    if (length > 1) out.put_number(length);
    if (prefix != 0) out.put(prefix);
    out.put(symbol);
  };
  Cell next;
  const auto put_cells = [&](Cell first, std::int64_t length, int state) {
    constexpr int letters = 24;
    if (first.y > next.y) {
      put_run(first.y - next.y, '$');
      next = {0, first.y};
    }
    if (first.x > next.x) put_run(first.x - next.x, has_states ? '.' : 'b');
    next.x = first.x + length;
    if (!has_states) return put_run(length, 'o');
    put_run(length, static_cast<char>('A' + (state - 1) % letters),
            static_cast<char>(state > letters ? 'o' + (state - 1) / letters : 0));
  };
  has_states ? for_each_run<StateBlock>(document.pattern, box.x, box.y, put_cells)
             : for_each_run<Block>(document.pattern, box.x, box.y, put_cells);
  put_run(1, '!');
  out.put('\n');
  for (const std::string_view line : rule_file_lines(document.rule))
    out.put(fmt::format("{}\n", line));
}

}  // namespace swarlife
