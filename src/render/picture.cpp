#include "swarlife/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "os/machine.hpp"
#include "render/image_files.hpp"
#include "render/loop.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::inline render {
namespace {

Box box_of(const std::optional<Box>& cells) { return cells.value_or(Box{0, 0, 1, 1}); }

Palette palette_for(const Framing& framing, const Rule& rule) {
  const bool has_own_theme = !framing.is_theme_chosen && is_drawn_in_colour(rule);
  return palette_of(has_own_theme ? theme_of(rule) : framing.theme, rule);
}

Box with_margin(const Grid& grid, const Box& cells) {
  return grid_worth_showing(grid, cells)
      .value_or(grown(cells, 2 + std::max(cells.width, cells.height) / 50));
}

Scale scale_for(const Box& box, const Framing& framing, int usual_side, CellShape shape) {
  if (const std::optional<Scale>& given = framing.scale) {
    return given->pixels >= least_pixels_with_shape ? Scale{given->pixels, 0, shape} : *given;
  }
  return framing.size ? fitting_scale(box, *framing.size, longest_picture_side, shape)
                      : fitting_scale(box, {usual_side, usual_side}, 24, shape);
}

View view_for(const Box& box, const Framing& framing, int usual_side, CellShape shape) {
  const Scale scale = scale_for(box, framing, usual_side, shape);
  if (framing.size) return view_centred_on(box, scale, *framing.size);
  const Box pixels = in_pixels(box, scale);
  if (std::max(pixels.width, pixels.height) > longest_picture_side) {
    throw Error(fmt::format(
        "at this zoom the picture would be {} by {} pixels, and the limit is {} a side; "
        "zoom out, or give a size or a region",
        pixels.width.get_str(), pixels.height.get_str(), longest_picture_side));
  }
  return view_centred_on(
      box, scale,
      {static_cast<int>(pixels.width.get_si()), static_cast<int>(pixels.height.get_si())});
}

StripPainter painter_of(const Pattern& pattern, const Rule& rule, const View& view) {
  return [rasteriser = std::make_shared<Rasteriser>(pattern), rule, view](int top, int rows) {
    stop_point();
    return paint(*rasteriser, rule, {view.scale, {view.size.width, rows}, view.x, view.y + top});
  };
}

/// A ship that goes round a torus until it is back where it started.
Motion round_trip(const Grid& torus, const Motion& motion) {
  const auto turns_to_close = [](const BigInt& move, std::int64_t side) -> BigInt {
    return side / gcd(move, BigInt(side));
  };
  // Close the axis whose seam shifts the other one first.
  const bool down_first = torus.shift_x != 0;
  const BigInt first =
      down_first ? turns_to_close(motion.dy, torus.height) : turns_to_close(motion.dx, torus.width);
  const BigInt second =
      down_first
          ? turns_to_close(first * motion.dx + first * motion.dy / torus.height * torus.shift_x,
                           torus.width)
          : turns_to_close(first * motion.dy + first * motion.dx / torus.width * torus.shift_y,
                           torus.height);
  return {motion.period * first * second};
}

/// Which generations an animation shows, and where the camera is at each.
class Shoot {
 public:
  Shoot(const Document& document, const Framing& framing, const Filming& filming)
      : document_(document),
        filming_(filming),
        loop_(find_loop(document, framing.region, filming.universe, hook())) {
    const bool is_ship = loop_ && loop_->motion.moves();
    const bool on_small_torus = is_ship && grid_worth_showing(document.rule.grid(), first_box_);
    follow_ = filming.follow.value_or(is_ship && !on_small_torus && !framing.region);
    if (on_small_torus && !follow_) loop_->motion = round_trip(document.rule.grid(), loop_->motion);
    if (is_ship && !on_small_torus && !follow_) loop_.reset();
    // An envelope is whole after one period.
    if (loop_ && !loop_->motion.moves() && document.rule.has_marks())
      loop_->lead_in += loop_->motion.period;
    choose_frames();
    const std::optional<Box> window = loop_ && !follow_ ? loop_->window : std::nullopt;
    const std::optional<Box> fixed = framing.region ? framing.region : window;
    view_ = view_for(fixed ? *fixed : with_margin(document.rule.grid(), box_of_all_frames()),
                     framing, 640, document.rule.cell_shape());
  }

