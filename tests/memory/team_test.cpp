#include "os/team.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <memory>
#include <new>

namespace swarlife {
namespace {

int meetings_held(Team& team, unsigned members) {
  int meetings = 0;
  team.run(members, [&](unsigned member) {
    for (int i = 0; i < 5; ++i) team.meet(member, [&] { ++meetings; });
  });
  return meetings;
}

TEST(Team, PassesOnWhatAnyMemberThrowsAndWorksAgain) {
  Team team;
  for (unsigned culprit = 0; culprit <= 3; ++culprit) {
    const auto job = [&](unsigned member) {
      team.meet(member);
      if (member == culprit) throw std::bad_alloc();
      team.meet(member, [] { throw std::bad_alloc(); });
      team.meet(member);
    };
    EXPECT_THROW(team.run(3, job), std::bad_alloc);
    EXPECT_EQ(meetings_held(team, 3), 5);
  }
}

TEST(Team, CanBeUsedOrDestroyedAfterAFork) {
#if defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "ThreadSanitizer allows no thread after a fork";
#endif
  auto used = std::make_unique<Team>();
  auto destroyed = std::make_unique<Team>();
  ASSERT_EQ(meetings_held(*used, 3) + meetings_held(*destroyed, 2), 10);
  const pid_t child = fork();
  if (child == 0) {
    destroyed.reset();
    const int meetings = meetings_held(*used, 2);
    used.reset();
    _exit(meetings);
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 5);
  EXPECT_EQ(meetings_held(*used, 3), 5);
}

}  // namespace
}  // namespace swarlife
