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
#include <exception>
#include <iterator>
#include <utility>

#include "engine/hash/batch.hpp"
#include "engine/hash/desks.hpp"
#include "engine/hash/flat_grid.hpp"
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
  Ceiling& ceiling;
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
  std::vector<NodeId> group;    // The holders of its results.
  std::vector<NodeId> holders;  // For its first squares, and then for its second.
  std::vector<NodeId> results;
  std::vector<Task> tasks;      // For the level below.
  std::vector<NodeId> divided;  // The groups of several threads.

  Answers answers() { return {holders.data(), results.data()}; }

  /// Buffers only grow, and most of a long step's thousands of levels need little.
  [[gnu::noinline]] void enlarge(std::size_t count) {
    group.resize(std::min(2 * count, most_in_group));
    holders.resize(group.size() * (first_squares + second_squares) + keys_in_vector);
    results.resize(holders.size());
    tasks.resize(group.size() * first_squares + 1);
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
    if (member_ != 0) {
      run_errands_until([] { return false; }, step.level, {0, 0});
    } else if (step.grid != nullptr) {
      advance_grid(*step.grid, step.level - 1);
    } else {
      advance_root(step);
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

  void advance_root(const Step& step) {
    std::array<Task, 1> task{};
    std::array<NodeId, keys_in_vector> holder{};
    std::array<NodeId, keys_in_vector> result{};
    batch_.keys()[0] = nodes_[step.root].key;
    batch_.turn_to_notes(1, common_.plans[step.level].note);
    Task* const end = batch_.find_results(1, {holder.data(), result.data()}, 0, task.data());
    advance({task.data(), end}, result.data(), step.level, Stride::rest, {0, 1});
    if (!stopped()) attempt_.result = result[0];
  }

  [[gnu::noinline]] void advance_grid(FlatGrid& grid, int level) {
    constexpr std::size_t look_ups_in_a_node = 8;
    room_for_group(level + 1, most_in_group);
    Frame& frame = frames_[level + 1];
    Task* const tasks = frame.tasks.data();
    while (const std::size_t count = std::min(grid.due(), most_in_group * first_squares)) {
      grid.put_keys({batch_.keys(), count});
      Task* const end = batch_.find_results(count, frame.answers(), 0, tasks);
      if (end != tasks) advance({tasks, end}, frame.results.data(), level, Stride::full, {0, 0});
      if (stopped()) return;
      const std::int64_t step = grid.steps();
      const std::size_t sites = grid.sites();
      grid.take_results({frame.results.data(), count});
      common_.ceiling.count({step, grid.steps(), count, grid.sites() - sites});
      poll(1 + count / look_ups_in_a_node, 0);
    }
    attempt_.result = 0;
  }

  /// Writes the tasks' results to their places in `out`.
  void advance(std::span<Task> missing, NodeId* out, int level, Stride stride, Share share) {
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
    if (!Shared || member_ == 0)
      common_.ceiling.count_group(level, stride == Stride::full, group.size());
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

  /// This recurses once a level, and a browser's stack is small. So its stages are not inlined.
  void evolve(std::span<const NodeId> group, int level, Stride stride, Share share) {
    poll(group.size(), share.start);
    if (level == block_level + 1) return step_leaves(group, stride);
    const LevelPlan plan =
        stride == Stride::full ? LevelPlan{stride, stride, 0} : common_.plans[level];
    Frame& frame = frames_[level];
    if (plan.first == Stride::none) {
      spread_out<false>(group, stride, frame.answers(), nullptr);
      batch_.centres(group.size() * first_squares, level - 1, frame.results.data());
    } else {
      const std::span<Task> missing = find_first_results(group, stride, frame);
      if (!missing.empty())
        advance(missing, frame.results.data(), level - 1, Stride::full, share.part(0, 1, 2));
      share = share.part(1, 2, 2);
    }
    const bool has_first_results = !stopped();
    if (has_first_results) {
      const std::span<Task> missing = find_second_results(group.size(), level, plan.second);
      if (!missing.empty()) advance(missing, frame.results.data(), level - 1, plan.second, share);
    }
    if (!stopped()) join_results(group, frame.results.data());
    if (stopped()) [[unlikely]] {
      const std::size_t from = plan.first == Stride::none ? first_squares : 0;
      const std::size_t to = first_squares + (has_first_results ? second_squares : 0);
      remember({&frame.holders[from * group.size()], (to - from) * group.size()});
    }
  }

  [[gnu::noinline]] void step_leaves(std::span<const NodeId> group, Stride stride) {
    constexpr int level = block_level + 1;
    NodeId* const results = frames_[level].results.data();
    Quad* const keys = batch_.keys();
    for (std::size_t i = 0; i < group.size(); ++i) keys[i] = key_of(group[i], stride);
    const auto generations = stride == Stride::full ? 8 : common_.plans[level].note / 2;
    batch_.step_leaves(group.size(), static_cast<int>(generations), common_.step.parity, results);
    store_results(group, results);
  }

  [[gnu::noinline]] std::span<Task> find_first_results(std::span<const NodeId> group, Stride stride,
                                                       Frame& frame) {
    Task* const tasks = frame.tasks.data();
    return {tasks, batch_.find_results(group.size() * between_squares, frame.answers(),
                                       group.size() * corner_squares,
                                       spread_out<true>(group, stride, frame.answers(), tasks))};
  }

  [[gnu::noinline]] std::span<Task> find_second_results(std::size_t count, int level,
                                                        Stride stride) {
    Frame& frame = frames_[level];
    const NodeId* const corners = frame.results.data();
    const NodeId* const between = corners + count * corner_squares;
    Quad* const keys = batch_.keys();
    for (std::size_t i = 0; i < count; ++i) {
      put_second_squares(corners + i * corner_squares, between + i * between_squares,
                         keys + i * second_squares);
    }
    if (stride == Stride::rest)
      batch_.turn_to_notes(count * second_squares, common_.plans[level - 1].note);
    Task* const tasks = frame.tasks.data();
    return {tasks, batch_.find_results(count * second_squares, frame.answers(),
                                       count * first_squares, tasks)};
  }

  [[gnu::noinline]] void join_results(std::span<const NodeId> group, NodeId* results) {
    const NodeId* const quarters = results + group.size() * first_squares;
    Quad* const keys = batch_.keys();
    for (std::size_t i = 0; i < group.size(); ++i)
      store_quad(load_quad(quarters + i * second_squares), keys + i);
    batch_.join(group.size(), results);
    store_results(group, results);
  }

  [[nodiscard]] const Quad& key_of(NodeId holder, Stride stride) const {
    return nodes_[stride == Stride::full ? holder : nodes_[holder].key[0]].key;
  }

  /// Writes the keys of the group's first squares. A corner is a child and needs no lookup, so
  /// `WithResults` it is answered instead.
  template <bool WithResults>
  [[gnu::noinline]] Task* spread_out(std::span<const NodeId> group, Stride stride, Answers answers,
                                     Task* tasks) {
    Node* const nodes = &nodes_[0];
    Quad* const keys = batch_.keys();
    Quad* between = keys + (WithResults ? 0 : group.size() * corner_squares);
    Place place = 0;
    for (const NodeId holder : group) {
      const Quad& children = key_of(holder, stride);
      if (WithResults) store_quad(load_quad(&children), answers.holders + place);
      const auto take = [&](NodeId id) {
        Node& child = nodes[id];
        if constexpr (WithResults) {
          tasks->place = place;
          const NodeId result = result_of(child);
          tasks->holder = id;
          tasks += is_known(answers.results[place] = result) ? 0 : 1;
        } else {
          keys[place] = child.key;
        }
        ++place;
        return load_quad(&child.key);
      };
      const std::array corners{take(children[0]), take(children[1]), take(children[2]),
                               take(children[3])};
      put_between_squares(corners[0], corners[1], corners[2], corners[3], between);
      between += between_squares;
    }
    return tasks;
  }

  void store_results(std::span<const NodeId> group, const NodeId* results) {
    if (stopped()) return;
    Node* const nodes = &nodes_[0];
    for (const NodeId holder : group) {
      std::atomic_ref(nodes[holder].result).store(*results++, std::memory_order_release);
    }
  }

  [[gnu::noinline]] void remember(std::span<const NodeId> holders) {
    std::ranges::remove_copy(holders, std::back_inserter(attempt_.under_way), 0);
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
                     const Step& step, Staffing& staffing, Ceiling& ceiling,
                     const std::function<bool(double)>& keep_going) {
  Common common{store,    rule,    step,       plan_levels(step),
                staffing, ceiling, keep_going, Desks(threads > 1 ? threads : 0)};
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
