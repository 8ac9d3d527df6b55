#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "swarlife/search.hpp"

namespace swarlife::cli {

/// All that the search command does around the soups: resuming, progress, rare finds, checkpoints
/// and the results. Under MPI only the leader has one.
class SearchLedger {
 public:
  /// Checks the destinations, and reads the checkpoint if there is one.
  SearchLedger(const Arguments& arguments, SearchOptions options);

  /// The soups that are still to be run, with a seed.
  [[nodiscard]] const SearchOptions& remaining() const { return remaining_; }

  /// Of the remaining soups. False once a signal has asked for a stop.
  bool note(const SearchProgress& progress);

  /// Takes the census of the remaining soups, or of the first of them. Returns the exit status.
  int finish(const Census& census, int signal);

 private:
  void greet();
  void save_checkpoint(const Census& census);

  const Arguments& arguments_;
  SearchOptions remaining_;
  std::optional<SearchCheckpoint> checkpoint_;
  double seconds_between_checkpoints_;
  Census earlier_;
  std::optional<ProgressBar> bar_;
  bool has_greeted_ = false;
  Stopwatch clock_;
  Stopwatch since_checkpoint_;
};

}  // namespace swarlife::cli
