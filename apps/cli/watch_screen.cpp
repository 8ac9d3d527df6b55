#include "cli/watch_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/console.hpp"
#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife::cli {
namespace {

constexpr int text_rows = 2;
constexpr int closest_zoom = 2;

std::string shortened(const BigInt& count) {
  const std::string digits = count.get_str();
  if (digits.size() <= 12) return with_commas(count);
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 3), digits.size() - 1);
}

std::string pace_of(const viewer::Player::Update& update) {
  const viewer::Status& status = update.status;
  if (update.busy) return fmt::format("working {:.0f}%", 100 * update.busy->fraction);
  if (!status.playing) return "paused";
  return status.rate > 0 ? abbreviated(status.rate) + " gen/s" : "playing";
}

TextColours text_colours_of(const Rule& rule) {
  const auto variable = [](const char* name) { return environment_variable(name).value_or(""); };
  if (!is_drawn_in_colour(rule) || !variable("NO_COLOR").empty()) return {};
  return {palette_of(theme_of(rule), rule),
          variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit"};
}

}  // namespace

WatchScreen::WatchScreen(const viewer::Player::Update& first, Size characters,
                         std::optional<Glyphs> glyphs)
    : snapshot_(first.status.snapshot),
      characters_(characters),
      glyphs_(glyphs.value_or(Glyphs::blocks)) {
  fit();
  if (!glyphs && zoom_ < 0) toggle_braille();
}

Size WatchScreen::pixels() const {
  const Size each = pixels_per_character(glyphs_);
  return {characters_.width * each.width,
          std::max(characters_.height - text_rows, 1) * each.height};
}

Scale WatchScreen::scale() const { return {1 << std::max(zoom_, 0), std::max(-zoom_, 0)}; }

View WatchScreen::view() const {
  // Large cells start on whole characters.
  const Size size = pixels();
  const auto first_pixel = [&](const BigInt& centre, int length) -> BigInt {
    return scale().to_pixels(centre) - (length - 1) / 2 / scale().pixels * scale().pixels;
  };
  return {scale(), size, first_pixel(centre_x_, size.width), first_pixel(centre_y_, size.height)};
}

Box WatchScreen::subject() const {
  const Box cells =
      snapshot_->moment.pattern.occupied().bounding_box().value_or(Box{centre_x_, centre_y_, 1, 1});
  return grid_worth_showing(snapshot_->moment.rule.grid(), cells).value_or(cells);
}

void WatchScreen::frame_subject(int closest) {
  const Box box = subject();
  const Scale fitting = fitting_scale(box, pixels(), 1 << closest_zoom);
  zoom_ = std::min(closest, bit_length(fitting.pixels) - 1 - fitting.shift);
  const View centred = view_centred_on(box, scale(), pixels());
  const auto middle_cell = [&](const BigInt& first_pixel, int length) -> BigInt {
    return (first_pixel + (length - 1) / 2) << scale().shift >> std::max(zoom_, 0);
  };
  centre_x_ = middle_cell(centred.x, centred.size.width);
  centre_y_ = middle_cell(centred.y, centred.size.height);
}

void WatchScreen::fit() {
  steered_ = false;
  frame_subject(0);
}

void WatchScreen::pan(int across, int down) {
  const auto stride = [&](int length) -> BigInt {
    return BigInt(std::max(length / 8 / scale().pixels, 1)) << scale().shift;
  };
  centre_x_ += across * stride(pixels().width);
  centre_y_ += down * stride(pixels().height);
  following_ = false;
  steered_ = true;
}

void WatchScreen::zoom(int change) {
  zoom_ = std::clamp(zoom_ + change, -max_tree_level, closest_zoom);
  following_ = following_ && change < 0;
}

void WatchScreen::toggle_following() { following_ = !following_; }

void WatchScreen::toggle_braille() {
  if (glyphs_ == Glyphs::ascii) return;
  glyphs_ = glyphs_ == Glyphs::braille ? Glyphs::blocks : Glyphs::braille;
  if (!steered_) fit();
}

/// The camera jumps and then rests, because a picture that shifts in every frame is hard to read.
/// Following, it jumps when any cell leaves the screen; otherwise only when all have.
void WatchScreen::keep_up() {
  if (!snapshot_->bounding_box) return;
  const View shown = view();
  const Box cells = in_pixels(*snapshot_->bounding_box, shown.scale);
  const Box screen{shown.x, shown.y, shown.size.width, shown.size.height};
  const bool any_out = !contains(screen, cells);
  const bool all_out = !overlap(screen, cells);
  if (following_ ? any_out : all_out && !steered_) frame_subject(zoom_);
}

std::string WatchScreen::figures(const viewer::Player::Update& update) const {
  const viewer::Status& status = update.status;
  const std::string zoom = zoom_ >= 0    ? fmt::format("{}:1", 1 << zoom_)
                           : zoom_ > -14 ? fmt::format("1:{}", 1 << -zoom_)
                                         : fmt::format("1:2^{}", -zoom_);
  return fmt::format(" gen {}  pop {}  {}  step {}  zoom {}{}  {}  {}",
                     shortened(snapshot_->moment.generation), shortened(snapshot_->population),
                     pace_of(update), shortened(status.step), zoom, following_ ? " following" : "",
                     status.engine, snapshot_->moment.rule.text());
}

std::vector<std::string> WatchScreen::lines(const viewer::Player::Update& update, Size characters) {
  snapshot_ = update.status.snapshot;
  if (std::exchange(characters_, characters) != characters && !steered_)
    frame_subject(std::max(zoom_, 0));
  keep_up();
  const Rule& rule = snapshot_->moment.rule;
  const TextColours colours = text_colours_of(rule);
  // Without colours, marks could not be told from live cells.
  const bool hides_marks = rule.has_marks() && colours.palette.empty();
  std::vector<std::string> text = as_text(
      paint(snapshot_->rasteriser, hides_marks ? rule.base() : rule, view()), glyphs_, colours);
  std::string bar = figures(update);
  bar.resize(characters.width, ' ');
  text.push_back("\x1b[7m" + bar + "\x1b[0m");
  const std::string keys =
      " q quit  space pause  . step  [ ] speed  arrows pan  + - zoom  f fit  l follow";
  const std::string& failure = update.status.failure;
  text.push_back(failure.empty() ? "\x1b[2m" + keys.substr(0, characters.width) + "\x1b[0m"
                                 : " " + printable(failure));
  text.resize(std::min<std::size_t>(text.size(), characters.height));
  return text;
}

}  // namespace swarlife::cli
