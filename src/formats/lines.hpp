#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/stream.hpp"

namespace swarlife {

/// Cuts a stream into lines that end in LF, CRLF or CR, in place in a small buffer.
/// A very long line of RLE comes in pieces that share a number.
class LineSplitter {
 public:
  /// `bytes` is the raw content; `budget` limits the length of a line.
  LineSplitter(ByteSource bytes, std::uint64_t budget, const WarningHandler& warn);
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

  /// Known for a whole buffer at once, so that clean files pay nothing per line.
  [[nodiscard]] bool markup_nearby() const { return markup_nearby_; }

 private:
  [[nodiscard]] std::size_t find_line_end() const;
  bool take_piece_of_rle();
  void grow();
  void check_expansion() const;
  void refill();

  std::uint64_t budget_;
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
  bool has_returns_ = false;
  bool markup_nearby_ = false;
};

}  // namespace swarlife
