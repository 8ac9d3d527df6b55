#include "swarlife/checkpoint.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

TEST(Checkpoint, ResumesUnderTheBudgetThatWroteIt) {
  const Pattern start = Pattern::soup(1500, 1400).translated(-750, -700);
  const UniverseOptions tight{.threads = 1, .memory = 400'000};
  for (const char* suffix : {".mc", ".rle.gz"}) {
    const std::string path = testing::TempDir() + "swarlife-" + std::to_string(getpid()) + suffix;
    Universe universe(start, Rule::parse("B3/S23:T1500,1400"), 0, tight);
    const Checkpoint checkpoint(path, universe);
    EXPECT_THROW(Checkpoint(path, universe), Error);
    EXPECT_FALSE(checkpoint.exists());
    universe.advance(3);
    checkpoint.save(universe);
    const Universe resumed = checkpoint.resume(tight);
    EXPECT_EQ(resumed.generation(), 3);
    EXPECT_TRUE(resumed.pattern() == universe.pattern());
    std::filesystem::remove(path);
  }
}

}  // namespace
}  // namespace swarlife
