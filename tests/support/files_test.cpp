// Files on systems that refuse a rename or a lock. This program's own rename() and flock() stand in
// for the C library's.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <functional>
#include <sstream>

#include "error_of.hpp"
#include "os/atomic_file.hpp"
#include "os/file_lock.hpp"

namespace {

/// Gives the errno with which the call fails.
std::function<int()> refusal;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int rename(const char* from, const char* to) noexcept {
  if (!refusal) return renameat(AT_FDCWD, from, AT_FDCWD, to);
  errno = refusal();
  return -1;
}

extern "C" int flock(int descriptor, int operation) noexcept {
  if (!refusal) return static_cast<int>(syscall(SYS_flock, descriptor, operation));
  errno = refusal();
  return -1;
}

namespace swarlife {
namespace {

namespace fs = std::filesystem;

class RefusingSystem : public testing::Test {
 protected:
  RefusingSystem() { fs::create_directory(folder_); }
  ~RefusingSystem() override {
    refusal = nullptr;
    fs::remove_all(folder_);
  }

  void replace_with(const std::string& text) const {
    AtomicFile file(path_);
    file.write(text);
    file.commit();
  }

  static std::string text_in(const fs::path& path) {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  }

  fs::path folder_ = testing::TempDir() + "swarlife-refusing-" + std::to_string(getpid());
  fs::path path_ = folder_ / "file";
};

TEST_F(RefusingSystem, AFileThatCannotBeRenamedIsCopied) {
  replace_with("the old and longer text");
  refusal = [] { return EBUSY; };
  replace_with("new");
  EXPECT_EQ(text_in(path_), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

TEST_F(RefusingSystem, ACopyWithoutRoomLeavesBothFilesWhole) {
  replace_with("old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, SIG_IGN);
  refusal = [&] {
    const rlimit tight{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    return EBUSY;
  };
  const std::string text(5000, 'n');
  const std::string message = error_of([&] { replace_with(text); });
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(text_in(path_), "old");
  EXPECT_EQ(text_in(message.substr(message.rfind(' ') + 1)), text);
}

TEST_F(RefusingSystem, ALockThatNfsRefusesEndsTheRun) {
  refusal = [] { return EBADF; };
  EXPECT_TRUE(error_of([&] { const FileLock lock(path_); }).starts_with("cannot lock"));
}

}  // namespace
}  // namespace swarlife
