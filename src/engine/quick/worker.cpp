#include "engine/quick/worker.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "support/stopwatch.hpp"

namespace swarlife {
namespace {

/// A visit is too long for the processor to reach the loads of the next one by itself. A compiler
/// may drop the call of a function that only prefetches.
[[gnu::always_inline]] inline void prefetch(std::span<TileCells* const> tiles) {
  for (const TileCells* tile : tiles) {
    for (const Square& square : tile->phases) {
      __builtin_prefetch(&square.words.front());
      __builtin_prefetch(&square.words.back());
    }
    __builtin_prefetch(&tile->neighbours);
  }
}

}  // namespace

void Worker::clear() {
  count_ = 0;
  spills.clear();
  woken.clear();
}

void Worker::reserve(std::size_t more) {
  if (count_ + more >= next_.size()) next_.resize((count_ + more + 1) * 5 / 4);
}

void Worker::schedule(Tile& tile, std::uint32_t step) {
  if (tile.due == step) return;
  reserve(1);
  if (tile.is_asleep()) woken.push_back(&tile);
  tile.due = step;
  next_[count_++] = &tile;
}

void Worker::schedule_with_care(const TileMap& tiles, Tile& tile, int phase, Changes changes,
                                std::uint32_t step) {
  schedule(tile, step);
  bool spilled = false;
  for (const Beside side : all_beside) {
    if (!changes.touch(Changes::seen_from(side, 1 - phase))) continue;
    Tile* reader = tile.beside(phase, side);
    const unsigned owner = tile.owner_beside[phase][side];
    if (tiles.is_missing(reader)) {
      spilled = true;
    } else if (owner == tile.owner) {
      schedule(*reader, step);
    } else {
      mail_[phase][owner].tiles.push_back(reader);
    }
  }
  if (spilled) spills.push_back({&tile, changes});
}

// Whether a border changed is a coin toss, so both loops write first and count afterwards, rather
// than branch.
template <int Phase>
void Worker::schedule_readers(const TileMap& tiles, std::span<TileCells* const> visited,
                              std::uint32_t step) {
  const Changes* changes = changes_.data();
  std::array<Tile*, most_readers + 1> readers;
  Tile** end = readers.data();
  for (TileCells* cells : visited) {
    Tile& tile = static_cast<Tile&>(*cells);
    const Changes changed = *changes++;
    if (changed.touch(tile.needs_care[Phase])) [[unlikely]] {
      schedule_with_care(tiles, tile, Phase, changed, step);
      continue;
    }
    *end = &tile;
    end += changed.any() ? 1 : 0;
    for (const Beside side : all_beside) {
      *end = tile.beside(Phase, side);
      end += changed.touch(Changes::seen_from(side, 1 - Phase)) ? 1 : 0;
    }
  }
  reserve(most_readers);
  TileCells** next = &next_[count_];
  for (Tile* reader : std::span(readers.data(), end)) {
    const std::uint32_t was_due = reader->due;
    if (was_due == Tile::asleep) [[unlikely]] {
      woken.push_back(reader);
    }
    reader->due = step;
    *next = reader;
    next += was_due != step ? 1 : 0;
  }
  count_ = next - next_.data();
}

void Worker::visit(const Kernel& kernel, const TileMap& tiles, int phase, int generations,
                   int parity, std::uint32_t next_step) {
  const bool has_partners = mail_[0].size() > 1;
  const std::optional<Stopwatch> watch = has_partners ? std::optional(Stopwatch()) : std::nullopt;
  timed_visits_ += static_cast<double>(count_);
  const bool is_beyond_first_cache = count_ > 2 * batch_size;
  current_.swap(next_);
  std::span<TileCells* const> left(current_.data(), std::exchange(count_, 0));
  while (!left.empty()) {
    const std::span batch = left.first(std::min(batch_size, left.size()));
    left = left.subspan(batch.size());
    if (is_beyond_first_cache) prefetch(batch);
    kernel.visit_tiles({batch, phase, generations, parity, changes_.data()});
    if (phase == 0) {
      schedule_readers<0>(tiles, batch, next_step);
    } else {
      schedule_readers<1>(tiles, batch, next_step);
    }
  }
  if (watch) timed_seconds_ += watch->seconds();
}

double Worker::take_speed() {
  const double visits = std::exchange(timed_visits_, 0);
  const double seconds = std::exchange(timed_seconds_, 0);
  return seconds > 0 ? visits / seconds : 0;
}

void Worker::collect_mail(Worker& sender, unsigned own_index, int phase, std::uint32_t step) {
  std::vector<Tile*>& box = sender.mail_[phase][own_index].tiles;
  if (box.empty()) return;
  for (Tile* tile : box) {
    schedule(*tile, step);
    // What woke it is in the other core's cache.
    for (const TileCells* neighbour : tile->neighbours[1 - phase]) {
      __builtin_prefetch(&neighbour->phases[1 - phase].words.front());
      __builtin_prefetch(&neighbour->phases[1 - phase].words.back());
    }
  }
  box.clear();
}

}  // namespace swarlife
