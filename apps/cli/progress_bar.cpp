#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/console.hpp"
#include "os/program/terminal.hpp"
#include "support/numbers.hpp"

namespace swarlife::cli {
namespace {

constexpr double seconds_before_first_draw = 0.5;
constexpr double seconds_between_draws = 0.1;
constexpr double seconds_between_samples = 5;

}  // namespace

ProgressBar::ProgressBar(const BigInt& total)
    : total_(ratio(total, 1)), on_terminal_(is_terminal(stderr)) {}

void ProgressBar::update(const Progress& progress) {
  if (!is_due(progress.fraction)) return;
  std::string rest = "  " + std::string(progress.engine);
  if (progress.memory > 0) rest += "  " + format_bytes(static_cast<double>(progress.memory));
  draw(progress.fraction, "gen " + abbreviated(ratio(progress.generation, 1)), "gen", rest);
}

void ProgressBar::update(std::uint64_t done, std::string_view things) {
  const double share = static_cast<double>(done) / std::max(total_, 1.0);
  if (is_due(share)) draw(share, fmt::format("{} {}", with_commas(done), things), things, "");
}

void ProgressBar::update_share(double share, const std::string& note) {
  if (is_due(share)) draw(share, note, "", "");
}

void ProgressBar::hide() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

bool ProgressBar::is_due(double done) {
  if (!on_terminal_) return false;
  const double now = clock_.seconds();
  if (now < seconds_before_first_draw || now - drawn_at_ < seconds_between_draws) return false;
  drawn_at_ = now;
  if (now - newer_.seconds >= seconds_between_samples && done > newer_.done) {
    older_ = newer_;
    newer_ = {now, done};
  }
  return !in_background();
}

void ProgressBar::draw(double done, const std::string& count, std::string_view unit,
                       const std::string& rest) {
  constexpr std::string_view spinner = "|/-\\";
  const bool has_end = total_ > 0;
  const double speed = (done - older_.done) / (drawn_at_ - older_.seconds);
  std::string text = has_end ? fmt::format("{:5.1f}%  {}", 100 * done, count) : count;
  if (speed > 0 && !unit.empty()) {
    text += fmt::format("  {} {}/s", abbreviated(speed * std::max(total_, 1.0)), unit);
  }
  if (speed > 0 && has_end) {
    text += fmt::format("  {} left", format_duration(std::max((1 - done) / speed, 1.0)));
  }

  // The width depends on the terminal alone, so the bar stands still as the figures change.
  const std::size_t columns = terminal_columns() - 1;
  const std::size_t width = has_end ? std::clamp<std::size_t>(columns, 76, 110) - 68 : 1;
  std::string bar(has_end ? static_cast<std::size_t>(done * static_cast<double>(width)) : 0, '#');
  bar += spinner[static_cast<std::size_t>(drawn_at_ / seconds_between_draws) % spinner.size()];
  bar.resize(width, ' ');
  const std::string line = ("[" + bar + "] " + text + rest).substr(0, columns);
  std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
  visible_ = true;
}

}  // namespace swarlife::cli
