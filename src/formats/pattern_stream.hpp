#pragma once

// Cuts a stream of many patterns into the text of each. It knows only where formats begin and end;
// read_text() does the rest, and names what is wrong with a piece.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/stream.hpp"

namespace swarlife {

class PatternStream {
 public:
  struct Piece {
    std::string text{};
    std::int64_t line = 0;    ///< Where it starts.
    bool is_pattern = false;  ///< Else it is a line that starts no pattern.
    bool is_cut = false;      ///< It was over the limit, and `text` is only its start.
  };

  /// `bytes` may give less than it is asked for, and ends by giving nothing. A piece is delivered
  /// as soon as its end is known, so a program may wait for each answer before it sends more.
  PatternStream(ByteSource bytes, std::size_t most_bytes);

  /// An RLE ends at its `!`. An apgcode, a built-in name and a stray line stand alone. A picture
  /// ends before a line that is no row, or a blank one unless it has `!` comments. Other formats
  /// end where the next pattern starts with a header. Comments go with what follows them.
  std::optional<Piece> next();

 private:
  enum class State { comments, rle, bare_rle, picture, bare_picture, other };
  enum class Fit { within, last, beyond };

  bool next_line();
  Fit fit_of_line(State& state, Piece& piece) const;
  Fit fit_of_first_line(State& state, Piece& piece) const;

  ByteSource bytes_;
  std::size_t most_bytes_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::string line_;
  std::int64_t number_ = 0;
  bool is_line_held_ = false;
  bool after_return_ = false;
  bool at_end_ = false;
};

}  // namespace swarlife
