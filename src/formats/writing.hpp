#pragma once

// What the writers of all formats share.

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/stop.hpp"
#include "swarlife/output.hpp"

namespace swarlife {

/// Gathers small pieces of text for a sink.
class TextBuffer {
 public:
  explicit TextBuffer(ByteSink sink) : sink_(std::move(sink)) {}

  void put(char c) {
    if (size_ == buffer_.size()) flush();
    buffer_[size_++] = c;
  }

  void put(std::string_view text) {
    for (const char c : text) put(c);
  }

  void put_number(std::int64_t number) {
    constexpr std::size_t longest = 20;
    if (size_ + longest > buffer_.size()) flush();
    char* const start = buffer_.data() + size_;
    size_ += std::to_chars(start, start + longest, number).ptr - start;
  }

  /// Must be called at the end.
  void flush() {
    stop_point();
    sink_({buffer_.data(), size_});
    size_ = 0;
  }

 private:
  ByteSink sink_;
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  std::size_t size_ = 0;
};

/// The comments as printable lines that are short enough for Golly to read as one line each.
std::vector<std::string> comment_lines(const std::vector<std::string>& comments);

/// Writes each comment after `mark` and a space.
void put_comments(TextBuffer& out, std::string_view mark, const std::vector<std::string>& comments);

/// The rule file that a saved pattern carries, if it needs one.
std::vector<std::string_view> rule_file_lines(const Rule& rule);

// The writers. `box` is the bounding box of the document's cells.
void write_rle(TextBuffer& out, const Document& document, const Box& box);
/// `room` is the memory that it may take.
void write_macrocell(TextBuffer& out, const Document& document, const Box& box,
                     const WarningHandler& warn, std::uint64_t room);
void write_plaintext(TextBuffer& out, const Document& document, const Box& box);
void write_life_106(TextBuffer& out, const Document& document, const Box& box);

}  // namespace swarlife
