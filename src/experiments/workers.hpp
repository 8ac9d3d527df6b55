#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "os/team.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {

/// Calls `work(member, task)` once for each task below `tasks`, on up to `threads` threads.
template <class Work>
void share_out(Team& team, unsigned threads, std::size_t tasks, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto members = static_cast<unsigned>(std::clamp<std::size_t>(tasks, 1, threads));
  team.run(members, [&](unsigned member) {
    for (std::size_t task = next++; task < tasks && !team.has_failed(); task = next++) {
      stop_point();
      work(member, task);
    }
  });
}

}  // namespace swarlife::inline experiments
