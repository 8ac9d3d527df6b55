// A node's result comes in two stages: nine overlapping squares of half its side are advanced, then
// the four squares that their results make. Nodes of one level do not depend on each other, so they
// go through the stages in groups, and all their lookups make one batch.
//
// Threads have no queue. All start at the root; each passes over the nodes that another has marked
// as under way, and when nothing else is left it goes down into those to help. Chess programs know
// this as ABDADA (Weill, 1996).

#include "engine/hash/search.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <utility>

#include "engine/hash/subsquares.hpp"

namespace swarlife {
namespace {

constexpr std::size_t most_in_group = 128;
constexpr int spins_before_repeating = 64;

struct Common {
  Store& store;
  const LeafRule& rule;
  const Step& step;
  const std::vector<LevelPlan> plans;
  const std::function<bool(double)>& keep_going;
  std::exception_ptr failure{};
  alignas(64) std::atomic<bool> stop{false};
  std::atomic<bool> out_of_room{false};
  alignas(64) std::atomic<unsigned> idle_threads{0};  // They are looking for unmarked nodes.
};

/// The part of the whole step that a piece of work stands for.
struct Share {
  double start;
  double length;

  [[nodiscard]] Share part(std::size_t first, std::size_t end, std::size_t count) const {
    const double unit = length / static_cast<double>(count);
    return {start + unit * static_cast<double>(first), unit * static_cast<double>(end - first)};
  }
};

/// The buffers for the group under way at one level.
struct Frame {
  std::vector<std::uint32_t> gaps;  // The places of the tasks that had no result yet.
  std::vector<Task> missing;
  std::vector<Task> group;
  std::vector<Task> parts;  // The nine squares of each, then the four.
  std::vector<NodeId> ids;
};

/// One thread's work. Once it is stopped its values are junk, and none is stored.
template <bool Shared>
class Search {
 public:
  Search(Common& common, unsigned member, Attempt& attempt)
      : common_(common),
        nodes_(common.store.nodes),
        batch_(common.store, common.rule, common.store.allowance(member)),
        frames_(common.step.level + 1),
        group_size_(std::clamp<std::size_t>(nodes_.capacity() / 512, 1, most_in_group)),
        member_(member),
        attempt_(attempt) {}

  void run() {
    const Step& step = common_.step;
    std::array<Task, 1> root{{{step.root, step.root}}};
    std::array<NodeId, 1> result{};
    advance(root, result, step.level, Stride::rest, {0, 1});
    if (!stopped()) attempt_.result = result[0];
    if (batch_.is_full()) common_.out_of_room = true;
    common_.stop = true;
  }

 private:
  [[nodiscard]] bool stopped() const { return told_to_stop_ || batch_.is_full(); }

  [[nodiscard]] std::atomic_ref<NodeId> result_in(NodeId holder) const {
    return std::atomic_ref(nodes_[holder].result);
  }

  [[nodiscard]] NodeId result_of(NodeId holder) const {
    return result_in(holder).load(std::memory_order_acquire);
  }

  bool swap_result(NodeId holder, NodeId expected, NodeId result) {
    if (result_of(holder) != expected) return false;
    if constexpr (Shared) return result_in(holder).compare_exchange_strong(expected, result);
    nodes_[holder].result = result;
    return true;
  }

  void poll(std::size_t work, double progress) {
    constexpr std::size_t work_between_polls = 512;
    if ((work_since_poll_ += work) < work_between_polls) return;
    work_since_poll_ = 0;
    try {
      if (member_ == 0 && !stopped() && !common_.keep_going(progress)) common_.stop = true;
    } catch (...) {
      common_.failure = std::current_exception();
      common_.stop = true;
    }
    told_to_stop_ = common_.stop.load(std::memory_order_relaxed);
  }

  void set_idle(bool idle) {
    if (Shared && std::exchange(is_idle_, idle) != idle) {
      common_.idle_threads.fetch_add(idle ? 1 : -1, std::memory_order_relaxed);
    }
  }

