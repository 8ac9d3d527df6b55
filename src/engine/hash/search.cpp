// A node's result comes in two stages: nine overlapping squares of half its side are advanced, then
// the four squares that their results make. Nodes of one level do not depend on each other, so they
// go through the stages in groups, and all their lookups make one batch.
//
// One thread starts at the root. Whenever it has a group of large nodes and others are idle, it
// hands them parts of the group, and they do likewise. A node is marked while it is under way, so
// that a second thread that needs it can wait, and meanwhile take other work.

#include "engine/hash/search.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <utility>

#include "engine/hash/batch.hpp"
#include "engine/hash/desks.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {
namespace {

constexpr int spins_before_repeating = 64;

/// Threads hand each other nodes of this level and above; of this level, at least so many.
constexpr int shared_level = block_level + 2;
constexpr std::size_t least_errand = 64;

/// Where one signal runs through a machine, each node waits for the one before, and a group has two
/// to four. That is one thread's share of a group, with nothing left for a second.
constexpr double nodes_in_a_share = 4.5;

struct Common {
  Store& store;
  const LeafRule& rule;
  const Step& step;
  const std::vector<LevelPlan> plans;
  Staffing& staffing;
  const std::function<bool(double)>& keep_going;
  Desks desks;
  std::exception_ptr failure{};
  alignas(64) std::atomic<bool> stop{false};
  std::atomic<bool> out_of_room{false};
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
  std::vector<NodeId> divided;   // The groups of several threads.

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
    if (member_ == 0) {
      std::array<NodeId, lattice_size> root{};
      std::array<Task, 1> task{};
      NodeId result = 0;
      put_key(root.data(), 0, nodes_[step.root].key);
      batch_.list(root.data(), lattice_size, first_place);
      advance(task.data(), task.data(), &result, step.level, Stride::rest, {0, 1});
      if (!stopped()) attempt_.result = result;
    } else {
      run_errands_until([] { return false; }, step.level, {0, 0});
    }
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

  void report_work() {
    const std::uint64_t before =
        std::exchange(done_at_poll_, Shared ? common_.desks.nodes_done() : nodes_done_);
    // A few large groups should not outweigh many small ones, and divided ones say nothing.
    constexpr double most_shares = 4;
    const double group =
        static_cast<double>(work_since_poll_) / static_cast<double>(groups_since_poll_);
    common_.staffing.add(since_poll_.seconds(), static_cast<double>(done_at_poll_ - before),
                         Shared ? most_shares : std::min(group / nodes_in_a_share, most_shares));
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

  /// Writes the results of the batch's squares to `out`, and of the tasks up to `end`, behind which
  /// there is room for more.
  void advance(Task* tasks, Task* end, NodeId* out, int level, Stride stride, Share share) {
    end = stride == Stride::full ? batch_.find_results(out, end)
                                 : batch_.find_noted_results(common_.plans[level].note, out, end);
    if (tasks == end) return;
    const std::span<Task> missing(tasks, end);
    for (std::size_t next = 0; next < missing.size() && !stopped();) {
      const std::size_t first = next;
      const std::size_t idle = Shared && level >= shared_level ? common_.desks.open_for(level) : 0;
      const std::size_t most = std::min(group_size_ * (1 + idle), missing.size() - next);
      if (idle != 0) frames_[level].divided.resize(most);
      NodeId* const room = idle != 0 ? frames_[level].divided.data() : room_for_group(level, most);
      const std::span<NodeId> group = claim_group(missing, next, {room, most});
      if (group.empty()) break;
      const Share part = share.part(first, next, missing.size());
      if (idle != 0) {
        divide({group, level, stride}, 1 + idle, part);
      } else {
        evolve_or_unmark(group, level, stride, part);
      }
    }
    if (Shared) await_others(missing, level, stride, share.part(1, 1, 1));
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
  std::span<NodeId> claim_group(std::span<const Task> missing, std::size_t& next,
                                std::span<NodeId> room) {
    NodeId* const first = room.data();
    NodeId* end = first;
    Node* const nodes = &nodes_[0];
    for (; next < missing.size() && end < first + room.size(); ++next) {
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

  void evolve_or_unmark(std::span<const NodeId> group, int level, Stride stride, Share share) {
    evolve(group, level, stride, share);
    nodes_done_ += group.size();
    if (Shared) common_.desks.note_nodes_done(member_, nodes_done_);
    for (std::size_t i = 0; stopped() && i < group.size(); ++i) {
      swap_result(group[i], result_under_way, unknown_result);
    }
  }

  void run_errand(const Errand& errand, Share share) {
    NodeId* const group = room_for_group(errand.level, errand.group.size());
    std::ranges::copy(errand.group, group);
    evolve_or_unmark({group, errand.group.size()}, errand.level, errand.stride, share);
  }

  /// Cuts marked nodes into at most so many groups, and hands out all but the last if it can.
  void divide(const Errand& whole, std::size_t threads, Share share) {
    const std::size_t count = whole.group.size();
    // The work for a node about doubles with each level.
    const std::size_t least =
        common_.step.is_eager ? 1 : least_errand >> std::min(whole.level - shared_level, 8);
    const auto parts = static_cast<unsigned>(std::clamp(count / std::max<std::size_t>(least, 1),
                                                        (count - 1) / group_size_ + 1, threads));
    for (unsigned part = 0; part < parts; ++part) {
      const Errand errand{share_of(whole.group, part, parts), whole.level, whole.stride};
      if (part + 1 == parts || !common_.desks.hand_out(errand, member_)) run_errand(errand, share);
    }
  }

  /// It takes none above `level`, where its frames are in use. So it waits only for lower nodes
  /// than any that it has marked, and threads cannot wait for each other in a circle.
  void run_errands_until(const auto& is_done, int level, Share share) {
    constexpr std::size_t work_of_a_spin = 1;
    const auto is_idle = [&] {
      poll(work_of_a_spin, share.start);
      told_to_stop_ = common_.stop.load(std::memory_order_relaxed);
      return !stopped() && !is_done();
    };
    while (is_idle()) {
      if (const auto errand = common_.desks.await(member_, level, is_idle))
        run_errand(*errand, share);
    }
  }

  /// Sees to the tasks that other threads have marked.
  void await_others(std::span<Task> waiting, int level, Stride stride, Share share) {
    const auto is_done = [&](const Task& task) { return is_known(result_for(task.holder)); };
    if (level >= shared_level) {
      const auto are_all_done = [&] {
        waiting = {std::ranges::find_if_not(waiting, is_done), waiting.end()};
        return waiting.empty();
      };
      return run_errands_until(are_all_done, level, share);
    }
    // Small squares are about to be done, or else quickly done twice.
    while (!stopped()) {
      waiting = {std::partition(waiting.begin(), waiting.end(), is_done), waiting.end()};
      if (waiting.empty()) return;
      for (int spin = 0; spin < spins_before_repeating && !is_done(waiting[0]); ++spin) relax_cpu();
      if (is_done(waiting[0])) continue;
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
  std::uint64_t nodes_done_ = 0;
  std::uint64_t done_at_poll_ = 0;  // By all threads.
  std::size_t work_since_poll_ = 0;
  std::size_t groups_since_poll_ = 0;
  bool told_to_stop_ = false;
};

}  // namespace

Attempt attempt_step(Store& store, const LeafRule& rule, Team& team, unsigned threads,
                     const Step& step, Staffing& staffing,
                     const std::function<bool(double)>& keep_going) {
  Common common{
      store, rule, step, plan_levels(step), staffing, keep_going, Desks(threads > 1 ? threads : 0)};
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
