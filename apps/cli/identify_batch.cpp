#include "cli/identify_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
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

  /// The job of reporting on a pattern.
  BatchJob job_for(Origin origin, DocumentReader read) {
    return {std::move(read), [this, origin](const BatchResult& result) -> BatchJob::Take {
              return [this, has_failed = result.error.has_value(),
                      report = as_json_ ? to_json(result, *origin.source, origin.line) + '\n'
                                        : text_of(origin, result)] { add(report, has_failed); };
            }};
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
  static std::string text_of(const Origin& origin, const BatchResult& result) {
    std::string text = origin.text() + ":\n";
    if (result.error) return text + "  Error: " + printable(*result.error) + '\n';
    for (const std::string& line : describe(result.identity)) {
      if (!line.empty()) text.append("  ").append(line) += '\n';
    }
    return text;
  }

  void add(const std::string& report, bool has_failed) {
    constexpr std::size_t most_bytes = 1 << 15;
    const std::lock_guard lock(mutex_);
    if (++count_ > 1 && !as_json_) text_ += '\n';
    if (has_failed) ++failures_;
    text_ += report;
    if (is_awaited_ || text_.size() > most_bytes) write();
  }

  void write() {
    if (text_.empty()) return;
    std::fwrite(text_.data(), 1, text_.size(), stdout);
    text_.clear();
    flush_output();
  }

  bool as_json_;
  std::mutex mutex_;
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

  std::optional<BatchJob> next() {
    while (stream_ || next_ != end_) {
      try {
        if (DocumentReader reader = stream_ ? from_stream() : from_next_source()) {
          return reports_.job_for(origin_, std::move(reader));
        }
      } catch (const Error& error) {
        stream_.reset();
        return reports_.job_for({origin_.source}, [error]() -> Document { throw error; });
      }
    }
    return {};
  }

 private:
  DocumentReader from_next_source() {
    const std::string* const source = &*next_++;
    origin_ = {source};
    if (holds_many_patterns(*source)) {
      stream_.emplace(*source == "-"
                          ? PatternStream::of_standard_input(
                                options_.memory, [this](bool waits) { reports_.flush(waits); })
                          : PatternStream::of_file(*source, options_.memory));
      return {};
    }
    return [this, source] { return read_source(*source, options_); };
  }

  DocumentReader from_stream() {
    std::optional<PatternStream::Entry> entry = stream_->next();
    if (!entry) {
      stream_.reset();
      return {};
    }
    origin_.line = entry->line;
    return [this, origin = origin_, entry = *std::move(entry)] {
      ReadOptions options = options_;
      options.warn = [&](const std::string& text) { print_warning(origin.text() + ": " + text); };
      return entry.read(options);
    };
  }

  std::vector<std::string>::const_iterator next_;
  std::vector<std::string>::const_iterator end_;
  const ReadOptions& options_;
  BatchReports& reports_;
  Origin origin_;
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
  identify_jobs([&] { return patterns.next(); }, options);
  reports.flush();
  if (reports.failures() == 0) return exit_done;
  print_error(fmt::format("{} of {} patterns could not be identified",
                          with_commas(reports.failures()), with_commas(reports.count())));
  return exit_failed;
}

}  // namespace swarlife::cli