  /// Finds each task's result, and leaves it with the holder. On entry that is the square itself.
  void advance(std::span<Task> tasks, std::span<NodeId> results, int level, Stride stride,
               Share share) {
    Frame& frame = frames_[level];
    if (stride == Stride::rest) find_notes(tasks, level);
    // Known results are taken now, because working out the others drives them from the cache.
    std::uint32_t* const gaps = scratch(frame.gaps, tasks.size()).data();
    std::size_t count = 0;
    for (std::uint32_t place = 0; place < tasks.size(); ++place) {
      const NodeId result = results[place] = result_of(tasks[place].holder);
      gaps[count] = place;
      count += is_known(result) ? 0 : 1;
    }
    if (count == 0) return;
    const std::span<Task> missing = scratch(frame.missing, count);
    for (std::size_t i = 0; i < count; ++i) missing[i] = tasks[gaps[i]];
    work_out(missing, level, stride, share);
    for (const std::uint32_t place : std::span(gaps, count)) {
      results[place] = result_of(tasks[place].holder);
    }
  }

  void work_out(std::span<Task> missing, int level, Stride stride, Share share) {
    for (std::size_t next = 0; next < missing.size() && !stopped();) {
      const std::size_t first = next;
      const std::span<Task> group = claim_group(missing, next, level);
      if (group.empty()) break;
      set_idle(false);
      evolve(group, level, stride, share.part(first, next, missing.size()));
      for (std::size_t i = 0; stopped() && i < group.size(); ++i) {
        swap_result(group[i].holder, result_under_way, unknown_result);
      }
    }
    if (Shared) help(missing, level, stride, share.part(1, 1, 1));
  }

  void find_notes(std::span<Task> tasks, int level) {
    const std::span<Quad> notes = batch_.quads(tasks.size());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const NodeId square = tasks[i].square;
      notes[i] = square == 0 ? Quad{} : note_for(square, common_.plans[level].note);
    }
    const std::span<NodeId> ids = scratch(frames_[level].ids, tasks.size());
    batch_.join(ids);
    for (std::size_t i = 0; i < tasks.size(); ++i) tasks[i].holder = ids[i];
  }

  /// Moves the tasks that still have no result to the front.
  std::span<Task> without_results(std::span<Task> tasks) {
    const auto is_done = [&](const Task& task) { return is_known(result_of(task.holder)); };
    return {tasks.begin(), std::remove_if(tasks.begin(), tasks.end(), is_done)};
  }

  /// Marks tasks from `next` on as under way, which also drops those that occur twice.
  std::span<Task> claim_group(std::span<const Task> missing, std::size_t& next, int level) {
    std::size_t most = std::min(group_size_, missing.size() - next);
    if (Shared && level >= common_.step.shared_level) {
      const unsigned idle = common_.idle_threads.load(std::memory_order_relaxed);
      if (idle != 0) most = std::min(most, (missing.size() + idle) / (idle + 1));
    }
    Task* const first = scratch(frames_[level].group, most).data();
    Task* end = first;
    for (; next < missing.size() && end < first + most; ++next) {
      if (!swap_result(missing[next].holder, unknown_result, result_under_way)) continue;
      for (const NodeId child : nodes_[missing[next].square].key) {
        if (level > block_level + 1) __builtin_prefetch(&nodes_[child]);
      }
      *end++ = missing[next];
    }
    return {first, end};
  }

  /// Sees to the tasks that other threads have marked.
  void help(std::span<Task> waiting, int level, Stride stride, Share share) {
    while (!stopped() && !(waiting = without_results(waiting)).empty()) {
      // Small squares are not divided. They are about to be done, or else quickly done twice.
      const bool is_small = level <= common_.step.shared_level;
      for (int spin = 0; is_small && spin < spins_before_repeating &&
                         result_of(waiting[0].holder) == result_under_way;
           ++spin) {
        relax_cpu();
      }
      if (is_known(result_of(waiting[0].holder))) continue;
      if (!is_small) set_idle(true);
      evolve(waiting.first(std::min(waiting.size(), group_size_)), level, stride, share);
    }
  }

