#include "experiments/board_stack.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "rule/definition.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline experiments {

StackPlan plan_stack(const StackJob& job, const SlicedBoards& boards, unsigned threads) {
  constexpr double rows_for_joining = 1.5;
  constexpr double cache_bytes = 384 << 10;
  constexpr double slowdown_beyond_cache = 1.5;
  StackPlan best;
  double least_cost = std::numeric_limits<double>::infinity();
  for (int bands = 1; bands <= std::min<std::int64_t>(job.boards.height, boards.lanes()); ++bands) {
    StackPlan plan{.bands = bands,
                   .band = {0, 0, job.boards.width, ceil_div(job.boards.height, bands)},
                   .boards_per_batch = boards.lanes() / bands};
    plan.batches = ceil_div(job.count, plan.boards_per_batch);
    plan.bytes =
        boards.bytes_for(plan.band) + 8 * static_cast<double>(plan.band.width * plan.band.height);
    const std::int64_t rows = plan.band.height + plan.band.height % 2;
    const double cost = static_cast<double>(ceil_div(plan.batches, threads)) *
                        (static_cast<double>(rows) + rows_for_joining) *
                        (plan.bytes > cache_bytes ? slowdown_beyond_cache : 1);
    if (cost < least_cost) {
      least_cost = cost;
      best = plan;
    }
  }
  return best;
}

BoardStack::BoardStack(const EngineSettings& settings, const StackJob& job, const StackPlan& plan)
    : rule_(settings.rule),
      job_(job),
      plan_(plan),
      boards_(settings),
      scratch_(8 * plan.band.width * plan.band.height),
      band_rows_{0} {
  boards_.grow_to(plan.band);
  const std::int64_t long_bands = job.boards.height - plan.bands * (plan.band.height - 1);
  for (int band = 0; band < plan.bands; ++band) {
    band_rows_.push_back(band_rows_.back() + plan.band.height - (band < long_bands ? 0 : 1));
  }
  for (std::int64_t lane = 0; lane < plan.boards_per_batch * plan.bands; ++lane) {
    const std::int64_t band = lane % plan.bands;
    is_used_.add(lane);
    if (band < long_bands) is_long_.add(lane);
    if (band == 0) is_first_.add(lane);
    if (band == plan.bands - 1) is_last_.add(lane);
  }
}

template <class Byte>
std::vector<std::span<Byte>> BoardStack::bands_of(std::span<Byte> cells, std::int64_t first,
                                                  std::int64_t count) const {
  const std::int64_t width = job_.boards.width;
  std::vector<std::span<Byte>> bands;
  for (std::int64_t board = first; board < first + count; ++board) {
    for (int band = 0; band < plan_.bands; ++band) {
      bands.push_back(cells.subspan((board * job_.boards.height + band_rows_[band]) * width,
                                    (band_rows_[band + 1] - band_rows_[band]) * width));
    }
  }
  return bands;
}

void BoardStack::record_populations(std::int64_t first, std::int64_t count,
                                    std::int64_t generation) {
  const CellBox& band = plan_.band;
  const int bits = std::max(
      4, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(band.width * band.height))));
  std::vector<Lanes> storage(bits);
  std::uint64_t* const sums = storage[0].words.data();
  boards_.kernel().count(boards_.planes({0, 0, band.width, band.height - 1}), is_used_.words.data(),
                         sums, bits);
  boards_.kernel().count(boards_.planes({0, band.height - 1, band.width, 1}), is_long_.words.data(),
                         sums, bits);
  for (std::int64_t board = 0; board < count; ++board) {
    std::int64_t population = 0;
    for (std::int64_t lane = board * plan_.bands; lane < (board + 1) * plan_.bands; ++lane) {
      for (std::ptrdiff_t bit = 0; bit < bits; ++bit) {
        population += std::int64_t{has_lane(sums + bit * boards_.words(), lane)} << bit;
      }
    }
    job_.populations[(first + board) * (job_.generations + 1) + generation] = population;
  }
}

void BoardStack::run(std::int64_t batch) {
  const SlicedKernel& kernel = boards_.kernel();
  const CellBox& band = plan_.band;
  const std::int64_t first = batch * plan_.boards_per_batch;
  const std::int64_t count = std::min(plan_.boards_per_batch, job_.count - first);
  const int highest =
      kernel.pack(bands_of(job_.boards.cells, first, count), boards_.planes(band), scratch_.data());
  if (highest >= rule_.states()) throw Error(lack_of_state(rule_, highest));
  boards_.find_live_cells(band);

  const SlicedBands bands{plan_.bands,           job_.boards.wrap,
                          is_long_.words.data(), is_first_.words.data(),
                          is_last_.words.data(), is_used_.words.data()};
  constexpr std::int64_t cells_between_stops = 1 << 16;
  const std::int64_t between_stops = ceil_div(cells_between_stops, band.width * band.height);
  for (std::int64_t generation = 0;; ++generation) {
    if (!job_.populations.empty()) record_populations(first, count, generation);
    if (generation == job_.generations) break;
    if (generation % between_stops == 0) stop_point();
    kernel.join(boards_.live_rows(band), bands, boards_.scratch_row());
    boards_.step(band, static_cast<int>(generation % 2));
  }
  if (job_.cells.empty()) return;
  kernel.unpack(boards_.planes(band), bands_of(job_.cells, first, count), scratch_.data());
}

}  // namespace swarlife::inline experiments
