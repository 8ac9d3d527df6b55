#include "mpi/job.hpp"

#include <algorithm>
#include <utility>

#include "engine/registry.hpp"
#include "mpi/packed_checkpoint.hpp"
#include "os/program/signals.hpp"
#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife::mpi {

RowChoice own_rows(const Cluster& cluster) {
  return [&cluster](const Rule& rule) {
    const Grid& grid = rule.grid();
    if (!is_finite(grid)) return RowRange{};
    const RowRange rows = Partition(grid.height, cluster.world().size()).rows_of(cluster.rank());
    return RowRange{corner_of(grid).y + rows.top, rows.height};
  };
}

Job::Job(const Cluster& cluster, Assignment assignment) : cluster_(cluster) {
  cluster.or_abort([&] { open(std::move(assignment)); });
}

Job::~Job() {
  if (cluster_.is_leader()) give({Order::Kind::leave});
}

void Job::open(Assignment assignment) {
  heading_ = std::move(assignment.start);
  const std::optional<std::string>& path = assignment.checkpoint;
  cluster_.together([&] {
    if (path && cluster_.is_leader()) lock_.emplace(*path);
    require_divisible(heading_.rule);
  });
  const std::string mine = heading_.rule.text() + " at generation " + heading_.generation.get_str();
  const std::string leaders = cluster_.world().broadcast(mine);
  cluster_.together([&] {
    if (mine != leaders) throw Error("it read " + mine + ", but rank 0 read " + leaders);
  });
  const EngineSettings settings = settings_for(heading_.rule, assignment.options);
  slab_.emplace(cluster_, settings);
  cluster_.together([&] { slab_->load(std::exchange(heading_.pattern, {})); });
  first_generation_ = heading_.generation;
  if (path) {
    checkpoint_.emplace(*path, heading_.rule, seal_of(first_generation_, slab_->hash()));
    resume(settings.memory);
  }
  remove_checkpoint_mark(heading_.comments);
}

void Job::resume(std::uint64_t memory) {
  bool exists = false;
  cluster_.together([&] { exists = checkpoint_->exists(); });
  if (!cluster_.broadcast(exists)) return;
  Document saved;
  cluster_.together([&] {
    if (!exists) throw Error(checkpoint_->path() + " is missing here; all ranks must share it");
    if (is_packed_checkpoint(checkpoint_->path())) {
      saved = read_packed(*checkpoint_, *slab_);
    } else {
      saved = read_source(checkpoint_->path(), {.memory = memory}, own_rows(cluster_));
      checkpoint_->require_own(saved);
      slab_->load(saved.pattern);
    }
  });
  const std::uint64_t hash = slab_->hash();
  cluster_.together([&] { checkpoint_->require_whole(saved, hash); });
  heading_.generation = saved.generation;
}

void Job::serve() {
  for (;;) {
    const Order order = cluster_.broadcast(Order{});
    if (order.kind == Order::Kind::leave) return;
    try {
      cluster_.or_abort([&] { carry_out(order); });
    } catch (const SharedFailure&) {
      // The leader reports it, and decides what can still be saved.
    }
  }
}

void Job::give(Order order) {
  cluster_.or_abort([&] { carry_out(cluster_.broadcast(order)); });
}

void Job::carry_out(Order order) {
  switch (order.kind) {
    case Order::Kind::leave:
      break;
    case Order::Kind::advance:
      slab_->advance(order.value, is_odd(heading_.generation) ? 1 : 0);
      heading_.generation += order.value;
      fetched_ = {};
      stop_signal_ = std::ranges::max(cluster_.gather(stop_signal()));
      break;
    case Order::Kind::count:
      count_ = slab_->count();
      break;
    case Order::Kind::hash:
      hash_ = slab_->hash();
      break;
    case Order::Kind::send_rows:
      send_rows(order.value);
      break;
    case Order::Kind::pack_rows:
      cluster_.together([&] { write_packed_rows(*checkpoint_, order.value, *slab_); });
      cluster_.together([&] { verify_packed_rows(*checkpoint_, order.value, *slab_); });
      break;
  }
}

/// The leader asks for each batch, so no rank is left waiting if it fails to write one.
void Job::send_rows(std::int64_t top) {
  constexpr std::int64_t words_per_batch = 1 << 17;
  const int holder = slab_->partition().holder_of(top);
  if (cluster_.rank() != holder && !cluster_.is_leader()) return;
  const RowRange held = slab_->partition().rows_of(holder);
  const std::int64_t words = words_for(slab_->grid().width);
  fetched_ = {top, std::min(ceil_div(words_per_batch, words), held.top + held.height - top)};
  fetched_words_.resize(fetched_.height * words);
  if (cluster_.rank() == holder) {
    for (std::int64_t row = 0; row < fetched_.height; ++row) {
      slab_->read_row(top + row, std::span(fetched_words_).subspan(row * words, words));
    }
    if (holder != 0) cluster_.world().start_send(0, rows_for_leader, fetched_words_);
  } else {
    cluster_.world().start_receive(holder, rows_for_leader, fetched_words_);
  }
  cluster_.world().wait();
}

int Job::advance(std::int64_t generations) {
  give({Order::Kind::advance, generations});
  return stop_signal_;
}

CellCount Job::count() {
  give({Order::Kind::count});
  return count_;
}

std::uint64_t Job::hash() {
  give({Order::Kind::hash});
  return hash_;
}

void Job::read_row(std::int64_t y, std::span<std::uint64_t> row) {
  if (y < fetched_.top || y >= fetched_.top + fetched_.height) give({Order::Kind::send_rows, y});
  std::copy_n(&fetched_words_[(y - fetched_.top) * row.size()], row.size(), row.begin());
}

void Job::pack_rows(std::int64_t offset) { give({Order::Kind::pack_rows, offset}); }

}  // namespace swarlife::mpi