  void evolve(std::span<const Task> group, int level, Stride stride, Share share) {
    poll(group.size(), share.start);
    Frame& frame = frames_[level];
    const std::span<NodeId> ids = scratch(frame.ids, 9 * group.size());
    const std::span<NodeId> results = ids.first(group.size());
    if (level == block_level + 1) {
      const std::span<Quad> quads = batch_.quads(group.size());
      for (std::size_t i = 0; i < group.size(); ++i) quads[i] = nodes_[group[i].square].key;
      const auto generations = stride == Stride::full ? 8 : common_.plans[level].note / 2;
      batch_.step_leaves(results, static_cast<int>(generations), common_.step.parity);
      return store_results(group, results);
    }
    const LevelPlan plan =
        stride == Stride::full ? LevelPlan{stride, stride, 0} : common_.plans[level];
    const std::span<Task> parts = scratch(frame.parts, 13 * group.size());
    const std::span<Task> nines = parts.first(plan.first == Stride::none ? 0 : ids.size());
    const std::span<Task> fours = parts.last(4 * group.size());
    if (plan.first == Stride::none) {
      list_nine_squares(batch_, nodes_, group);
      batch_.centres(ids, level - 1);
    } else {
      join_nine_squares(batch_, nodes_, group, nines, ids);
      advance(nines, ids, level - 1, Stride::full, share.part(0, 1, 2));
      share = share.part(1, 2, 2);
    }
    if (stopped()) return remember(nines);
    join_four_squares(batch_, ids, fours);
    advance(fours, ids, level - 1, plan.second, share);
    if (!stopped()) {
      std::memcpy(batch_.quads(group.size()).data(), ids.data(), group.size() * sizeof(Quad));
      batch_.join(results);
      store_results(group, results);
    }
    if (!stopped()) return;
    remember(nines);
    remember(fours);
  }

  void store_results(std::span<const Task> group, std::span<const NodeId> results) {
    if (stopped()) return;
    for (std::size_t i = 0; i < group.size(); ++i) {
      result_in(group[i].holder).store(results[i], std::memory_order_release);
    }
  }

  void remember(std::span<const Task> tasks) {
    for (const Task& task : tasks) attempt_.under_way.push_back(task.holder);
  }

  Common& common_;
  Interner<Node>& nodes_;
  Batch<Shared> batch_;
  std::vector<Frame> frames_;
  std::size_t group_size_;
  unsigned member_;
  Attempt& attempt_;
  std::size_t work_since_poll_ = 0;
  bool told_to_stop_ = false;
  bool is_idle_ = false;
};

}  // namespace

Attempt attempt_step(Store& store, const LeafRule& rule, Team& team, unsigned threads,
                     const Step& step, const std::function<bool(double)>& keep_going) {
  Common common{store, rule, step, plan_levels(step), keep_going};
  std::vector<Attempt> attempts(threads);
  try {
    team.run(threads, [&](unsigned member) {
      if (threads == 1) return Search<false>(common, 0, attempts[0]).run();
      try {
        Search<true>(common, member, attempts[member]).run();
      } catch (...) {
        common.stop = true;
        throw;
      }
    });
  } catch (...) {
    store.clear_marks_of_work_under_way();
    throw;
  }
  if (common.failure) std::rethrow_exception(common.failure);
  Attempt all{std::nullopt, common.out_of_room, {}};
  for (const Attempt& attempt : attempts) {
    if (attempt.result) all.result = attempt.result;
    all.under_way.insert(all.under_way.end(), attempt.under_way.begin(), attempt.under_way.end());
  }
  return all;
}

}  // namespace swarlife
