#include <gtest/gtest.h>

#include "cli/bench_work.hpp"
#include "support/numbers.hpp"

namespace swarlife::cli {
namespace {

TEST(Bench, HasTheSignatureOfEveryOtherMachine) {
  std::uint64_t signature = 0;
  for (const Work& work : main_work) {
    Universe universe = prepare(work, {});
    universe.advance(parse_count(work.generations));
    signature = mix_bits(signature + universe.hash());
  }
  EXPECT_EQ(signature, 0x1207989061e69be5);
}

}  // namespace
}  // namespace swarlife::cli
