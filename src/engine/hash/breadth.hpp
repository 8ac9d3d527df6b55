#pragma once

#include <cstddef>

namespace swarlife {

/// Tells from the sizes of a search's groups whether threads would gain. Where one signal runs
/// through a machine, each node waits for the one before, and a group has two to four. A second
/// thread then only repeats the work of the first, and takes its cache lines away.
class Breadth {
 public:
  void add(std::size_t nodes, std::size_t groups) {
    nodes_ += nodes;
    groups_ += groups;
    if (nodes_ < nodes_in_a_verdict) return;
    const double mean = static_cast<double>(nodes_) / static_cast<double>(groups_);
    nodes_ = groups_ = 0;
    if (mean >= wide_group) is_wide_ = true;
    if (!is_wide_ || mean >= narrow_group_) return;
    is_wide_ = false;
    // Many threads divide the groups themselves, which must not send them home again and again.
    narrow_group_ *= 0.8;
  }

  [[nodiscard]] bool is_wide() const { return is_wide_; }

 private:
  /// Some milliseconds of work. A smaller store is best left in the cache of one core.
  static constexpr std::size_t nodes_in_a_verdict = 1 << 16;
  static constexpr double wide_group = 9;

  std::size_t nodes_ = 0;
  std::size_t groups_ = 0;
  double narrow_group_ = 6;
  bool is_wide_ = false;
};

}  // namespace swarlife
