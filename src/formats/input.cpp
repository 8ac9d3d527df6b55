#include "formats/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// A comment may hold anything, so it runs to the end of its line. The exceptions are for text that
/// is known to be wrapped: line ends written as marks, and a fence that ends the line.
Mark end_of_comment(std::string_view text, bool breaks_count, bool fences_count) {
  for (std::size_t at = 0; breaks_count && at < text.size();) {
    const Mark mark = first_mark(text.substr(at));
    const bool closes =
        fences_count && mark.kind == Mark::Kind::fence && at + mark.end == text.size();
    if (closes || mark.kind == Mark::Kind::line_break)
      return {mark.kind, at + mark.start, at + mark.end};
    at += mark.end;
  }
  return {Mark::Kind::none, text.size(), text.size()};
}

}  // namespace

Input::Input(ByteSource bytes, std::uint64_t budget, const WarningHandler& warn, Delivery delivery)
    : budget_(budget), lines_(std::move(bytes), budget, warn, delivery) {}

Input::Input(ByteSource bytes, const Input& previewed)
    : budget_(previewed.budget_),
      lines_(std::move(bytes), budget_, {}),
      fences_(previewed.fences_),
      fence_ahead_(previewed.fence_ahead_),
      is_wrapped_(previewed.is_wrapped_ || previewed.lines_.is_only_line()) {}

Input Input::preview() {
  // The blank in front keeps the first line from being taken for the magic bytes of a file.
  const std::string_view rest = rest_of_line_.substr(0, limits::prose_bytes);
  return {lines_.preview(fmt::format(" {}\n", rest), limits::prose_bytes), *this};
}

bool Input::next() {
  if (started_ && !kept_.empty() && next_kept()) return true;
  while (true) {
    if (std::exchange(fence_ahead_, false)) {
      ++fences_;
      closed_ = started_;
    }
    if (closed_) return false;
    if (rest_of_line_.empty()) {
      if (!lines_.next()) return false;
      text_ = verbatim_ = lines_.line();
      if (!lines_.markup_nearby() || !may_have_markup(text_)) return true;
      rest_of_line_ = text_.substr(0, text_.find_last_not_of(" \t\f\v") + 1);
      has_segments_ = false;
    }
    if (take_segment()) return true;
  }
}

std::int64_t Input::line() const {
  if (blamed_line_ != 0) return blamed_line_;
  return replaying_ ? kept_.front().number : lines_.number();
}

bool Input::next_kept() {
  if (replaying_) kept_.pop_front();
  replaying_ = !kept_.empty();
  if (replaying_) {
    text_ = kept_.front().text;
    verbatim_ = kept_.front().verbatim;
  }
  return replaying_;
}

/// Marks cut a line into segments. Returns whether this one counts as a line of its own.
bool Input::take_segment() {
  Mark mark = first_mark(rest_of_line_);
  cleaned_ = without_markup(rest_of_line_.substr(0, mark.start));
  text_ = cleaned_;
  verbatim_ = rest_of_line_;
  if (is_comment_line(text())) {
    mark = end_of_comment(rest_of_line_, is_wrapped_ || lines_.is_only_line(), fences_ > 0);
    verbatim_ = rest_of_line_.substr(0, mark.start);
  }
  if (!started_ && text().empty() && mark.kind != Mark::Kind::none) is_wrapped_ = true;
  if (!started_ && trimmed(rest_of_line_).starts_with('>')) is_wrapped_ = true;
  fence_ahead_ = mark.kind == Mark::Kind::fence;
  rest_of_line_.remove_prefix(mark.end);
  has_segments_ = has_segments_ || mark.kind != Mark::Kind::none;
  return !text().empty() || !has_segments_ || mark.kind == Mark::Kind::line_break;
}

bool Input::next_verbatim() {
  kept_.clear();
  replaying_ = false;
  rest_of_line_ = text_ = verbatim_ = {};
  if (!lines_.next()) return false;
  text_ = verbatim_ = lines_.line();
  return true;
}

std::size_t Input::keep(std::string_view text) {
  count_comment(is_comment_line(text) ? verbatim_ : "");
  kept_.push_back(
      {lines_.number(), std::string(text), std::string(text.empty() ? text : verbatim_)});
  return kept_.size() - 1;
}

void Input::split_kept(std::size_t index, const std::vector<std::string>& pieces) {
  const auto line = kept_.begin() + static_cast<std::ptrdiff_t>(index);
  std::vector<KeptLine> lines;
  for (const std::string& piece : pieces) {
    count_comment(piece);
    lines.push_back({line->number, piece, piece});
  }
  kept_.insert(kept_.erase(line), lines.begin(), lines.end());
}

void Input::start_pattern() {
  started_ = true;
  is_wrapped_ = is_wrapped_ || fences_ > 0;
  comment_bytes_ = 0;
}

void Input::read_past_block() {
  kept_.clear();
  started_ = replaying_ = closed_ = false;
}

void Input::check_pattern_size(std::uint64_t bytes) const {
  // A vector that doubles holds its content twice for a moment.
  if (bytes <= budget_ / 2) return;
  throw MemoryError("reading the pattern takes more than the memory budget of " +
                    format_bytes(static_cast<double>(budget_)));
}

bool Input::may_spool(double bytes) const {
  // Far past the budget, so that a refusal can name the true size; but a few bytes that stand for
  // endless cells must not fill the disk.
  const auto text = static_cast<double>(std::max(spooling_.file_bytes, lines_.raw_bytes()));
  return bytes <=
         std::min(spooling_.most_bytes, std::max(2 * static_cast<double>(budget_), 64 * text));
}

void Input::check_spooled_size(std::uint64_t bytes) const {
  if (may_spool(static_cast<double>(bytes))) return;
  throw MemoryError(fmt::format("the pattern needs over {}, and the memory budget is {}",
                                format_bytes(static_cast<double>(bytes)),
                                format_bytes(static_cast<double>(budget_))));
}

void Input::count_comment(std::string_view comment) {
  const std::uint64_t limit = std::min(limits::comment_bytes, budget_ / 4);
  comment_bytes_ += comment.size() + sizeof(KeptLine);
  if (comment_bytes_ > limit) {
    throw Error(fmt::format("the comments take over {} of memory, which is past the limit",
                            format_bytes(static_cast<double>(limit))));
  }
}

}  // namespace swarlife
