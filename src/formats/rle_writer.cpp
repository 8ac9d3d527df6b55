#include <fmt/core.h>

#include <utility>

#include "formats/runs.hpp"
#include "formats/writing.hpp"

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

}  // namespace

RleWriter::RleWriter(ByteSink sink, const Document& document, const std::optional<Box>& box)
    : out_(std::move(sink)), box_(box.value_or(Box{})) {
  // Golly looks for the position only in the very first line.
  out_.put(fmt::format("#CXRLE Pos={},{}", box_.x.get_str(), box_.y.get_str()));
  if (document.generation != 0) out_.put(" Gen=" + document.generation.get_str());
  out_.put('\n');
  for (const std::string& comment : comment_lines(document.comments))
    out_.put(tagged(comment) + '\n');
  out_.put(fmt::format("x = {}, y = {}, rule = {}\n", box_.width.get_str(), box_.height.get_str(),
                       document.rule.text()));
}

void RleWriter::put_run(std::int64_t length, char symbol) {
  const int size = length == 1 ? 1 : digits_of(length) + 1;
  if (line_length_ + size > longest_line) {
    out_.put('\n');
    line_length_ = 0;
  }
  line_length_ += size;
  if (length > 1) out_.put_number(length);
  out_.put(symbol);
}

void RleWriter::add(const Pattern& band) {
  for_each_run(band, box_, [&](std::int64_t x, std::int64_t y, std::int64_t length) {
    if (y > next_.y) {
      put_run(y - next_.y, '$');
      next_ = {0, y};
    }
    if (x > next_.x) put_run(x - next_.x, 'b');
    put_run(length, 'o');
    next_.x = x + length;
  });
}

void RleWriter::finish() {
  put_run(1, '!');
  out_.put('\n');
  out_.flush();
}

}  // namespace swarlife
