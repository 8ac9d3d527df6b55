#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "cli/console.hpp"
#include "support/numbers.hpp"

namespace swarlife::cli {
namespace {

constexpr double seconds_before_first_draw = 0.5;
constexpr double seconds_between_draws = 0.1;
constexpr double seconds_between_samples = 5;

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// A job in the background must not scribble over the user's prompt.
bool in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

}  // namespace

ProgressBar::ProgressBar(const BigInt& generations)
    : generations_(ratio(generations, 1)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(const Progress& progress) {
  if (!on_terminal_) return;
  const double now = clock_.seconds();
  if (now < seconds_before_first_draw || now - drawn_at_ < seconds_between_draws) return;
  drawn_at_ = now;
  if (now - newer_.seconds >= seconds_between_samples && progress.fraction > newer_.fraction) {
    older_ = newer_;
    newer_ = {now, progress.fraction};
  }
  if (in_background()) return;
  std::fputs(("\r" + line(progress, terminal_columns() - 1) + "\x1b[K").c_str(), stderr);
  visible_ = true;
}

void ProgressBar::hide() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

std::string ProgressBar::line(const Progress& progress, std::size_t columns) const {
  constexpr std::string_view spinner = "|/-\\";
  const double speed = (progress.fraction - older_.fraction) / (drawn_at_ - older_.seconds);
  std::string text = fmt::format("{:5.1f}%  gen {}", 100 * progress.fraction,
                                 abbreviated(ratio(progress.generation, 1)));
  if (speed > 0) {
    text += fmt::format("  {} gen/s  {} left", abbreviated(speed * generations_),
                        format_duration(std::max((1 - progress.fraction) / speed, 1.0)));
  }
  text += "  " + std::string(progress.engine);
  if (progress.memory > 0) text += "  " + format_bytes(static_cast<double>(progress.memory));

  // The width depends on the terminal alone, so the bar stands still as the figures change.
  const std::size_t width = std::clamp<std::size_t>(columns, 76, 110) - 68;
  std::string bar(static_cast<std::size_t>(progress.fraction * static_cast<double>(width)), '#');
  bar += spinner[static_cast<std::size_t>(drawn_at_ / seconds_between_draws) % spinner.size()];
  bar.resize(width, ' ');
  return ("[" + bar + "] " + text).substr(0, columns);
}

}  // namespace swarlife::cli
