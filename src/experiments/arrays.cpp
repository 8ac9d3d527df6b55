#include "swarlife/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "analysis/row_stepper.hpp"
#include "experiments/board_stack.hpp"
#include "os/machine.hpp"
#include "os/team.hpp"
#include "rule/definition.hpp"
#include "rule/topology.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

void require_forwards(std::int64_t generations) {
  if (generations < 0) throw Error("the number of generations cannot be negative");
}

StackJob stack_job(const Boards& boards, std::int64_t generations) {
  require_forwards(generations);
  const std::int64_t cells = std::ssize(boards.cells);
  if (boards.width < 1 || boards.height < 1) throw Error("a board needs a row and a column");
  if (cells % boards.width != 0 || cells / boards.width % boards.height != 0) {
    throw Error(fmt::format("{} cells do not make whole boards of {} by {}", cells, boards.width,
                            boards.height));
  }
  return {boards, cells / boards.width / boards.height, generations};
}

Grid grid_for_boards(const Boards& boards, const Rule& rule) {
  const Grid asked{boards.wrap ? Grid::Kind::torus : Grid::Kind::plane, boards.width,
                   boards.height};
  const Grid& own = rule.grid();
  if (own.kind == Grid::Kind::unbounded) return asked;
  if (own.width != boards.width || own.height != boards.height || (boards.wrap && own != asked)) {
    throw Error(fmt::format("the grid of {} is not that of the boards, {} of {} by {}", rule.text(),
                            boards.wrap ? "tori" : "rectangles", boards.width, boards.height));
  }
  return own;
}

/// A thread takes some 50 µs to start, in which a sliced stack does this many cell updates.
unsigned threads_for_stack(const StackJob& job, const EngineSettings& settings) {
  constexpr double updates_that_repay_a_thread = 1 << 23;
  constexpr double generations_for_packing = 10;
  const double updates = static_cast<double>(job.boards.cells.size()) *
                         (static_cast<double>(job.generations) + generations_for_packing);
  return settings.eager ? settings.threads
                        : static_cast<unsigned>(std::clamp<double>(
                              updates / updates_that_repay_a_thread, 1, settings.threads));
}

/// False where the engines do better: on a large board, where dense works several generations a
/// pass and on all threads, and on a very long run, whose cycle they find.
bool run_sliced(const StackJob& job, const EngineSettings& settings) {
  constexpr double large_batch_bytes = 1 << 20;
  constexpr std::int64_t few_generations = 64;
  constexpr std::int64_t very_many_generations = 1 << 22;
  const unsigned threads = threads_for_stack(job, settings);
  const StackPlan plan = plan_stack(job, SlicedBoards(settings), threads);
  const auto room = static_cast<unsigned>(
      std::min<double>(static_cast<double>(settings.memory) / plan.bytes, threads));
  if (room == 0 || job.generations > very_many_generations ||
      (plan.bytes > large_batch_bytes && job.generations > few_generations)) {
    return false;
  }
  std::vector<std::optional<BoardStack>> stacks(room);
  Team team;
  share_out(team, room, plan.batches, [&](unsigned member, std::size_t batch) {
    if (!stacks[member]) stacks[member].emplace(settings, job, plan);
    stacks[member]->run(static_cast<std::int64_t>(batch));
  });
  return true;
}

/// Calls `look(generation)` now and after each generation.
void watch_run(Universe& universe, std::int64_t generations, const auto& look) {
  for (std::int64_t generation = 0;; ++generation) {
    look(generation);
    if (generation == generations) return;
    stop_point();
    universe.advance(1);
  }
}

void record_series(Universe& universe, std::span<std::int64_t> populations) {
  watch_run(universe, std::ssize(populations) - 1, [&](std::int64_t generation) {
    const BigInt population = universe.population();
    if (!population.fits_int64()) throw Error("a series cannot hold a population past 2^63");
    populations[generation] = population.get_si();
  });
}

