#include "kernel/kernel.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <vector>

#include "os/pages.hpp"
#include "rule/circuit_synthesis.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {
namespace {

constexpr unsigned neighbourhoods = 512;

bool has_cell(unsigned neighbourhood, int dx, int dy) {
  return (neighbourhood & neighbour_bit(dx, dy)) != 0;
}

/// Calls `check` with every circuit of every instruction set, for rules of each kind.
template <class Check>
void for_each_kernel(Kernel::Layout layout, Check check) {
  KernelCache kernels;
  const std::string lopsided =
      "MAPDq3Zx81LmPq0vT7yBn4KcW2eRj9sUo5HgXa6FdVi+Nl/YbMpEw3zQkSt8JuCr1OhGf0AIx7yLe4TnZ2vKc9mWg";
  for (const std::string& text : {std::string("B3/S23"), std::string("B36/S23"),
                                  std::string("B2ce3-ay/S12-k3"), std::string("B/S"), lopsided}) {
    const Rule rule = Rule::parse(text);
    for (const std::string_view set : instruction_sets()) {
      for (const Evaluation evaluation : {Evaluation::fastest, Evaluation::tuned_at_once,
                                          Evaluation::as_on_skylake, Evaluation::interpreted}) {
        SCOPED_TRACE(text + " on " + std::string(set) + " as " +
                     std::to_string(static_cast<int>(evaluation)));
        check(kernels.kernel_for(rule, layout, set, evaluation), rule);
      }
    }
  }
}

// Each bit of a word is a board of its own, so one sweep tries 64 neighbourhoods in each lane.
void check_rows(const Kernel& kernel, const Rule& rule, int centre_row, int centre_word) {
  const RowShape shape{.words = 4, .runs = 64, .long_runs = ~std::uint64_t{0}};
  const std::int64_t lanes = kernel.lanes();
  for (unsigned first = 0; first < neighbourhoods; first += 64) {
    const Pages pages(sizeof(std::uint64_t) * lanes * (shape.pitch() * 5 + row_overrun));
    const auto word = [&](int row, int index) {
      return pages.as<std::uint64_t>() + (row * shape.pitch() + 1 + index) * lanes;
    };
    std::uint64_t expected = 0;
    for (unsigned bit = 0; bit < 64; ++bit) {
      expected |= std::uint64_t{rule.next(first + bit)} << bit;
      for (int i = 0; i < 9 * lanes; ++i) {
        const int dx = i % 3 - 1;
        const int dy = i / 3 % 3 - 1;
        word(centre_row + dy, centre_word + dx)[i / 9] |=
            std::uint64_t{has_cell(first + bit, dx, dy)} << bit;
      }
    }
    kernel.sweep_rows(
        {.shape = shape, .first_row = word(0, 0), .rows = 4, .scratch_row = word(4, 0)});
    for (int lane = 0; lane < lanes; ++lane)
      ASSERT_EQ(word(centre_row - 1, centre_word)[lane], expected);
  }
}

TEST(Kernel, SweepsAllNeighbourhoodsInEachPlaceOfATwoByTwo) {
  for_each_kernel(Kernel::Layout::rows, [](const Kernel& kernel, const Rule& rule) {
    for (int place = 0; place < 4; ++place) check_rows(kernel, rule, 1 + place / 2, 1 + place % 2);
  });
}

void check_tile(const Kernel& kernel, const Rule& rule, int phase, int y) {
  TileCells nothing;
  for (unsigned neighbourhood = 0; neighbourhood < neighbourhoods; ++neighbourhood) {
    TileCells tile;
    tile.neighbours[phase].fill(&nothing);
    const int x = 6 + static_cast<int>(neighbourhood % 20);
    for (int i = 0; i < 9; ++i) {
      const bool alive = has_cell(neighbourhood, i % 3 - 1, i / 3 - 1);
      tile.phases[phase].row(y + i / 3 - 1) |= std::uint32_t{alive} << (x + i % 3 - 1);
    }
    Square next;
    kernel.preview_tile(tile, phase, 0, next);
    const int stagger = phase == 0 ? 2 : -2;
    ASSERT_EQ((next.row(y + stagger) >> (x + stagger) & 1) != 0, rule.next(neighbourhood))
        << neighbourhood;
  }
}

TEST(Kernel, StepsAllNeighbourhoodsInEachVectorOfATile) {
  for_each_kernel(Kernel::Layout::squares, [](const Kernel& kernel, const Rule& rule) {
    for (int place = 0; place < 8; ++place) check_tile(kernel, rule, place % 2, 12 + place / 2);
  });
}

TEST(Kernel, StepsAllNeighbourhoodsWhereFourBlocksMeet) {
  for_each_kernel(Kernel::Layout::squares, [](const Kernel& kernel, const Rule& rule) {
    std::vector<std::array<Block, 4>> blocks(neighbourhoods);
    std::vector<CentreJob> jobs(neighbourhoods);
    for (unsigned neighbourhood = 0; neighbourhood < neighbourhoods; ++neighbourhood) {
      auto& four = blocks[neighbourhood];
      for (int i = 0; i < 9; ++i) {
        const int x = block_side + i % 3 - 1;
        const int y = block_side + i / 3 - 1;
        if (!has_cell(neighbourhood, i % 3 - 1, i / 3 - 1)) continue;
        four[x / block_side + y / block_side * 2][y % block_side] |= 1U << x % block_side;
      }
      jobs[neighbourhood].blocks = {four.data(), &four[1], &four[2], &four[3]};
    }
    kernel.step_centres(jobs, 1, 0);
    for (unsigned neighbourhood = 0; neighbourhood < neighbourhoods; ++neighbourhood) {
      ASSERT_EQ((jobs[neighbourhood].centre[8] >> 8 & 1) != 0, rule.next(neighbourhood))
          << neighbourhood;
    }
  });
}

TEST(Kernel, StepsAnyNumberOfCentresAsItDoesEachAlone) {
  for_each_kernel(Kernel::Layout::squares, [](const Kernel& kernel, const Rule& /*rule*/) {
    std::uint64_t state = 0;
    for (int round = 0; round < 45; ++round) {
      const int generations = round % 9;
      std::vector<std::array<Block, 4>> blocks(5 + round % 28);
      std::vector<CentreJob> jobs;
      for (auto& four : blocks) {
        for (Block& block : four) {
          for (std::uint16_t& row : block) row = static_cast<std::uint16_t>(mix_bits(++state));
        }
        jobs.push_back({{four.data(), &four[1], &four[2], &four[3]}, {}});
      }
      kernel.step_centres(jobs, generations, round % 2);
      for (const CentreJob& job : jobs) {
        CentreJob alone{job.blocks, {}};
        kernel.step_centres({&alone, 1}, generations, round % 2);
        ASSERT_EQ(job.centre, alone.centre) << round;
      }
    }
  });
}

/// Hashes what the kernel makes of random cells: borders, changes and all.
std::uint64_t signature_of_squares(const Kernel& kernel) {
  std::uint64_t state = 0;
  std::uint64_t signature = 0;
  const auto note = [&](std::uint64_t value) { signature = mix_bits(signature + value); };
  for (int round = 0; round < 200; ++round) {
    const int phase = round % 2;
    std::array<TileCells, 4> tiles;
    for (TileCells& tile : tiles) {
      for (int y = first_own_line(phase); y < first_own_line(phase) + tile_side; ++y) {
        std::uint64_t bits = mix_bits(++state);
        for (int thinning = 0; round >= 100 && thinning < 2; ++thinning) bits &= mix_bits(++state);
        tile.phases[phase].row(y) = (bits & low_bits(tile_side)) << first_own_line(phase);
      }
    }
    tiles[0].neighbours[phase] = {&tiles[1], &tiles[2], &tiles[3]};
    TileCells* const visited = tiles.data();
    Changes changes;
    kernel.visit_tiles({{&visited, 1}, phase, 2, 0, &changes});
    for (const std::uint32_t row : visited->phases[1 - phase].words) note(row);
    note(std::bit_cast<std::uint32_t>(changes));
    const auto blocks = std::bit_cast<std::array<Block, 4>>(tiles[1].phases[phase].words);
    CentreJob job{{blocks.data(), &blocks[1], &blocks[2], &blocks[3]}, {}};
    kernel.step_centres({&job, 1}, round % 9, 0);
    for (const std::uint16_t row : job.centre) note(row);
  }
  return signature;
}

// The engines' tests hold this machine's kernels to the naive engine. The signatures carry that
// over to machines on which only these tests run.
TEST(Kernel, GivesTheSameSquaresOnEveryMachine) {
  for_each_kernel(Kernel::Layout::squares, [](const Kernel& kernel, const Rule& rule) {
    if (rule.text() == "B3/S23") {
      EXPECT_EQ(signature_of_squares(kernel), 7875665679047495372U);
    } else if (rule.text() == "B36/S23") {
      EXPECT_EQ(signature_of_squares(kernel), 12333062661638892662U);
    }
  });
}

#ifdef __aarch64__
TEST(Kernel, UsesNeonOnArm) { EXPECT_EQ(instruction_sets().front(), "neon"); }
#endif

TEST(Kernel, NamesTheInstructionSetsThatThereAre) {
  try {
    const Kernel kernel =
        KernelCache().kernel_for({}, Kernel::Layout::rows, "mmx", Evaluation::fastest);
    FAIL() << "no error with " << kernel.lanes() << " lanes";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find(instruction_sets().front()), std::string::npos);
  }
}

}  // namespace
}  // namespace swarlife
