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

#include "engine/hash/batch.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {
namespace {

constexpr int spins_before_repeating = 64;

/// Where one signal runs through a machine, each node waits for the one before, and a group has two
/// to four. A second thread then only repeats the work of the first.
constexpr std::size_t least_group_to_divide = 7;

struct Common {
  Store& store;
  const LeafRule& rule;
  const Step& step;
  const std::vector<LevelPlan> plans;
  Staffing& staffing;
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
  std::vector<NodeId> group;     // The holders of its results.
  std::vector<NodeId> lattices;  // Those of the grandchildren, the nine results, and the four.
  std::vector<Task> tasks;       // For the level below.

  /// Buffers only grow, and most of a long step's thousands of levels need little.
  [[gnu::noinline]] void enlarge(std::size_t count) {
    group.resize(std::min(2 * count, most_in_group));
    lattices.resize(group.size() * 3 * lattice_size);
    tasks.resize(group.size() * nine_places.size() + 1);
  }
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
    std::array<NodeId, lattice_size> root{};
    std::array<Task, 1> task{};
    NodeId result = 0;
    put_key(root.data(), 0, nodes_[step.root].key);
    batch_.list(root.data(), lattice_size, first_place);
    advance(task.data(), task.data(), &result, step.level, Stride::rest, {0, 1});
    if (!stopped()) attempt_.result = result;
    if (batch_.is_full()) common_.out_of_room = true;
    common_.stop = true;
  }

 private:
  [[nodiscard]] bool stopped() const { return told_to_stop_ || batch_.is_full(); }

  [[nodiscard]] std::atomic_ref<NodeId> result_in(NodeId holder) const {
    return std::atomic_ref(nodes_[holder].result);
  }

  [[nodiscard]] NodeId result_for(NodeId holder) const { return result_of(nodes_[holder]); }

  bool swap_result(NodeId holder, NodeId expected, NodeId result) {
    if (result_for(holder) != expected) return false;
    if constexpr (Shared) return result_in(holder).compare_exchange_strong(expected, result);
    nodes_[holder].result = result;
    return true;
  }

  [[nodiscard]] double squares_in_store() const {
    return static_cast<double>(nodes_.size()) + common_.store.leaves.size();
  }

  void report_work() {
    const double before = std::exchange(squares_at_poll_, squares_in_store());
    common_.staffing.add(since_poll_.seconds(), squares_at_poll_ - before,
                         work_since_poll_ >= least_group_to_divide * groups_since_poll_);
  }

  void poll(std::size_t work, double progress) {
    constexpr std::size_t work_between_polls = 1024;
    ++groups_since_poll_;
    if ((work_since_poll_ += work) < work_between_polls) return;
    if (member_ == 0) report_work();
    work_since_poll_ = groups_since_poll_ = 0;
    try {
      if (member_ == 0 && !stopped() && !common_.keep_going(progress)) common_.stop = true;
    } catch (...) {
      common_.failure = std::current_exception();
      common_.stop = true;
    }
    if (member_ == 0) since_poll_.restart();
    told_to_stop_ = common_.stop.load(std::memory_order_relaxed);
  }

  void set_idle(bool idle) {
    if (Shared && std::exchange(is_idle_, idle) != idle) {
      common_.idle_threads.fetch_add(idle ? 1 : -1, std::memory_order_relaxed);
    }
  }

  /// Writes the results of the batch's squares to `out`, and of the tasks up to `end`, behind which
  /// there is room for more.
  void advance(Task* tasks, Task* end, NodeId* out, int level, Stride stride, Share share) {
    end = stride == Stride::full ? batch_.find_results(out, end)
                                 : batch_.find_noted_results(common_.plans[level].note, out, end);
    if (tasks == end) return;
    const std::span<Task> missing(tasks, end);
    for (std::size_t next = 0; next < missing.size() && !stopped();) {
      const std::size_t first = next;
      const std::span<NodeId> group = claim_group(missing, next, level);
      if (group.empty()) break;
      set_idle(false);
      evolve(group, level, stride, share.part(first, next, missing.size()));
      for (std::size_t i = 0; stopped() && i < group.size(); ++i) {
        swap_result(group[i], result_under_way, unknown_result);
      }
    }
    if (Shared) help(missing, level, stride, share.part(1, 1, 1));
    for (const Task task : missing) out[task.place] = result_for(task.holder);
  }

  NodeId* room_for_group(int level, std::size_t count) {
    Frame& frame = frames_[level];
    if (frame.group.size() < count) [[unlikely]] {
      frame.enlarge(count);
    }
    return frame.group.data();
  }

  /// Marks tasks from `next` on as under way, which also drops those that occur twice.
  std::span<NodeId> claim_group(std::span<const Task> missing, std::size_t& next, int level) {
    std::size_t most = std::min(group_size_, missing.size() - next);
    if (Shared && level >= common_.step.shared_level) {
      const unsigned idle = common_.idle_threads.load(std::memory_order_relaxed);
      if (idle != 0) most = std::min(most, (missing.size() + idle) / (idle + 1));
    }
    NodeId* const first = room_for_group(level, most);
    NodeId* end = first;
    Node* const nodes = &nodes_[0];
    for (; next < missing.size() && end < first + most; ++next) {
      const NodeId holder = *end = missing[next].holder;
      if constexpr (Shared) {
        end += swap_result(holder, unknown_result, result_under_way) ? 1 : 0;
      } else {
        const NodeId result = nodes[holder].result;
        const NodeId is_free = result == unknown_result ? 1 : 0;
        nodes[holder].result = result - is_free * (unknown_result - result_under_way);
        end += is_free;
      }
    }
    return {first, end};
  }