void run_on_engines(const StackJob& job, const PreparedRule& rule, const Grid& grid) {
  UniverseOptions options = rule.options();
  const auto workers = static_cast<unsigned>(std::min<std::int64_t>(options.threads, job.count));
  options.threads /= workers;
  options.memory /= workers;
  options.follow_marks = !job.cells.empty();
  const PreparedRule bounded(RuleAccess::on_grid(rule.rule(), grid), options);
  const Box box{corner_of(grid).x, corner_of(grid).y, grid.width, grid.height};
  const std::size_t size = grid.width * grid.height;
  std::vector<std::optional<Universe>> universes(workers);
  Team team;
  share_out(team, workers, job.count, [&](unsigned member, std::size_t board) {
    if (!universes[member]) universes[member].emplace(Pattern(), bounded);
    Universe& universe = *universes[member];
    universe.load(Pattern::from_bitmap(job.boards.cells.subspan(board * size, size), grid.width)
                      .translated(box.x, box.y));
    if (job.cells.empty()) {
      const std::size_t length = job.generations + 1;
      return record_series(universe, job.populations.subspan(board * length, length));
    }
    universe.advance(job.generations);
    std::ranges::copy(universe.pattern().bitmap(box), &job.cells[board * size]);
  });
}

void run_stack(StackJob job, const PreparedRule& rule) {
  const Grid grid = grid_for_boards(job.boards, rule.rule());
  if (job.count == 0) return;
  job.boards.wrap = grid == Grid{Grid::Kind::torus, grid.width, grid.height};
  if (has_straight_edges(grid) && has_table(rule.rule()) && run_sliced(job, rule.settings()))
    return;
  run_on_engines(job, rule, grid);
}

}  // namespace

void step_boards(const Boards& boards, std::int64_t generations, const PreparedRule& rule,
                 std::span<std::uint8_t> result) {
  StackJob job = stack_job(boards, generations);
  if (result.size() != boards.cells.size()) throw Error("the result needs a byte for each cell");
  job.cells = result;
  run_stack(job, rule);
}

void board_populations(const Boards& boards, std::int64_t generations, const PreparedRule& rule,
                       std::span<std::int64_t> result) {
  StackJob job = stack_job(boards, generations);
  if (job.count * (BigInt(generations) + 1) != std::ssize(result)) {
    throw Error("the result needs a number for each board and generation, and for generation 0");
  }
  job.populations = result;
  run_stack(job, rule);
}

std::vector<std::int64_t> populations(const Document& document, std::int64_t generations,
                                      const UniverseOptions& options) {
  require_forwards(generations);
  require_memory("the series", (static_cast<double>(generations) + 1) * sizeof(std::int64_t),
                 memory_budget(options.memory));
  Universe universe(document.pattern, document.rule, document.generation, options);
  std::vector<std::int64_t> series(generations + 1);
  record_series(universe, series);
  return series;
}

std::vector<std::uint8_t> frames(const Document& document, std::int64_t generations, const Box& box,
                                 const UniverseOptions& options) {
  require_forwards(generations);
  if (box.width < 0 || box.height < 0) throw Error("a box cannot have a negative size");
  const BigInt bytes = box.width * box.height * (BigInt(generations) + 1);
  require_memory("the frames", bytes.get_d(), memory_budget(options.memory));
  if (bytes == 0) return {};
  UniverseOptions with_marks = options;
  with_marks.follow_marks = true;
  Universe universe(document.pattern, document.rule, document.generation, with_marks);
  std::vector<std::uint8_t> cells;
  cells.reserve(bytes.get_si());
  watch_run(universe, generations, [&](std::int64_t) {
    const std::vector<std::uint8_t> frame = universe.pattern().bitmap(box);
    cells.insert(cells.end(), frame.begin(), frame.end());
  });
  return cells;
}

}  // namespace swarlife
