#include "formats/pattern_stream.hpp"

#include <algorithm>
#include <utility>

#include "formats/apgcode.hpp"
#include "formats/builtin.hpp"
#include "formats/rle_header.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

bool starts_other_format(std::string_view line) {
  return take_prefix(line, "[m2]") || take_prefix(line, "#life 1") || take_prefix(line, "#mcell");
}

bool starts_with_size(std::string_view line) { return find_rle_header(line) == 0; }

bool is_row_of_picture(std::string_view line) {
  return consists_of(line, ".Oo*") && !consists_of(line, "o");
}

}  // namespace

PatternStream::PatternStream(ByteSource bytes, std::size_t most_bytes)
    : bytes_(std::move(bytes)), most_bytes_(most_bytes), buffer_(1 << 14) {}

bool PatternStream::next_line() {
  if (std::exchange(is_line_held_, false)) return true;
  line_.clear();
  while (true) {
    if (unread_.empty() && !at_end_) unread_ = {buffer_.data(), bytes_(buffer_)};
    at_end_ = unread_.empty();
    if (at_end_) break;
    if (std::exchange(after_return_, false) && take_prefix(unread_, "\n")) continue;
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r'; }) -
        unread_.begin());
    if (line_.size() <= most_bytes_) line_ += unread_.substr(0, length);
    unread_.remove_prefix(length);
    if (unread_.empty()) continue;
    after_return_ = unread_.front() == '\r';
    unread_.remove_prefix(1);
    break;
  }
  ++number_;
  return !at_end_ || !line_.empty();
}

PatternStream::Fit PatternStream::fit_of_first_line(State& state, Piece& piece) const {
  const std::string_view line = trimmed(line_);
  const bool is_closed = line.find('!') != npos;
  piece.is_pattern = true;
  if (starts_other_format(line)) {
    state = State::other;
  } else if (line.empty() || line[0] == '#' || (line[0] == '!' && line.size() > 1)) {
    piece.is_pattern = false;
    if (line.starts_with('#') && is_closed && find_rle_header(line) != npos) {
      piece.is_pattern = true;  // A post that was run together on one line.
      return Fit::last;
    }
  } else if (line == "!" && !piece.text.empty()) {
    piece.is_pattern = false;  // An empty comment of a picture.
  } else if (starts_rle_header(line) || looks_like_rle_data(line) || line == "!") {
    state = starts_rle_header(line) ? State::rle : State::bare_rle;
    if (is_closed) return Fit::last;
  } else if (is_row_of_picture(line)) {
    state = piece.text.starts_with('!') ? State::picture : State::bare_picture;
  } else {
    piece.is_pattern = looks_like_apgcode(line) || find_builtin(line) != nullptr;
    if (piece.is_pattern) piece.text.clear();
    return Fit::last;
  }
  return Fit::within;
}

PatternStream::Fit PatternStream::fit_of_line(State& state, Piece& piece) const {
  if (state == State::comments) return fit_of_first_line(state, piece);
  const std::string_view line = trimmed(line_);
  if (starts_other_format(line) || starts_with_size(line)) return Fit::beyond;
  if (state == State::other) return Fit::within;
  if (line.empty()) {
    return state == State::rle || state == State::picture ? Fit::within : Fit::last;
  }
  if (state == State::picture || state == State::bare_picture) {
    return consists_of(line, ".Oo*") ? Fit::within : Fit::beyond;
  }
  return line[0] != '#' && line.find('!') != npos ? Fit::last : Fit::within;
}

std::optional<PatternStream::Piece> PatternStream::next() {
  Piece piece;
  State state = State::comments;
  while (next_line()) {
    if (piece.line == 0 && trimmed(line_).empty()) continue;
    if (piece.line == 0) piece.line = number_;
    const Fit fit = fit_of_line(state, piece);
    is_line_held_ = fit == Fit::beyond;
    if (is_line_held_) return piece;
    piece.is_cut = piece.is_cut || piece.text.size() + line_.size() > most_bytes_;
    if (!piece.is_cut) piece.text.append(line_) += '\n';
    if (fit == Fit::last) return piece;
  }
  // Comments at the very end belong to nothing.
  return state == State::comments ? std::nullopt : std::optional(std::move(piece));
}

}  // namespace swarlife
