#include "engine/gpu/gpu_board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/gpu/step_code.hpp"
#include "os/team.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife::gpu {
namespace {

/// The code counts cells in 32 bits, and has room for a tile past the edge.
const Grid& checked_for_gpu(const Grid& grid) {
  constexpr int side_bits = 26;
  if (std::max(grid.width, grid.height) > std::int64_t{1} << side_bits) {
    throw Error(fmt::format("the gpu engine takes grids of up to 2^{} cells each way", side_bits));
  }
  return grid;
}

std::vector<ColumnCircuit> circuits_of(const Rule& rule) {
  const auto [even, odd] = stepping_tables(rule);
  std::vector circuits{ColumnCircuit(even)};
  if (odd != even) circuits.emplace_back(odd);
  return circuits;
}

Workload workload_of(const Grid& grid, const std::vector<ColumnCircuit>& circuits) {
  // A word that starts near the end of a row runs on into the next word.
  const std::int64_t words =
      ceil_div(grid.width, word_cells) + (grid.width % word_cells != 0 ? 1 : 0);
  return {words, grid.height,
          (circuits.front().gates_for_a_cell() + circuits.back().gates_for_a_cell()) / 2,
          multiprocessors()};
}

std::string code_for(const std::vector<ColumnCircuit>& circuits, int lines, const Grid& grid) {
  std::vector<ColumnGates> columns;
  columns.reserve(circuits.size());
  for (const ColumnCircuit& circuit : circuits) columns.push_back(circuit.for_rows(lines));
  return step_code(columns, grid.kind == Grid::Kind::torus);
}

void set_bit(std::span<std::uint64_t> row, std::int64_t x, bool alive) {
  row[x / 64] = (row[x / 64] & ~(std::uint64_t{1} << x % 64)) | std::uint64_t{alive} << x % 64;
}

}  // namespace

GpuBoard::GpuBoard(const EngineSettings& settings)
    : GpuBoard(settings, circuits_of(settings.rule)) {}

GpuBoard::GpuBoard(const EngineSettings& settings, const std::vector<ColumnCircuit>& circuits)
    : grid_(checked_for_gpu(settings.rule.grid())),
      threads_(settings.threads),
      is_eager_(settings.eager),
      row_words_(words_for(grid_.width + word_cells)),
      work_(workload_of(grid_, circuits)),
      tiling_(is_eager_ ? Tiling{3, 3, 5} : fastest_tiling(work_)),
      cells_(2 * bytes(), fmt::format("a board of {}x{} cells", grid_.width, grid_.height)),
      step_(code_for(circuits, tiling_.lines, grid_)),
      counter_(grid_.width, grid_.height, pitch()) {}

std::int64_t GpuBoard::rows_in_a_transfer() const {
  constexpr std::int64_t transfer_bytes = 1 << 19;
  if (is_eager_) return block_side;
  const std::int64_t rows = transfer_bytes / pitch();
  return std::max<std::int64_t>(rows > block_side ? rows / block_side * block_side : rows, 1);
}

void GpuBoard::write_rows(std::int64_t y, std::span<std::uint64_t> rows) const {
  for (std::size_t start = 0; start < rows.size(); start += row_words_) {
    const std::span<std::uint64_t> row = rows.subspan(start);
    for (std::int64_t x = 0; x < word_cells; ++x) {
      set_bit(row, grid_.width + x, (row[0] >> x & 1) != 0);
    }
  }
  cells_.write(start_of(present_) + y * pitch(), std::as_bytes(rows));
}

void GpuBoard::load(const Pattern& pattern, Cell corner) {
  const std::int64_t rows = rows_in_a_transfer();
  fetched_.clear();
  std::vector<std::vector<std::uint64_t>> buffers(threads_);
  Team team;
  share_out(team, threads_, ceil_div(grid_.height, rows),
            [&](unsigned member, std::size_t transfer) {
              const std::int64_t y = static_cast<std::int64_t>(transfer) * rows;
              const std::int64_t count = std::min(rows, grid_.height - y);
              std::vector<std::uint64_t>& buffer = buffers[member];
              buffer.resize(count * row_words_);
              read_window(pattern, corner.x, corner.y + y, row_words_ * 64, count, buffer);
              write_rows(y, buffer);
            });
}

std::int64_t GpuBoard::batch() const {
  constexpr double batch_seconds = 2e-3;
  const double pass_seconds = seconds_for_a_generation(work_, tiling_) * tiling_.depth;
  return tiling_.depth * (is_eager_ ? 2 : std::llround(std::ceil(batch_seconds / pass_seconds)));
}

void GpuBoard::advance(std::int64_t generations, int parity) {
  fetched_.clear();
  const std::int64_t tiles_across = ceil_div(work_.words, Tiling::own_words);
  for (std::int64_t done = 0; done < generations; done += tiling_.depth) {
    const auto count = static_cast<int>(std::min<std::int64_t>(tiling_.depth, generations - done));
    step_.launch(tiles_across * ceil_div(grid_.height, tiling_.own_rows(count)), tiling_.warps,
                 {cells_.address() + start_of(present_), cells_.address() + start_of(1 - present_),
                  grid_.width, grid_.height, pitch(), work_.words, tiles_across,
                  floor_mod(-word_cells, grid_.width), floor_mod(-count, grid_.height), count,
                  (parity + done) % 2});
    present_ = 1 - present_;
  }
  wait();
}

void GpuBoard::read_row(std::int64_t y, std::span<std::uint64_t> plain) const {
  const std::scoped_lock lock(mutex_);
  if (y < first_fetched_ || (y - first_fetched_) * row_words_ >= std::ssize(fetched_)) {
    std::vector<std::uint64_t> rows = std::exchange(fetched_, {});
    first_fetched_ = y - y % rows_in_a_transfer();
    rows.resize(std::min(rows_in_a_transfer(), grid_.height - first_fetched_) * row_words_);
    cells_.read(start_of(present_) + first_fetched_ * pitch(),
                std::as_writable_bytes(std::span(rows)));
    fetched_ = std::move(rows);
  }
  std::copy_n(&fetched_[(y - first_fetched_) * row_words_], plain.size(), plain.begin());
  plain.back() &= low_bits(grid_.width - 64 * (std::ssize(plain) - 1));
}

void GpuBoard::set_cells(std::vector<Cell> cells, bool alive) {
  fetched_.clear();
  std::ranges::sort(cells, {}, &Cell::y);
  std::vector<std::uint64_t> row(row_words_);
  for (auto cell = cells.begin(); cell != cells.end();) {
    const std::int64_t y = cell->y;
    cells_.read(start_of(present_) + y * pitch(), std::as_writable_bytes(std::span(row)));
    for (; cell != cells.end() && cell->y == y; ++cell) set_bit(row, cell->x, alive);
    write_rows(y, row);
  }
}

}  // namespace swarlife::gpu
