#include "mpi/slab.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pattern/cell_hash.hpp"
#include "pattern/cell_source.hpp"
#include "rule/topology.hpp"

namespace swarlife::mpi {
namespace {

std::string_view name_of(const Grid& grid) {
  if (!is_bounded(grid)) return "the unbounded plane";
  if (!is_finite(grid)) return "a grid with an infinite side";
  if (grid.kind == Grid::Kind::torus) return "a shifted torus";
  if (grid.kind == Grid::Kind::klein_bottle) return "a Klein bottle";
  return grid.kind == Grid::Kind::sphere ? "a sphere" : "a cross-surface";
}

}  // namespace

void require_divisible(const Rule& rule) {
  if (is_finite(rule.grid()) && has_straight_edges(rule.grid())) return;
  throw Error(fmt::format(
      "--mpi runs a plane (:Pw,h) or a torus (:Tw,h), but {} is on {}; run it without --mpi",
      rule.text(), name_of(rule.grid())));
}

Slab::Slab(const Cluster& cluster, const EngineSettings& settings)
    : cluster_(cluster),
      grid_(settings.rule.grid()),
      partition_(grid_.height, cluster.world().size()),
      depth_(agree_on_depth(settings)) {
  const BoardPart part{.width = grid_.width,
                       .height = grid_.height,
                       .wraps = grid_.kind == Grid::Kind::torus,
                       .first_row = rows().top,
                       .rows = rows().height,
                       .depth = depth_,
                       .link = partition_.holders() > 1 ? static_cast<HaloLink*>(this) : nullptr};
  cluster.together([&] {
    if (part.rows > 0) board_.emplace(part, settings);
  });
}

/// Machines may differ in what suits them.
int Slab::agree_on_depth(const EngineSettings& settings) const {
  constexpr int least_worth_a_message = 4;
  const int lanes = settings.kernel(Kernel::Layout::rows).lanes();
  const std::int64_t rows = partition_.fewest_rows();
  const std::vector<int> wishes = cluster_.gather(
      Board::best_depth(grid_.width, std::max<std::int64_t>(rows, 1), lanes, settings.threads));
  const int depth =
      std::max(*std::min_element(wishes.begin(), wishes.end()), least_worth_a_message);
  return static_cast<int>(std::min<std::int64_t>(depth, rows));
}

void Slab::load(const Pattern& pattern) {
  if (board_) board_->load(pattern, corner_of(grid_));
}

void Slab::advance(std::int64_t generations, int parity) {
  if (board_) board_->advance(generations, parity);
}

void Slab::start(std::span<const std::uint64_t> first_rows,
                 std::span<const std::uint64_t> last_rows, std::span<std::uint64_t> above,
                 std::span<std::uint64_t> below) {
  Communicator& world = cluster_.world();
  const bool wraps = grid_.kind == Grid::Kind::torus;
  const int holders = partition_.holders();
  if (wraps || world.rank() > 0) {
    const int upper = (world.rank() + holders - 1) % holders;
    world.start_receive(upper, halo_going_down, above);
    world.start_send(upper, halo_going_up, first_rows);
  }
  if (wraps || world.rank() + 1 < holders) {
    const int lower = (world.rank() + 1) % holders;
    world.start_receive(lower, halo_going_up, below);
    world.start_send(lower, halo_going_down, last_rows);
  }
}

CellCount Slab::count() const {
  CellCount all;
  const CellCount own = board_ ? board_->count() : CellCount{};
  for (const CellCount& part : cluster_.gather(own)) all.add(part);
  return all;
}

std::uint64_t Slab::hash() const {
  std::uint64_t sum = 0;
  for (const std::uint64_t part : cluster_.gather(board_ ? board_->hash(corner_of(grid_)) : 0)) {
    sum = cell_hash::add(sum, part);
  }
  return sum;
}

}  // namespace swarlife::mpi
