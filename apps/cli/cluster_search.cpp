// The ranks work in rounds. In each they take consecutive slices of the soups, sized by their own
// speeds, and the leader adds up the slices in order.

#include <algorithm>
#include <limits>

#include "cli/ranks.hpp"
#include "cli/search_ledger.hpp"
#include "os/program/signals.hpp"
#include "support/stopwatch.hpp"

namespace swarlife::cli {
namespace {

/// Long enough for the meeting to cost little; short enough for a stop to lose little.
constexpr double seconds_of_a_round = 2;
constexpr std::uint64_t first_slice = 256;

struct RankWish {
  std::uint64_t soups = first_slice;
  int signal = 0;
  bool is_out_of_time = false;
};

struct SoupsLeft {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Each rank's share of a round: what it wishes, or less in proportion if few soups are left.
std::vector<std::uint64_t> slices_for(const std::vector<RankWish>& wishes, std::uint64_t left) {
  std::uint64_t wished = 0;
  for (const RankWish& wish : wishes) wished += wish.soups;
  const double share = std::min(1.0, static_cast<double>(left) / static_cast<double>(wished));
  std::vector<std::uint64_t> slices;
  for (const RankWish& wish : wishes) {
    const auto soups = static_cast<std::uint64_t>(share * static_cast<double>(wish.soups)) + 1;
    left -= slices.emplace_back(std::min(soups, left));
  }
  return slices;
}

class ClusterSearch {
 public:
  ClusterSearch(const Arguments& arguments, SearchOptions options, const mpi::Cluster& cluster)
      : cluster_(cluster), options_(std::move(options)) {
    cluster.together([&] {
      const UniverseOptions machine = share_of_machine(arguments, cluster);
      options_.threads = machine.threads;
      options_.memory = machine.memory;
      if (cluster.is_leader()) options_ = ledger_.emplace(arguments, options_).remaining();
    });
    options_.seed = cluster.world().broadcast(options_.seed);
    left_ = cluster.broadcast(SoupsLeft{
        options_.first,
        options_.soups.value_or(std::numeric_limits<std::uint64_t>::max() - options_.first)});
  }

  int run() {
    defer_stop_signals();
    std::vector<RankWish> wishes = cluster_.gather(RankWish{});
    int signal = 0;
    do {
      wishes = cluster_.gather(run_round(slices_for(wishes, left_.count)));
      signal = std::ranges::max(wishes, {}, &RankWish::signal).signal;
    } while (left_.count != 0 && signal == 0 &&
             std::ranges::none_of(wishes, &RankWish::is_out_of_time));
    int status = exit_done;
    cluster_.together([&] {
      if (ledger_) status = ledger_->finish(census_.value(), signal);
    });
    return status;
  }

 private:
  RankWish run_round(const std::vector<std::uint64_t>& slices) {
    for (std::size_t rank = 0; rank < slices.size(); ++rank) {
      if (static_cast<int>(rank) == cluster_.rank()) {
        options_.first = left_.first;
        options_.soups = slices[rank];
      }
      left_ = {left_.first + slices[rank], left_.count - slices[rank]};
    }
    if (time_limit_) options_.seconds = std::max(*time_limit_ - running_.seconds(), 0.0);
    const Stopwatch clock;
    std::string own;
    cluster_.together([&] {
      own = write_census_text(
          search(options_, [](const SearchProgress& /*progress*/) { return stop_signal() == 0; }));
      seconds_ = clock.seconds();
    });
    const std::vector<std::string> parts = cluster_.world().all_gather(own);
    cluster_.together([&] {
      if (ledger_) add_up(parts, slices);
    });
    const double growth = std::clamp(seconds_of_a_round / seconds_, 0.5, 8.0);
    return {static_cast<std::uint64_t>(growth * static_cast<double>(*options_.soups)) + 1,
            stop_signal(), time_limit_ && running_.seconds() >= *time_limit_};
  }

  /// A slice that a signal or the time limit cut short is the last that counts.
  void add_up(const std::vector<std::string>& parts, const std::vector<std::uint64_t>& slices) {
    SearchProgress progress{.census = [this] { return *census_; }};
    for (std::size_t rank = 0; rank < parts.size(); ++rank) {
      const Census part = read_census_text(parts[rank]);
      if (!census_) census_ = Census{part.rule, part.symmetry};
      std::ranges::move(rare_finds(*census_, part), std::back_inserter(progress.finds));
      census_->merge(part);
      if (part.soups() < slices[rank]) break;
    }
    progress.soups = census_->soups();
    ledger_->note(progress);
  }

  const mpi::Cluster& cluster_;
  SearchOptions options_;
  std::optional<double> time_limit_ = options_.seconds;
  Stopwatch running_;
  SoupsLeft left_;
  double seconds_ = 0;  // Of this rank's latest slice.
  std::optional<SearchLedger> ledger_;
  std::optional<Census> census_;
};

}  // namespace

int search_on_cluster(const Arguments& arguments, const SearchOptions& options) {
  return run_on_ranks([&](const mpi::Cluster& cluster) {
    int status = exit_failed;
    cluster.or_abort([&] { status = ClusterSearch(arguments, options, cluster).run(); });
    return status;
  });
}

}  // namespace swarlife::cli
