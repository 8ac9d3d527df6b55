#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/stream.hpp"

namespace swarlife {

/// Whether to fill the buffer before a line is delivered, or to wait for no more than that line.
enum class Delivery { buffered, prompt };

/// Cuts a stream into lines that end in LF, CRLF or CR, in place in a small buffer.
/// A very long line of RLE comes in pieces that share a number.
class LineSplitter {
 public:
  /// `bytes` is the raw content; `budget` limits the length of a line.
  LineSplitter(ByteSource bytes, std::uint64_t budget, const WarningHandler& warn,
               Delivery delivery = Delivery::buffered);
  LineSplitter(const LineSplitter&) = delete;
  LineSplitter& operator=(const LineSplitter&) = delete;

  /// False at the end. The line before is no longer valid.
  bool next();

  /// `start`, and then up to `most` of the bytes behind the current line, which next() will still
  /// deliver.
  ByteSource preview(std::string start, std::size_t most);

  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::int64_t number() const { return number_; }

  [[nodiscard]] std::uint64_t raw_bytes() const { return raw_bytes_; }
  [[nodiscard]] bool is_only_line() const { return number_ == 1 && at_end_ && unread_.empty(); }

  /// Whether more has been sent, as far as can be told without waiting.
  [[nodiscard]] bool has_more_at_hand() const {
    return fills_buffer_ || unread_.find_first_not_of("\r\n") != std::string_view::npos;
  }

  /// Known for a whole buffer at once, so that clean files pay nothing per line.
  [[nodiscard]] bool markup_nearby() const { return markup_nearby_; }

 private:
  [[nodiscard]] std::size_t find_line_end() const;
  void skip_rest_of_line_end();
  bool take_piece_of_rle();
  void grow();
  void check_expansion() const;
  std::size_t read_into(std::span<char> room);
  void refill();

  std::uint64_t budget_;
  Delivery delivery_;
  std::uint64_t raw_bytes_ = 0;
  std::uint64_t text_bytes_ = 0;
  ByteSource source_;
  std::vector<char> buffer_;
  std::string_view unread_;
  /// What preview() took from the source, which comes after unread_.
  std::string previewed_;
  std::string_view line_;
  std::int64_t number_ = 0;
  bool inside_line_ = false;
  bool at_end_ = false;
  bool fills_buffer_ = false;
  bool after_return_ = false;
  bool has_returns_ = false;
  bool markup_nearby_ = false;
};

}  // namespace swarlife
