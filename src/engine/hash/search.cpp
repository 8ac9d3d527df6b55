// A node's result comes in two stages: nine overlapping squares of half its side are advanced, then
// the four squares that their results make. Each stage is hashed and prefetched as one batch.
//
// Any number of generations takes one pass. At each level the first stage takes its full stride or
// none, as one binary digit of the count says, and the second stage takes the digits below.
//
// Threads have no queue. All start at the root; each passes over the squares that another has
// marked as under way, and when nothing else is left it goes down into one of those to help. Chess
// programs know this as ABDADA (Weill, 1996).

#include "engine/hash/search.hpp"

#include <atomic>
#include <exception>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// How far a square is advanced: not at all, as far as its level allows, or by the count's
/// remainder at its level.
enum class Stride : std::uint8_t { none, full, rest };

struct LevelPlan {
  Stride first;
  Stride second;
  std::uint64_t note;  // Names the remainder.
};

/// For each level, how a node takes the count's remainder.
std::vector<LevelPlan> plan_levels(const Step& step) {
  const mpz_srcptr count = step.generations.get_mpz_t();
  const auto lowest_digit = static_cast<int>(mpz_scan1(count, 0));
  std::vector<LevelPlan> plans(step.level + 1);
  for (int level = block_level + 1; level <= step.level; ++level) {
    const int digit = level - 3;
    const bool is_exact = digit < 61 || is_small(step.generations);
    plans[level] = {
        digit > lowest_digit && mpz_tstbit(count, digit) != 0 ? Stride::full : Stride::none,
        digit == lowest_digit ? Stride::full : Stride::rest,
        is_exact ? (mpz_get_ui(count) & low_bits(digit + 1)) * 2 + step.parity : ~step.serial};
  }
  return plans;
}

struct alignas(64) Common {
  Store& store;
  const Kernel& kernel;
  const Step& step;
  const std::vector<LevelPlan> plans;
  const std::function<bool(double)>& keep_going;
  std::exception_ptr failure{};
  std::atomic<bool> stop{false};
  std::atomic<bool> out_of_room{false};
};

template <std::size_t N>
using Ids = std::array<NodeId, N>;

template <std::size_t N>
using Quads = std::array<Quad, N>;

/// The part of the whole step that a piece of work stands for.
struct Share {
  double start;
  double length;

  [[nodiscard]] Share part(double index, double count) const {
    return {start + length * index / count, length / count};
  }
};

/// One thread's work. Once it is stopped its values are junk, and none is stored.
template <bool Shared>
class Search {
 public:
  Search(Common& common, unsigned member)
      : common_(common),
        nodes_(common.store.nodes),
        leaves_(common.store.leaves),
        allowance_(common.store.allowance(member)),
        member_(member) {}

  void run(Attempt& attempt) {
    under_way_ = &attempt.under_way;
    const Step& step = common_.step;
    const NodeId result = evolve(step.root, step.level, Stride::rest, {0, 1});
    if (!stopped_) attempt.result = result;
    common_.store.allowance(member_) = allowance_;
    common_.stop = true;
  }

 private:
  [[nodiscard]] NodeId result_of(NodeId holder) const {
    return std::atomic_ref(nodes_[holder].result).load(std::memory_order_acquire);
  }

  void set_result(NodeId holder, NodeId result) {
    std::atomic_ref(nodes_[holder].result).store(result, std::memory_order_release);
  }

  bool swap_result(NodeId holder, NodeId expected, NodeId result) {
    return std::atomic_ref(nodes_[holder].result).compare_exchange_strong(expected, result);
  }

  void poll() {
    until_poll_ = 256;
    try {
      if (member_ == 0 && !stopped_ && !common_.keep_going(progress_)) common_.stop = true;
    } catch (...) {
      common_.failure = std::current_exception();
      common_.stop = true;
    }
    stopped_ = stopped_ || common_.stop.load(std::memory_order_relaxed);
  }

