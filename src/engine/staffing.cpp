#include "engine/staffing.hpp"

#include <algorithm>
#include <utility>

namespace swarlife {

unsigned Staffing::within_reason(double wanted, double shares) const {
  const double members = std::clamp(wanted, is_search_ ? 0 : shares / sure_shares, shares);
  return static_cast<unsigned>(std::clamp<double>(members, 1, threads_));
}

void Staffing::add(double seconds, double work, double shares) {
  constexpr double shortest_slice = 0.003;
  constexpr double longest_slice = 0.1;
  constexpr double slices_in_a_run = 32;
  seconds_ += seconds;
  slice_ = {slice_.seconds + seconds, slice_.work + work, slice_.share_seconds + shares * seconds};
  if (slice_.seconds < std::clamp(seconds_ / slices_in_a_run, shortest_slice, longest_slice))
    return;
  const Slice slice = std::exchange(slice_, {});
  const double rate = (1 + slice.work) / slice.seconds;
  double usual_shares = slice.share_seconds / slice.seconds + 0.5;
  if (is_search_ && usual_shares >= 2) usual_shares = threads_;
  if (trial_ != 0) return judge(rate, usual_shares);
  usual_rate_ = rate;
  if (seconds_ >= next_trial_) start_trial(usual_shares);
}

// Two threads may lose where four gain, so the steps are 1, 4, 8, 16 and so on. A search's pace is
// too uneven to show small gains, and its idle threads do little harm, so it leaves out 4 and 8.
void Staffing::start_trial(double shares) {
  const unsigned first_step = is_search_ ? 16 : 4;
  const unsigned now = members(shares);
  const unsigned more = within_reason(std::max(2 * now, first_step), shares);
  const unsigned fewer =
      within_reason(now > first_step ? std::max(now / 2, first_step) : 1, shares);
  if (more == now && fewer == now) return;
  tries_more_ = fewer == now || (tries_more_ && more != now);
  trial_ = tries_more_ ? more : fewer;
}

void Staffing::judge(double rate, double shares) {
  constexpr double clear_gain = 1.1;  // Less is noise, and not worth more cores.
  const unsigned tried = std::exchange(trial_, 0);
  const double gain_by_more = tries_more_ ? rate / usual_rate_ : usual_rate_ / rate;
  if ((gain_by_more > clear_gain) == tries_more_) {
    const bool is_last_step = tried == within_reason(tries_more_ ? threads_ : 1, shares);
    limit_ = tries_more_ && is_last_step ? threads_ : tried;
    shares_at_limit_ = shares;
    if (!is_last_step) return;
  }
  tries_more_ = !tries_more_;
  // The clearer the verdict, the dearer is the next trial and the less likely to differ.
  const double lead = std::max(gain_by_more, 1 / gain_by_more) - 1;
  const double longest_wait = 3 * std::clamp(lead, 1.0, 5.0);
  next_trial_ = seconds_ + std::min(std::clamp(4 * lead, 0.5, 2.0) * seconds_, longest_wait);
}

}  // namespace swarlife
