#include "formats/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "formats/limits.hpp"
#include "formats/markup.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A short text is over before a buffer of the usual size would be cleared.
constexpr std::size_t first_buffer_size = 1 << 10;
constexpr std::size_t usual_buffer_size = 1 << 16;

}  // namespace

LineSplitter::LineSplitter(ByteSource bytes, std::uint64_t budget, const WarningHandler& warn,
                           Delivery delivery)
    : budget_(budget), delivery_(delivery), buffer_(first_buffer_size) {
  source_ = decoded(
      [this, raw = std::move(bytes)](std::span<char> buffer) {
        const std::size_t count = raw(buffer);
        raw_bytes_ += count;
        return count;
      },
      warn);
}

ByteSource LineSplitter::preview(std::string start, std::size_t most) {
  start += unread_.substr(0, most);
  const std::size_t room = at_end_ ? 0 : most - std::min(most, unread_.size());
  return
      [this, start = std::move(start), room, at = std::size_t{0}](std::span<char> buffer) mutable {
        const std::size_t count = start.copy(buffer.data(), buffer.size());
        start.erase(0, count);
        const std::size_t wanted = std::min(buffer.size() - count, room - at);
        if (const std::size_t held = previewed_.size(); held < at + wanted) {
          previewed_.resize(at + wanted);
          previewed_.resize(held + read_fully(source_, std::span(previewed_).subspan(held)));
        }
        const std::size_t more = previewed_.copy(buffer.data() + count, wanted, at);
        at += more;
        return count + more;
      };
}

std::size_t LineSplitter::find_line_end() const {
  if (!has_returns_) return std::min(unread_.find('\n'), unread_.size());
  const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
  return std::find_if(unread_.begin(), unread_.end(), is_line_end) - unread_.begin();
}

bool LineSplitter::next() {
  while (after_return_) {
    refill();
    skip_rest_of_line_end();
  }
  if (at_end_ && unread_.empty()) return false;
  if (!std::exchange(inside_line_, false)) ++number_;
  std::size_t end = find_line_end();
  for (; !at_end_ && end == unread_.size(); end = find_line_end()) {
    if (unread_.size() == buffer_.size()) {
      if (take_piece_of_rle()) return true;
      grow();
    }
    refill();
  }
  if (unread_.empty()) {
    --number_;
    return false;
  }
  line_ = unread_.substr(0, end);
  after_return_ = end < unread_.size() && unread_[end] == '\r';
  unread_.remove_prefix(std::min(end + 1, unread_.size()));
  if (after_return_) skip_rest_of_line_end();
  return true;
}

/// Behind a CR: an LF, or the CR and LF that a second conversion to Windows line ends leaves. If
/// the buffer ends too soon to tell, that is left for the next line.
void LineSplitter::skip_rest_of_line_end() {
  after_return_ = !at_end_ && (unread_.empty() || unread_ == "\r");
  if (!take_prefix(unread_, "\n")) take_prefix(unread_, "\r\n");
}

bool LineSplitter::take_piece_of_rle() {
  const std::size_t row_end = unread_.rfind('$');
  if (row_end == npos || unread_.find('#') != npos || unread_.find('!') != npos) return false;
  line_ = take_front(unread_, row_end + 1);
  inside_line_ = true;
  return true;
}

void LineSplitter::grow() {
  if (unread_.find('\0') != npos) throw Error("not a pattern file: it holds binary data");
  // While the buffer doubles it takes three times its size, and a reader may copy the line.
  if (buffer_.size() * 8 > budget_) {
    throw MemoryError(fmt::format("a line of over {} does not fit in the memory budget of {}",
                                  format_bytes(static_cast<double>(buffer_.size())),
                                  format_bytes(static_cast<double>(budget_))));
  }
  buffer_.resize(2 * buffer_.size());
  unread_ = {buffer_.data(), unread_.size()};
}

void LineSplitter::check_expansion() const {
  if (text_bytes_ <= limits::unpacked_bytes + raw_bytes_ * limits::unpacked_per_packed_byte) return;
  throw Error(
      fmt::format("{} of gzip data unpack to over {}, which is past the limit; if you trust the "
                  "file, unpack it first",
                  format_bytes(static_cast<double>(raw_bytes_)),
                  format_bytes(static_cast<double>(text_bytes_))));
}

std::size_t LineSplitter::read_into(std::span<char> room) {
  if (room.empty()) return 0;
  const bool is_prompt = delivery_ == Delivery::prompt;
  const std::size_t count = is_prompt ? source_(room) : read_fully(source_, room);
  fills_buffer_ = count == room.size();
  at_end_ = is_prompt ? count == 0 : !fills_buffer_;
  return count;
}

void LineSplitter::refill() {
  if (text_bytes_ > 0) stop_point();
  const std::size_t kept = unread_.size();
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  std::size_t count = previewed_.copy(buffer_.data() + kept, buffer_.size() - kept);
  previewed_.erase(0, count);
  count += read_into(std::span(buffer_).subspan(kept + count));
  while (kept + count == buffer_.size() && buffer_.size() < usual_buffer_size) {
    buffer_.resize(4 * buffer_.size());
    if (delivery_ == Delivery::buffered)
      count += read_into(std::span(buffer_).subspan(kept + count));
  }
  text_bytes_ += count;
  check_expansion();
  unread_ = {buffer_.data(), kept + count};
  has_returns_ = unread_.find('\r') != npos;
  markup_nearby_ = may_have_markup(unread_);
}

}  // namespace swarlife