  template <class Item>
  NodeId intern(Interner<Item>& items, const typename Interner<Item>::Key& key, std::uint64_t hash,
                IndexRange& range, NodeId mark) {
    if (Interner<Item>::is_zero(key)) return 0;
    const NodeId index = items.template intern<Shared>(key, hash, range);
    if (index != Interner<Item>::no_room) [[likely]] {
      return index | mark;
    }
    stopped_ = common_.stop = common_.out_of_room = true;
    return 0;
  }

  template <std::size_t N>
  Ids<N> join(const Quads<N>& quads) {
    std::array<std::uint64_t, N> hashes;
    for (std::size_t i = 0; i < N; ++i) {
      hashes[i] = Interner<Node>::hash_of(quads[i]);
      nodes_.prefetch_slot(hashes[i]);
    }
    for (std::size_t i = 0; N > 1 && i < N; ++i) nodes_.prefetch_item(hashes[i]);
    Ids<N> ids;
    for (std::size_t i = 0; i < N; ++i) {
      ids[i] = intern(nodes_, quads[i], hashes[i], allowance_.nodes, 0);
    }
    return ids;
  }

  /// The centres of the first `count` squares of four leaves, from the kernel.
  template <std::size_t N>
  Ids<N> step_leaves(const Quads<N>& quads, std::size_t count, int generations) {
    std::array<CentreJob, N> jobs;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < 4; ++j) {
        jobs[i].blocks[j] = &common_.store.block(quads[i][j]);
        __builtin_prefetch(jobs[i].blocks[j]);
      }
    }
    common_.kernel.step_centres({jobs.data(), count}, generations, common_.step.parity);
    std::array<std::uint64_t, N> hashes;
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = Interner<Leaf>::hash_of(jobs[i].centre);
      leaves_.prefetch_slot(hashes[i]);
    }
    for (std::size_t i = 0; i < count; ++i) leaves_.prefetch_item(hashes[i]);
    Ids<N> centres{};
    for (std::size_t i = 0; i < count; ++i) {
      centres[i] = intern(leaves_, jobs[i].centre, hashes[i], allowance_.leaves, leaf_bit);
    }
    return centres;
  }

  template <std::size_t N>
  Ids<N> centres(Quads<N> quads, int level) {
    if (level == block_level + 1) return step_leaves(quads, N, 0);
    for (Quad& quad : quads) {
      for (std::size_t i = 0; i < 4; ++i) quad[i] = nodes_[quad[i]].key[3 - i];
    }
    return join(quads);
  }

  /// Advances squares of one level. `holders` gets the nodes that keep their results.
  template <std::size_t N>
  Ids<N> advance(const Ids<N>& squares, int level, Stride stride, Share share, Ids<N>& holders) {
    holders = squares;
    if (stride == Stride::rest) {
      Quads<N> notes{};
      for (std::size_t i = 0; i < N; ++i) {
        if (squares[i] != 0) notes[i] = note_for(squares[i], common_.plans[level].note);
      }
      holders = join(notes);
    }
    Ids<N> results;
    std::array<std::uint8_t, N + 1> missing;
    std::size_t count = 0;
    for (std::size_t i = 0; i < N; ++i) {
      results[i] = result_of(holders[i]);
      missing[count] = static_cast<std::uint8_t>(i);
      count += is_known(results[i]) ? 0 : 1;
    }
    if (count == 0) return results;
    if (level == block_level + 1) {
      Quads<N> quads;
      for (std::size_t k = 0; k < count; ++k) quads[k] = nodes_[squares[missing[k]]].key;
      const int generations =
          stride == Stride::full ? 8 : static_cast<int>(common_.plans[level].note / 2);
      const Ids<N> stepped = step_leaves(quads, count, generations);
      for (std::size_t k = 0; k < count && !stopped_; ++k) {
        set_result(holders[missing[k]], results[missing[k]] = stepped[k]);
      }
      return results;
    }
    const bool divide = Shared && level >= common_.step.shared_level;
    for (std::size_t k = 0; k < count && !stopped_; ++k) {
      const std::size_t i = missing[k];
      results[i] = result_of(holders[i]);
      if (is_known(results[i])) continue;
      if (divide && !swap_result(holders[i], unknown_result, result_under_way)) continue;
      results[i] = evolve(squares[i], level, stride, share.part(k, count));
      if (!stopped_) {
        set_result(holders[i], results[i]);
      } else if (divide) {
        swap_result(holders[i], result_under_way, unknown_result);
      }
    }
    for (std::size_t k = 0; divide && k < count && !stopped_; ++k) {
      const std::size_t i = missing[(k + member_) % count];
      results[i] = help(squares[i], holders[i], level, stride, share.part(count - 1, count));
    }
    return results;
  }

  /// The result that another thread is working on.
  NodeId help(NodeId square, NodeId holder, int level, Stride stride, Share share) {
    // The smallest squares are not divided, so waiting a little is better than doing them twice.
    constexpr int patience = 4096;
    for (int spin = 0; level == common_.step.shared_level && spin < patience; ++spin) {
      if (result_of(holder) != result_under_way) break;
      relax_cpu();
    }
    if (const NodeId result = result_of(holder); is_known(result)) return result;
    const NodeId result = evolve(square, level, stride, share);
    if (!stopped_) set_result(holder, result);
    return result;
  }

  NodeId evolve(NodeId id, int level, Stride stride, Share share) {
    progress_ = share.start;
    if (--until_poll_ == 0) poll();
    const LevelPlan plan =
        stride == Stride::full ? LevelPlan{stride, stride, 0} : common_.plans[level];
    const Quad children = nodes_[id].key;
    const Quad a = nodes_[children[0]].key;
    const Quad b = nodes_[children[1]].key;
    const Quad c = nodes_[children[2]].key;
    const Quad d = nodes_[children[3]].key;
    const Quads<5> between{{{a[1], b[0], a[3], b[2]},
                            {a[2], a[3], c[0], c[1]},
                            {a[3], b[2], c[1], d[0]},
                            {b[2], b[3], d[0], d[1]},
                            {c[1], d[0], c[3], d[2]}}};
    Ids<9> first_holders{};
    Ids<9> n;
    if (plan.first == Stride::none) {
      n = centres<9>({a, between[0], b, between[1], between[2], between[3], c, between[4], d},
                     level - 1);
    } else {
      const Ids<5> m = join(between);
      n = advance<9>(
          {children[0], m[0], children[1], m[1], m[2], m[3], children[2], m[4], children[3]},
          level - 1, Stride::full, share.part(0, 2), first_holders);
      share = share.part(1, 2);
    }
    Ids<4> second_holders{};
    if (!stopped_) {
      const Ids<4> squares = join<4>({{{n[0], n[1], n[3], n[4]},
                                       {n[1], n[2], n[4], n[5]},
                                       {n[3], n[4], n[6], n[7]},
                                       {n[4], n[5], n[7], n[8]}}});
      const Quad quarters = advance(squares, level - 1, plan.second, share, second_holders);
      if (!stopped_) {
        const NodeId result = join<1>({quarters})[0];
        if (!stopped_) return result;
      }
    }
    under_way_->insert(under_way_->end(), first_holders.begin(), first_holders.end());
    under_way_->insert(under_way_->end(), second_holders.begin(), second_holders.end());
    return 0;
  }

  Common& common_;
  Interner<Node>& nodes_;
  Interner<Leaf>& leaves_;
  Allowance allowance_;
  unsigned member_;
  bool stopped_ = false;
  int until_poll_ = 256;
  double progress_ = 0;
  std::vector<NodeId>* under_way_ = nullptr;
};

}  // namespace

Attempt attempt_step(Store& store, const Kernel& kernel, Team& team, unsigned threads,
                     const Step& step, const std::function<bool(double)>& keep_going) {
  Common common{store, kernel, step, plan_levels(step), keep_going};
  std::vector<Attempt> attempts(threads);
  if (threads == 1) {
    Search<false>(common, 0).run(attempts[0]);
  } else {
    team.run(threads, [&](unsigned member) { Search<true>(common, member).run(attempts[member]); });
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