  Film film(const ByteSink& sink, const Palette& palette) {
    Universe universe = start();
    int frame = 0;
    const auto next_frame = [&]() -> StripPainter {
      if (frame == frames_) return {};
      go_to(universe, frame);
      const Pixel offset = camera_offset(universe, frame++, view_.scale);
      return painter_of(view_of(universe), document_.rule,
                        {view_.scale, view_.size, view_.x + offset.x, view_.y + offset.y});
    };
    const bool leaves_trail = loop_ && loop_->motion.moves() && document_.rule.has_marks();
    const int rate = filming_.frames_per_second.value_or(std::clamp(frames_ * 2 / 3, 5, 25));
    const std::uint64_t room = memory_budget(filming_.universe.memory) / 8;
    encode_gif(sink, view_.size, palette, rate, room, next_frame);
    return {frames_, span_, loop_ && span_ % loop_->motion.period == 0 && !leaves_trail};
  }

 private:
  [[nodiscard]] ProgressHook hook() const {
    return [this](const Progress& progress) {
      if (filming_.hook) filming_.hook(progress);
      return true;
    };
  }

  void choose_frames() {
    constexpr int usual_frames = 200;
    constexpr int most_frames_in_a_loop = 600;
    // Under B0 every other generation is a negative, and showing both would strobe.
    const BigInt step = filming_.step.value_or(document_.rule.alternates() ? 2 : 1);
    if (!loop_ || filming_.frames) {
      frames_ = filming_.frames.value_or(usual_frames);
      span_ = frames_ * step;
      return;
    }
    span_ = lcm(loop_->motion.period, step);
    frames_ = static_cast<int>(at_most(span_ / step, most_frames_in_a_loop));
    // A period that is too long is thinned out, unless the user chose the step.
    if (filming_.step) span_ = frames_ * step;
    grain_ = step;
  }

  [[nodiscard]] BigInt time_of(int frame) const {
    return span_ / grain_ * frame / frames_ * grain_;
  }

  [[nodiscard]] Universe start() const {
    UniverseOptions options = filming_.universe;
    options.follow_marks = true;
    return Universe(document_.pattern, document_.rule, document_.generation, options);
  }

  void go_to(Universe& universe, int frame) const {
    const BigInt first = document_.generation + (loop_ ? loop_->lead_in : 0);
    stop_point();
    const auto report = [&](Progress progress) {
      progress.fraction = (frame + progress.fraction) / frames_;
      return hook()(progress);
    };
    universe.advance(first + time_of(frame) - universe.generation(), report);
    report({universe.generation(), 1, universe.engine()});
  }

  /// A ship is followed at its mean speed, so that it does not shake and the loop closes.
  [[nodiscard]] Pixel camera_offset(const Universe& universe, int frame, Scale scale) const {
    if (!follow_) return {};
    if (loop_ && !loop_->window) {
      const Motion& motion = loop_->motion;
      const Pixel far = scale.pixel_of(motion.dx * time_of(frame), motion.dy * time_of(frame));
      return {far.x / motion.period, far.y / motion.period};
    }
    const Box now = universe.bounding_box().value_or(first_box_);
    const Pixel twice = scale.pixel_of(2 * (now.x - first_box_.x) + now.width - first_box_.width,
                                       2 * (now.y - first_box_.y) + now.height - first_box_.height);
    return {twice.x / 2, twice.y / 2};
  }

  [[nodiscard]] Box box_of_all_frames() const {
    Universe universe = start();
    Box all = first_box_;
    for (int frame = 0; frame < frames_; ++frame) {
      go_to(universe, frame);
      if (const std::optional<Box> box = document_.rule.has_marks()
                                             ? view_of(universe).occupied().bounding_box()
                                             : universe.bounding_box()) {
        const Pixel offset = camera_offset(universe, frame, {});
        all = hull(all, translated(*box, -offset.x, -offset.y));
      }
    }
    return all;
  }

  const Document& document_;
  const Filming& filming_;
  Box first_box_ = box_of(document_.pattern.bounding_box());
  std::optional<Loop> loop_;
  bool follow_ = false;
  int frames_ = 1;
  BigInt span_;       // The generations from the first frame to the one after the last.
  BigInt grain_ = 1;  // Every frame lies on a multiple of this.
  View view_;
};

}  // namespace

void render_png(const ByteSink& sink, const Document& document, const Framing& framing) {
  const Grid& grid = document.rule.grid();
  const Box box = framing.region.value_or(
      with_margin(grid, box_of(document.pattern.occupied().bounding_box())));
  const View view = view_for(box, framing, 1600, document.rule.cell_shape());
  encode_png(sink, view.size, palette_for(framing, document.rule),
             painter_of(document.pattern, document.rule, view));
}

Film render_gif(const ByteSink& sink, const Document& document, const Framing& framing,
                const Filming& filming) {
  return Shoot(document, framing, filming).film(sink, palette_for(framing, document.rule));
}

}  // namespace swarlife::inline render
