#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/row_stepper.hpp"
#include "experiments/catalysis.hpp"
#include "experiments/finds.hpp"
#include "experiments/touch_table.hpp"

namespace swarlife {
namespace {

/// Walks the tree of catalysis.hpp. A task is a branch that lacks only the last catalyst.
class CatalystSearch final : public Finds::Source {
 public:
  CatalystSearch(const CatalyseOptions& asked, const FindOptions& options)
      : Source(asked.active.rule, options.universe), job_(asked, own_memory() / 2) {
    const Rule& rule = asked.active.rule;
    if (has_table(rule) && !rule.alternates()) table_.emplace(job_, own_memory() / 2);
    for (unsigned worker = 0; worker < workers(); ++worker) {
      trials_.push_back(table_ ? sliced_trials(job_, *table_, prepared())
                               : plain_trials(job_, prepared()));
    }
    root_ = explored(0, {.moments = {{job_.active.cells(), {}}}});
    path_.push_back({root_, 0});
    if (asked.count > 2 && !options.seconds && !options.limit) {
      require_less_than_a_year(estimated_seconds(), "the count, the area or the generations");
    }
  }

  std::size_t plan_round(std::size_t tasks) override {
    constexpr std::size_t touches_in_a_task = 1024;
    round_.clear();
    while (!path_.empty() && round_.size() < tasks) {
      auto& [branch, next] = path_.back();
      const std::span<const Touch> touches = std::span(branch->touches).subspan(next);
      if (touches.empty()) {
        path_.pop_back();
      } else if (missing_from(*branch) > 2) {
        ++next;
        path_.push_back({child_of(0, branch, touches[0]), 0});
      } else {
        const bool is_whole = missing_from(*branch) == 1 && table_;
        const std::size_t count = is_whole ? std::min(touches.size(), touches_in_a_task) : 1;
        round_.push_back({branch, touches.first(count)});
        next += count;
      }
      // The tasks keep their branches, so a round ends with one.
      if (touches.empty() && !round_.empty()) break;
    }
    return round_.size();
  }

  Outcome run(unsigned worker, std::size_t task) override {
    auto [branch, touches] = round_[task];
    if (missing_from(*branch) == 2) {
      branch = child_of(worker, branch, touches[0]);
      touches = branch->touches;
    }
    Outcome outcome{.tried = touches.size()};
    for (const Success& success : trials_[worker]->successes(*branch, touches)) {
      outcome.finds.push_back(find_of(*branch, success));
    }
    return outcome;
  }

  [[nodiscard]] double fraction() const override {
    double share = 1;
    for (std::size_t depth = path_.size(); depth-- > 0;) {
      const Step& step = path_[depth];
      share = (static_cast<double>(step.next) - 1 + share) /
              std::max(static_cast<double>(step.branch->touches.size()), 1.0);
    }
    return share;
  }

 private:
  using Shared = std::shared_ptr<const Branch>;

  struct Step {
    Shared branch;
    std::size_t next;
  };

  struct Task {
    Shared branch;
    std::span<const Touch> touches;
  };

  [[nodiscard]] std::int64_t missing_from(const Branch& branch) const {
    return job_.options.count - std::ssize(branch.placed);
  }

  Shared explored(unsigned worker, Branch branch) {
    trials_[worker]->explore(branch);
    return std::make_shared<const Branch>(std::move(branch));
  }

  Shared child_of(unsigned worker, const Shared& parent, const Touch& touch) {
    Branch child = parent->with(touch, job_);
    child.parent = parent;
    return explored(worker, std::move(child));
  }

  /// Knuth's estimate of a tree's size, from a few walks down it.
  double estimated_seconds() {
    const int walks = table_ ? 32 : 2;
    const double seconds_for_a_touch = table_ ? 0.3e-6 : 300e-6;
    double touches = 0;
    for (int walk = 0; walk < walks; ++walk) {
      double weight = 1;
      for (Shared branch = root_; !branch->touches.empty();) {
        touches += weight *= static_cast<double>(branch->touches.size());
        if (missing_from(*branch) == 1) break;
        const std::uint64_t choice = mix_bits(branch->placed.size() * walks + walk + 1);
        branch = child_of(0, branch, branch->touches[choice % branch->touches.size()]);
      }
    }
    return touches / walks * seconds_for_a_touch;
  }

  [[nodiscard]] Find find_of(const Branch& branch, const Success& success) const {
    Find find;
    CellList cells;
    for (std::size_t i = 0; i < success.recoveries.size(); ++i) {
      const auto& [generation, place] = i < branch.placed.size() ? branch.placed[i] : success.touch;
      const CatalystShape& shape = job_.shapes[place.shape];
      const Cell corner = job_.corner(place);
      append_moved(cells, shape.room.cells(), corner);
      find.catalysts.push_back({shape.pattern.translated(corner.x, corner.y), generation,
                                success.recoveries[i].rested_from()});
    }
    find.pattern = job_.options.active.pattern | Pattern::from_cell_states(cells);
    return find;
  }

  Catalysis job_;
  std::optional<TouchTable> table_;
  std::vector<std::unique_ptr<Trials>> trials_;
  Shared root_;
  std::vector<Step> path_;
  std::vector<Task> round_;
};

}  // namespace

Finds catalyse(const CatalyseOptions& catalysts, const FindOptions& options) {
  return {std::make_unique<CatalystSearch>(catalysts, options), options};
}

}  // namespace swarlife
