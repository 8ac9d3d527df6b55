// Knows only where formats begin and end. read_text() does the rest, and names what is wrong.

#include <utility>

#include "formats/apgcode.hpp"
#include "formats/input.hpp"
#include "formats/lookahead.hpp"
#include "formats/reading.hpp"
#include "formats/rle_header.hpp"
#include "os/atomic_file.hpp"
#include "os/machine.hpp"
#include "rule/spelling.hpp"
#include "swarlife/error.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

bool starts_other_format(std::string_view line) {
  return starts_macrocell(line) || starts_mcell(line) || take_prefix(line, "#life 1");
}

/// A damaged header counts, since its cells must not be run without it under another rule.
bool holds_header(std::string_view line) {
  return has_any_of(line, "=") && (starts_rle_header(line) || find_rle_header(line) != npos ||
                                   lowercase(line).find("rule") != npos);
}

bool is_row_of_picture(std::string_view line) {
  return consists_of(line, ".Oo*") && !consists_of(line, "o");
}

/// Whether the rule of an RLE may be that of a file behind its cells.
bool may_bring_its_rule(std::string_view rle) {
  const std::size_t start = find_rle_header(rle);
  if (start == npos) return false;
  const HeaderLine header = split_rle_header(rle.substr(start, rle.find('\n', start) - start));
  return header.rule && may_name_a_file(*header.rule);
}

}  // namespace

class PatternStream::Cutter {
 public:
  Cutter(ByteSource bytes, std::uint64_t memory)
      : bytes_(std::move(bytes)), memory_(memory_budget(memory)) {}

  void set_folder(std::string folder) { folder_ = std::move(folder); }

  std::optional<Entry> next() {
    entry_ = {.folder = folder_};
    state_ = State::comments;
    while (next_line()) {
      if (entry_.line == 0 && input_->text().empty()) continue;
      if (entry_.line == 0) entry_.line = input_->line();
      const Fit fit = fit_of(input_->text());
      is_line_held_ = fit == Fit::beyond;
      if (!is_line_held_) add_line();
      if (fit != Fit::within && (is_line_held_ || !finds_rule_file())) return std::move(entry_);
    }
    // Comments at the very end belong to nothing.
    return state_ == State::comments ? std::nullopt : std::optional(std::move(entry_));
  }

 private:
  enum class State { comments, rle, bare_rle, picture, bare_picture, rule_file, other };
  enum class Fit { within, last, beyond };

  bool next_line() {
    // Not before now, because it waits for the first bytes.
    if (!input_) input_.emplace(std::move(bytes_), 2 * memory_, WarningHandler{}, Delivery::prompt);
    return std::exchange(is_line_held_, false) || input_->next();
  }

  void add_line() {
    const bool is_comment = is_comment_line(input_->text());
    const std::string_view line = is_comment ? input_->verbatim() : input_->indented_text();
    entry_.is_cut = entry_.is_cut || entry_.text.size() + line.size() > memory_ / 4;
    if (!entry_.is_cut) entry_.text.append(line) += '\n';
  }

  /// Looks behind an RLE, but only at what has been sent.
  bool finds_rule_file() {
    if (state_ != State::rle || !input_->has_more_at_hand()) return false;
    while (input_->has_more_at_hand() && input_->next()) {
      if (input_->text().empty()) continue;
      is_line_held_ = true;
      if (!input_->text().starts_with("@RULE") || !may_bring_its_rule(entry_.text)) return false;
      state_ = State::rule_file;
      return true;
    }
    return false;
  }

  Fit fit_of(std::string_view line) {
    if (state_ == State::comments) return fit_of_first(line);
    if (starts_other_format(line) || find_rle_header(line) == 0) return Fit::beyond;
    if (state_ == State::rule_file) {
      const bool starts_next = line.starts_with("#CXRLE") || looks_like_apgcode(line) ||
                               (line.ends_with('!') && looks_like_rle_data(line));
      return starts_next ? Fit::beyond : Fit::within;
    }
    if (state_ == State::other) return Fit::within;
    if (line.empty()) {
      return state_ == State::rle || state_ == State::picture ? Fit::within : Fit::last;
    }
    if (state_ == State::picture || state_ == State::bare_picture) {
      return consists_of(line, ".Oo*") ? Fit::within : Fit::beyond;
    }
    return line[0] != '#' && has_any_of(line, "!") ? Fit::last : Fit::within;
  }

  Fit fit_of_first(std::string_view line) {
    const bool is_closed = has_any_of(line, "!");
    entry_.is_pattern = true;
    if (starts_other_format(line)) {
      state_ = State::other;
    } else if (line.empty() || (is_comment_line(line) && (line != "!" || !entry_.text.empty()))) {
      // Unless it is a post that was run together on one line.
      entry_.is_pattern = line.starts_with('#') && is_closed && find_rle_header(line) != npos;
      if (entry_.is_pattern) return Fit::last;
    } else if (holds_header(line) || looks_like_rle_data(line) || line == "!") {
      state_ = holds_header(line) ? State::rle : State::bare_rle;
      if (is_closed) return Fit::last;
    } else if (is_row_of_picture(line)) {
      state_ = entry_.text.starts_with('!') ? State::picture : State::bare_picture;
    } else {
      entry_.is_pattern = looks_like_apgcode(line) || find_builtin(line) != nullptr;
      if (entry_.is_pattern) entry_.text.clear();
      return Fit::last;
    }
    return Fit::within;
  }

  ByteSource bytes_;
  std::uint64_t memory_;
  std::string folder_;
  std::optional<Input> input_;
  Entry entry_;
  State state_ = State::comments;
  bool is_line_held_ = false;
};

Document PatternStream::Entry::read(const ReadOptions& options) const {
  if (is_cut) throw MemoryError("the pattern's text is over a quarter of its memory budget");
  if (folder.empty()) return read_text(text, options);
  ReadOptions beside = options;
  beside.rule_folders.insert(beside.rule_folders.begin(), folder);
  return read_text(text, beside);
}

PatternStream::PatternStream(ByteSource bytes, std::uint64_t memory)
    : cutter_(std::make_unique<Cutter>(std::move(bytes), memory)) {}

PatternStream PatternStream::of_file(const std::filesystem::path& path, std::uint64_t memory) {
  PatternStream stream(bytes_of_file(path), memory);
  stream.cutter_->set_folder(folder_of(path).string());
  return stream;
}

PatternStream PatternStream::of_standard_input(std::uint64_t memory,
                                               std::function<void(bool)> waiting) {
  if (!waiting) return PatternStream(bytes_of_standard_input(), memory);
  return PatternStream(
      [bytes = bytes_of_standard_input(), waiting = std::move(waiting)](std::span<char> buffer) {
        waiting(true);
        const std::size_t count = bytes(buffer);
        waiting(false);
        return count;
      },
      memory);
}

PatternStream::PatternStream(PatternStream&& other) noexcept = default;
PatternStream& PatternStream::operator=(PatternStream&& other) noexcept = default;
PatternStream::~PatternStream() = default;

std::optional<PatternStream::Entry> PatternStream::next() { return cutter_->next(); }

}  // namespace swarlife
