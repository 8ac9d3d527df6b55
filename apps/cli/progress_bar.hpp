#pragma once

#include <string>

#include "support/stopwatch.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// One line on standard error, drawn only on a terminal and only once a run has lasted a while.
class ProgressBar {
 public:
  /// For a run of this many generations, which starts now.
  explicit ProgressBar(const BigInt& generations);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  /// `progress.fraction` is of the whole run. Call it as often as you like.
  void update(const Progress& progress);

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
  [[nodiscard]] std::string line(const Progress& progress, std::size_t columns) const;

  double generations_;
  bool on_terminal_;
  bool visible_ = false;
  Stopwatch clock_;
  double drawn_at_ = 0;
  // The rate comes from the last few seconds, because patterns speed up and slow down.
  struct Sample {
    double seconds = 0;
    double fraction = 0;
  };
  Sample older_;
  Sample newer_;
};

}  // namespace swarlife::cli
