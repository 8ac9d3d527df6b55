#include "engine/parts/course.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/stop.hpp"

namespace swarlife {
namespace {

struct TimeSpan {
  double first = 0;
  double last = HUGE_VAL;

  /// Keeps the times at which `gain` cells in every `period` make up `least` to `most` cells. It
  /// errs on the long side, by far more than rounding can take away.
  void keep_while_within(std::int64_t gain, std::int64_t period, std::int64_t least,
                         std::int64_t most) {
    if (gain == 0) {
      if (least > 0 || most < 0) last = -1;
      return;
    }
    constexpr double slack = 1e-12;
    const double pace = static_cast<double>(period) / static_cast<double>(gain);
    const double one = static_cast<double>(least) * pace;
    const double other = static_cast<double>(most) * pace;
    first = std::max(first, std::min(one, other) * (1 - slack));
    last = std::min(last, std::max(one, other) * (1 + slack));
  }
};

double meeting_of(const Course& a, const Course& b, std::int64_t distance, std::int64_t watched) {
  const std::int64_t period = a.period * b.period;
  const Cell gain{a.shift.x * b.period - b.shift.x * a.period,
                  a.shift.y * b.period - b.shift.y * a.period};
  // Two that fly together have shown all that they can do once both are back in phase.
  if (gain == Cell{} && std::lcm(a.period, b.period) <= watched) return HUGE_VAL;
  const CellBox near = grown(b.box, distance);
  TimeSpan times;
  times.keep_while_within(gain.x, period, near.x - end_x(a.box), end_x(near) - a.box.x);
  times.keep_while_within(gain.y, period, near.y - end_y(a.box), end_y(near) - a.box.y);
  const bool is_past = times.last < static_cast<double>(watched);
  return times.first > times.last || is_past ? HUGE_VAL : times.first;
}

}  // namespace

double earliest_meeting(std::span<const Course> courses, std::int64_t distance,
                        std::int64_t watched) {
  double earliest = HUGE_VAL;
  for (std::size_t a = 0; a < courses.size(); ++a) {
    if (courses[a].is_rooted) continue;
    stop_point();
    for (std::size_t b = 0; b < courses.size(); ++b) {
      if (b >= a && !courses[b].is_rooted) continue;
      earliest = std::min(earliest, meeting_of(courses[a], courses[b], distance, watched));
    }
  }
  return earliest;
}

}  // namespace swarlife