  /// Sees to the tasks that other threads have marked.
  void help(std::span<Task> waiting, int level, Stride stride, Share share) {
    const auto is_done = [&](const Task& task) { return is_known(result_for(task.holder)); };
    // Small squares are not divided. They are about to be done, or else quickly done twice.
    const bool is_small = level <= common_.step.shared_level;
    while (!stopped()) {
      waiting = {std::partition(waiting.begin(), waiting.end(), is_done), waiting.end()};
      if (waiting.empty()) return;
      for (int spin = 0; is_small && spin < spins_before_repeating &&
                         result_for(waiting[0].holder) == result_under_way;
           ++spin) {
        relax_cpu();
      }
      if (is_done(waiting[0])) continue;
      if (!is_small) set_idle(true);
      const std::size_t count = std::min(waiting.size(), group_size_);
      NodeId* const group = room_for_group(level, count);
      for (std::size_t i = 0; i < count; ++i) group[i] = waiting[i].holder;
      evolve({group, count}, level, stride, share);
    }
  }

  void evolve(std::span<const NodeId> group, int level, Stride stride, Share share) {
    poll(group.size(), share.start);
    Frame& frame = frames_[level];
    const auto size = static_cast<Place>(group.size() * lattice_size);
    NodeId* const start = frame.lattices.data();
    NodeId* const nines = start + size;
    NodeId* const fours = nines + size;
    if (level == block_level + 1) {
      for (Place i = 0; i < group.size(); ++i) {
        put_key(start, i * lattice_size, key_of(group[i], stride));
        nines[i * lattice_size] = 0;
      }
      batch_.list(start, size, first_place);
      const auto generations = stride == Stride::full ? 8 : common_.plans[level].note / 2;
      batch_.step_leaves(static_cast<int>(generations), common_.step.parity, nines);
      return store_results(group, nines);
    }
    const LevelPlan plan =
        stride == Stride::full ? LevelPlan{stride, stride, 0} : common_.plans[level];
    Task* const tasks = frame.tasks.data();
    if (plan.first == Stride::none) {
      spread_out<false>(group, stride, start, nines, tasks);
      batch_.list(start, size, nine_places);
      batch_.centres(level - 1, nines);
    } else {
      Task* const end = spread_out<true>(group, stride, start, nines, tasks);
      batch_.list(start, size, between_places);
      advance(tasks, end, nines, level - 1, Stride::full, share.part(0, 1, 2));
      share = share.part(1, 2, 2);
    }
    const bool has_nines = !stopped();
    if (has_nines) {
      batch_.list(nines, size, four_places);
      advance(tasks, tasks, fours, level - 1, plan.second, share);
    }
    if (!stopped()) {
      // The results go to a place that no stage uses.
      batch_.list(fours, size, first_place);
      batch_.join(fours + spare_place);
      store_results(group, fours + spare_place);
    }
    if (!stopped()) [[likely]] {
      return;
    }
    if (plan.first != Stride::none) remember(start, size, nine_places, Stride::full, level - 1);
    if (has_nines) remember(nines, size, four_places, plan.second, level - 1);
  }

  [[nodiscard]] const Quad& key_of(NodeId holder, Stride stride) const {
    return nodes_[stride == Stride::full ? holder : nodes_[holder].key[0]].key;
  }

  /// Fills the group's first lattices. A child needs no lookup, so its result is taken on the way.
  template <bool WithResults>
  Task* spread_out(std::span<const NodeId> group, Stride stride, NodeId* start, NodeId* nines,
                   Task* tasks) {
    Node* const nodes = &nodes_[0];
    Place first = 0;
    for (const NodeId holder : group) {
      const Quad children = key_of(holder, stride);
      std::memset(nines + first, 0, 3 * sizeof(Quad));
      std::memset(nines + group.size() * lattice_size + first, 0, 2 * sizeof(Quad));
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) {
        const Place place = first + child_places[i];
        Node& child = nodes[children[i]];
        put_key(start + first, child_places[i], child.key);
        if constexpr (WithResults) {
          *tasks = {place, children[i]};
          tasks += is_known(nines[place] = result_of(child)) ? 0 : 1;
        }
      }
      first += lattice_size;
    }
    return tasks;
  }

  void store_results(std::span<const NodeId> group, const NodeId* lattices) {
    if (stopped()) return;
    Node* const nodes = &nodes_[0];
    for (const NodeId holder : group) {
      std::atomic_ref(nodes[holder].result).store(*lattices, std::memory_order_release);
      lattices += lattice_size;
    }
  }

  [[gnu::noinline]] void remember(const NodeId* lattices, Place end, std::span<const Place> places,
                                  Stride stride, int level) {
    for (Place first = 0; first < end; first += lattice_size) {
      for (const Place place : places) {
        NodeId id = nodes_.index_of(key_at(lattices, first + place));
        if (id != 0 && stride == Stride::rest) {
          id = nodes_.index_of(Interner<Node>::words_of(note_for(id, common_.plans[level].note)));
        }
        if (id != 0) attempt_.under_way.push_back(id);
      }
    }
  }

  Common& common_;
  Interner<Node>& nodes_;
  Batch<Shared> batch_;
  std::vector<Frame> frames_;
  std::size_t group_size_;
  unsigned member_;
  Attempt& attempt_;
  Stopwatch since_poll_;
  double squares_at_poll_ = squares_in_store();
  std::size_t work_since_poll_ = 0;
  std::size_t groups_since_poll_ = 0;
  bool told_to_stop_ = false;
  bool is_idle_ = false;
};

}  // namespace

Attempt attempt_step(Store& store, const LeafRule& rule, Team& team, unsigned threads,
                     const Step& step, Staffing& staffing,
                     const std::function<bool(double)>& keep_going) {
  Common common{store, rule, step, plan_levels(step), staffing, keep_going};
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
