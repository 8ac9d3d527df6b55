#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/stopwatch.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// One line on standard error, drawn only on a terminal and only once a run has lasted a while.
class ProgressBar {
 public:
  /// For a run of this many generations or other things, which starts now. 0 is without end.
  explicit ProgressBar(const BigInt& total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  /// `progress.fraction` is of the whole run. Call it as often as you like.
  void update(const Progress& progress);

  /// The same for a run that counts other things, such as "soups".
  void update(std::uint64_t done, std::string_view things);

  /// The same for a run of which only the share is known. `note` stands beside it.
  void update_share(double share, const std::string& note);

  /// Updates the bar, and never stops a run.
  ProgressHook hook() {
    return [this](const Progress& progress) {
      update(progress);
      return true;
    };
  }

  /// Makes room for other output. The next update brings the bar back.
  void hide();

 private:
  /// Whether to draw now. `done` is the share of the run, or a count if it has no end.
  bool is_due(double done);

  /// `count` says how far that is, and `unit` stands before "/s".
  void draw(double done, const std::string& count, std::string_view unit, const std::string& rest);

  double total_;
  bool on_terminal_;
  bool visible_ = false;
  Stopwatch clock_;
  double drawn_at_ = 0;
  // The rate comes from the last few seconds, because patterns speed up and slow down.
  struct Sample {
    double seconds = 0;
    double done = 0;
  };
  Sample older_;
  Sample newer_;
};

}  // namespace swarlife::cli
