#include "cli/search_ledger.hpp"

#include <fmt/core.h>

#include "cli/census_report.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "os/program/signals.hpp"
#include "support/numbers.hpp"
#include "support/values.hpp"
#include "swarlife/error.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::cli {
namespace {

/// A census is small, so it is saved far more often than a run's cells.
constexpr double default_seconds_between_censuses = 30;

void check_checkpoint_name(const std::string& checkpoint, const Arguments& arguments) {
  // The JSON is the checkpoint, so only the other formats could spoil it.
  for (const std::string& output : arguments.texts("--output")) {
    if (is_same_file(output, checkpoint) && census_format_of(output) != CensusFormat::json) {
      throw UsageError("--checkpoint and --output must be different files");
    }
  }
}

}  // namespace

SearchLedger::SearchLedger(const Arguments& arguments, SearchOptions options)
    : arguments_(arguments),
      remaining_(std::move(options)),
      seconds_between_checkpoints_(arguments.get("--checkpoint-every", parse_duration)
                                       .value_or(default_seconds_between_censuses)) {
  arguments.require_with("--checkpoint-every", "--checkpoint");
  check_census_outputs(arguments);
  if (!arguments.has("--seed")) remaining_.seed = remaining_.patterns ? "soup" : random_seed();
  earlier_ = empty_census(remaining_);
  if (const std::optional<std::string> path = checkpoint_path(arguments)) {
    check_checkpoint_name(*path, arguments);
    checkpoint_.emplace(*path, remaining_, !arguments.has("--seed"));
    earlier_ = checkpoint_->earlier();
    remaining_ = checkpoint_->remaining();
  }
  bar_.emplace(remaining_.soups.value_or(0));
}

// Not before the search has accepted its options, or a refused one would leave a checkpoint.
void SearchLedger::greet() {
  has_greeted_ = true;
  if (earlier_.soups() != 0) {
    print_note(fmt::format("resuming {} after {} soups",
                           arguments_.text("--checkpoint").value_or(""),
                           with_commas(earlier_.soups())));
  }
  if (remaining_.patterns) return;
  if (!arguments_.has("--seed")) print_note("the seed is " + remaining_.seed);
  if (!remaining_.soups && !remaining_.seconds) print_note("searching until Ctrl-C");
}

void SearchLedger::save_checkpoint(const Census& census) {
  try {
    checkpoint_->save(census);
  } catch (const Error& error) {
    bar_->hide();
    print_warning(std::string(error.what()) + "; the search goes on");
  }
  since_checkpoint_.restart();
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
  if (progress.has_failed) {
    finish(progress.census(), 0);
  } else if (checkpoint_ && (is_first || is_due)) {
    save_checkpoint(progress.census());
  }
  return stop_signal() == 0;
}

int SearchLedger::finish(const Census& census, int signal) {
  bar_->hide();
  const SearchPace pace{census.soups(), clock_.seconds()};
  const Census all = checkpoint_ ? checkpoint_->with_earlier(census) : census;
  const bool is_cut_short =
      census.soups() != remaining_.soups && (signal != 0 || !remaining_.patterns);
  int status = is_cut_short && signal != 0 ? exit_status_for(signal) : exit_done;
  try {
    if (checkpoint_) checkpoint_->save(census);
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
