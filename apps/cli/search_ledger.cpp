#include "cli/search_ledger.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/census_report.hpp"
#include "cli/console.hpp"
#include "cli/signals.hpp"
#include "cli/values.hpp"
#include "os/atomic_file.hpp"
#include "search/soup.hpp"
#include "support/text.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::cli {
namespace {

/// A census is small, so it is saved far more often than a run's cells.
constexpr double default_seconds_between_censuses = 30;

void save_search_checkpoint(const std::string& path, const Census& census) {
  AtomicFile file(path);
  file.write(write_census_text(census));
  file.commit();
}

void check_checkpoint_name(const std::string& checkpoint, const Arguments& arguments) {
  if (checkpoint.empty() || checkpoint == "-") throw UsageError("--checkpoint must name a file");
  const auto resolved = [](const std::string& path) {
    std::error_code reported_when_opened;
    return weakly_canonical(std::filesystem::current_path() / path, reported_when_opened);
  };
  // The JSON is the checkpoint, so only the other formats could spoil it.
  for (const std::string& output : arguments.texts("--output")) {
    if (resolved(output) == resolved(checkpoint) &&
        census_format_of(output) != CensusFormat::json) {
      throw UsageError("--checkpoint and --output must be different files");
    }
  }
}

}  // namespace

SearchLedger::SearchLedger(const Arguments& arguments, SearchOptions options)
    : arguments_(arguments),
      remaining_(std::move(options)),
      checkpoint_(arguments.text("--checkpoint")),
      seconds_between_checkpoints_(arguments.get("--checkpoint-every", parse_duration)
                                       .value_or(default_seconds_between_censuses)) {
  arguments.require_with("--checkpoint-every", "--checkpoint");
  check_census_outputs(arguments);
  if (!arguments.has("--seed")) remaining_.seed = random_seed();
  earlier_ = {remaining_.rule,
              std::string(name_of(soup_symmetry(remaining_.symmetry))),
              {{remaining_.seed, remaining_.first, 0}}};
  if (checkpoint_) {
    check_checkpoint_name(*checkpoint_, arguments);
    lock_.emplace(*checkpoint_);
    std::error_code reported_when_read;
    if (std::filesystem::file_size(*checkpoint_, reported_when_read) != 0 &&
        std::filesystem::exists(*checkpoint_)) {
      resume();
    }
  }
  bar_.emplace(remaining_.soups.value_or(0));
}

void SearchLedger::resume() {
  Census saved = read_census_file(*checkpoint_);
  const auto require = [&](bool holds, const std::string& difference) {
    if (holds) return;
    throw Error(
        fmt::format("{} is the checkpoint of another search: {}", *checkpoint_, difference));
  };
  require(saved.ranges.size() == 1, "its soups are not one range");
  const Census::Range range = saved.ranges.front();
  require(saved.rule == earlier_.rule, "its rule is " + saved.rule.text());
  require(saved.symmetry == earlier_.symmetry, "its symmetry is " + saved.symmetry);
  require(!arguments_.has("--seed") || range.seed == remaining_.seed,
          "its seed is " + excerpt(range.seed));
  require(range.first == remaining_.first, fmt::format("its first soup is {}", range.first));
  require(range.count <= remaining_.soups.value_or(range.count),
          "it already has " + with_commas(range.count) + " soups");
  earlier_ = std::move(saved);
  remaining_.seed = range.seed;
  remaining_.first += range.count;
  if (remaining_.soups) *remaining_.soups -= range.count;
}

// Not before the search has accepted its options, or a refused one would leave a checkpoint.
void SearchLedger::greet() {
  has_greeted_ = true;
  if (earlier_.soups() != 0) {
    print_note(
        fmt::format("resuming {} after {} soups", *checkpoint_, with_commas(earlier_.soups())));
  }
  if (!arguments_.has("--seed")) print_note("the seed is " + remaining_.seed);
  if (!remaining_.soups) print_note("searching until Ctrl-C");
}

Census SearchLedger::with_earlier(const Census& census) const {
  Census all = earlier_;
  all.merge(census);
  return all;
}

bool SearchLedger::note(const SearchProgress& progress) {
  const bool is_first = !has_greeted_ && progress.soups != 0;
  if (is_first) greet();
  for (const auto& [code, soup] : progress.finds) {
    if (earlier_.objects.contains(code)) continue;
    bar_->hide();
    const std::string_view name = common_name(code);
    print_note(fmt::format("found {}{}: {}", code, name.empty() ? "" : fmt::format(" ({})", name),
                           view_command_for(soup, earlier_)));
  }
  bar_->update(progress.soups, "soups");
  const bool is_due = has_greeted_ && since_checkpoint_.seconds() >= seconds_between_checkpoints_;
  if (checkpoint_ && (is_first || is_due)) {
    try {
      save_search_checkpoint(*checkpoint_, with_earlier(progress.census()));
    } catch (const Error& error) {
      bar_->hide();
      print_warning(std::string(error.what()) + "; the search goes on");
    }
    since_checkpoint_.restart();
  }
  return stop_signal() == 0;
}

int SearchLedger::finish(const Census& census, int signal) {
  bar_->hide();
  const SearchPace pace{census.soups(), clock_.seconds()};
  const Census all = with_earlier(census);
  const bool is_cut_short = census.soups() != remaining_.soups;
  int status = is_cut_short ? exit_status_for(signal) : exit_done;
  try {
    if (checkpoint_) save_search_checkpoint(*checkpoint_, all);
  } catch (const Error& error) {
    print_error(error.what());
    status = exit_failed;
  }
  deliver_census(arguments_, all, pace);
  if (is_cut_short) {
    print_note(fmt::format(
        "stopped after {} soups; {}", with_commas(all.soups()),
        checkpoint_ ? "the same command resumes"
                    : fmt::format("the next is --first {}", remaining_.first + census.soups())));
  }
  return status;
}

}  // namespace swarlife::cli
