#include "analysis/clusters.hpp"

#include <utility>

#include "pattern/components.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

Stretches stretches_of(const CellRows& cells, int distance) {
  Stretches stretches(distance);
  stretches.reserve(2 * cells.words().size());
  for (const CellRows::Word& word : cells.words()) {
    // Fill the gaps of one: 1101001 becomes 1111001.
    std::uint64_t bits = word.bits | (word.bits << 1 & word.bits >> 1);
    while (bits != 0) {
      const int start = std::countr_zero(bits);
      const int end = start + std::countr_one(bits >> start);
      bits &= ~low_bits(end);
      stretches.add({word.y, word.x + start, word.x + end - 1});
    }
  }
  return stretches;
}

}  // namespace

CellRows envelope_of(const RowStepper& stepper, const CellRows& cells, int parity,
                     std::int64_t window) {
  // Each is under half as long as the one before, so that a ship's trail is not copied at each
  // step.
  std::vector<CellRows> unions{cells.occupied()};
  const auto join_last_two = [&] {
    const CellRows last = std::move(unions.back());
    unions.pop_back();
    unions.back() = unions.back() | last;
  };
  CellRows present = cells;
  CellRows next;
  next.reserve(2 * cells.words().size());
  for (std::int64_t time = 1; time <= window; ++time, parity ^= 1) {
    stepper.step(present, parity, next);
    if (next == cells && (time % 2 == 0 || !stepper.alternates())) break;
    // A cell that is dying was there a generation ago.
    unions.push_back(has_table(stepper.rule()) ? next.in_first_state() : next.occupied());
    while (unions.size() > 1 &&
           2 * unions.back().words().size() >= unions[unions.size() - 2].words().size()) {
      join_last_two();
    }
    std::swap(present, next);
  }
  while (unions.size() > 1) join_last_two();
  return std::move(unions[0]);
}

std::vector<CellRows> clusters_of(const CellRows& cells, const CellRows& envelope, int range) {
  const Stretches stretches = stretches_of(envelope.occupied(), 2 * range);
  const DisjointSets::Numbering components = stretches.groups();
  std::vector<CellRows> clusters(components.count);
  std::size_t i = 0;
  int state = 1;
  for (const CellRows::Word& word : cells.words()) {
    if (std::exchange(state, word.state) != word.state) i = 0;
    for (std::uint64_t bits = word.bits; bits != 0;) {
      const std::int64_t x = word.x + std::countr_zero(bits);
      while (stretches[i].y < word.y || stretches[i].last < x) ++i;
      const std::uint64_t own = bits & low_bits(stretches[i].last + 1 - word.x);
      CellRows& cluster = clusters[components.numbers[i]];
      if (cluster.empty()) cluster.reserve(4);
      cluster.append(word.y, word.x, own, state);
      bits &= ~own;
    }
  }
  std::erase_if(clusters, [](const CellRows& cluster) { return cluster.empty(); });
  return clusters;
}

}  // namespace swarlife::inline analysis
