#include "cli/identify_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <utility>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/sources.hpp"

namespace swarlife::cli {
namespace {

/// Where a pattern came from. The line is 0 if it is all of its source.
struct Origin {
  const std::string* source = nullptr;
  std::int64_t line = 0;

  [[nodiscard]] std::string text() const {
    const std::string name = *source == "-" ? "standard input" : printable(*source);
    return line == 0 ? name : fmt::format("{}:{}", name, line);
  }
};

/// Writes whole reports only, so that Ctrl-C leaves no half line. Any thread may use it.
class BatchReports {
 public:
  explicit BatchReports(bool as_json) : as_json_(as_json) {}

  void expect(Origin origin) {
    const std::lock_guard lock(mutex_);
    origins_.push_back(origin);
  }

  void add(const BatchResult& result) {
    constexpr std::size_t most_bytes = 1 << 15;
    const std::lock_guard lock(mutex_);
    const Origin origin = origins_.front();
    origins_.pop_front();
    ++count_;
    if (result.error) ++failures_;
    if (as_json_) {
      text_.append(to_json(result, *origin.source, origin.line)) += '\n';
    } else {
      add_text(origin, result);
    }
    if (is_awaited_ || text_.size() > most_bytes) write();
  }

  /// While the input is awaited, whoever sends it may be waiting for the reports.
  void flush(bool is_awaited) {
    const std::lock_guard lock(mutex_);
    is_awaited_ = is_awaited;
    write();
  }

  void flush() {
    const std::lock_guard lock(mutex_);
    write();
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t failures() const { return failures_; }

 private:
  void add_text(const Origin& origin, const BatchResult& result) {
    text_.append(count_ > 1 ? "\n" : "").append(origin.text()).append(":\n");
    if (result.error) {
      text_.append("  Error: ").append(printable(*result.error)) += '\n';
      return;
    }
    for (const std::string& line : describe(result.identity)) {
      if (!line.empty()) text_.append("  ").append(line) += '\n';
    }
  }

  void write() {
    if (text_.empty()) return;
    std::fwrite(text_.data(), 1, text_.size(), stdout);
    text_.clear();
    flush_output();
  }

  bool as_json_;
  std::mutex mutex_;
  std::deque<Origin> origins_;
  std::string text_;
  bool is_awaited_ = false;
  std::int64_t count_ = 0;
  std::int64_t failures_ = 0;
};

/// A file of one pattern is read as every command reads it, with any prose around it.
bool holds_many_patterns(const std::string& source) {
  constexpr std::int64_t lines_to_look_at = 1 << 14;
  std::error_code ignored;
  if (source == "-" || std::filesystem::is_fifo(source, ignored)) return true;
  if (!std::filesystem::is_regular_file(source, ignored)) return false;
  try {
    PatternStream start = PatternStream::of_file(source);
    int patterns = 0;
    while (const std::optional<PatternStream::Entry> entry = start.next()) {
      if (entry->line > lines_to_look_at && patterns == 0) break;
      if (entry->is_pattern && ++patterns > 1) return true;
    }
  } catch (const Error&) {
    // Reading it in earnest will name the fault.
  }
  return false;
}

class BatchSources {
 public:
  BatchSources(const std::vector<std::string>& sources, const ReadOptions& options,
               BatchReports& reports)
      : next_(sources.begin()), end_(sources.end()), options_(options), reports_(reports) {}

  DocumentReader next() {
    while (stream_ || next_ != end_) {
      try {
        if (DocumentReader reader = stream_ ? from_stream() : from_next_source()) return reader;
      } catch (const Error& error) {
        stream_.reset();
        reports_.expect({source_});
        return [error]() -> Document { throw error; };
      }
    }
    return {};
  }

 private:
  DocumentReader from_next_source() {
    source_ = &*next_++;
    if (holds_many_patterns(*source_)) {
      stream_.emplace(*source_ == "-"
                          ? PatternStream::of_standard_input(
                                options_.memory, [this](bool waits) { reports_.flush(waits); })
                          : PatternStream::of_file(*source_, options_.memory));
      return {};
    }
    reports_.expect({source_});
    return [this, source = source_] { return read_source(*source, options_); };
  }

  DocumentReader from_stream() {
    std::optional<PatternStream::Entry> entry = stream_->next();
    if (!entry) {
      stream_.reset();
      return {};
    }
    const Origin origin{source_, entry->line};
    reports_.expect(origin);
    return [this, origin, entry = *std::move(entry)] {
      ReadOptions options = options_;
      options.warn = [&](const std::string& text) { print_warning(origin.text() + ": " + text); };
      return entry.read(options);
    };
  }

  std::vector<std::string>::const_iterator next_;
  std::vector<std::string>::const_iterator end_;
  const ReadOptions& options_;
  BatchReports& reports_;
  const std::string* source_ = nullptr;
  std::optional<PatternStream> stream_;
};

}  // namespace

int identify_batch(const std::vector<std::string>& sources, ReadOptions reading,
                   IdentifyOptions options, bool as_json) {
  options.universe.memory = memory_budget(options.universe.memory);
  const unsigned threads = options.universe.threads;
  reading.memory = options.universe.memory / std::min(threads == 0 ? ~0U : threads, usable_cores());
  BatchReports reports(as_json);
  BatchSources patterns(sources, reading, reports);
  options.hook = [&](const Progress&) {
    reports.flush();
    return true;
  };
  identify_each([&] { return patterns.next(); },
                [&](const BatchResult& result) { reports.add(result); }, options);
  reports.flush();
  if (reports.failures() == 0) return exit_done;
  print_error(fmt::format("{} of {} patterns could not be identified",
                          with_commas(reports.failures()), with_commas(reports.count())));
  return exit_failed;
}

}  // namespace swarlife::cli
