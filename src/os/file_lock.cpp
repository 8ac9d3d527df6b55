#include "os/file_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "os/atomic_file.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

std::filesystem::path lock_name_for(const std::filesystem::path& path) {
  constexpr std::size_t longest_stem = 240;
  const std::filesystem::path target = followed(path);
  return absolute(target).replace_filename(
      "." + target.filename().string().substr(0, longest_stem) + ".lock");
}

bool is_named(int descriptor, const std::filesystem::path& name) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(name.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path) : process_(getpid()) {
  check_replaceable(path);
  name_ = lock_name_for(path);
  // A run that ends removes the file, perhaps between our opening it and locking it.
  constexpr int most_tries = 8;
  for (int tries = 1;; ++tries) {
    descriptor_ = open(name_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    // It may be another user's. NFS gives no lock on what is only read.
    if (descriptor_ < 0) descriptor_ = open(name_.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    const int cause = descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (cause == 0 && is_named(descriptor_, name_)) return;
    if (cause == ENOLCK || cause == ENOSYS || cause == EOPNOTSUPP) return;
    if (descriptor_ >= 0) close(descriptor_);
    if (cause == EWOULDBLOCK || (cause == 0 && tries == most_tries)) {
      throw Error(fmt::format("{} is in use by another run; wait for that, or choose another file",
                              printable(path.string())));
    }
    if (cause != 0) {
      throw Error(fmt::format("cannot lock {}; remove it if no run uses {}, or choose another file",
                              printable(name_.string()), printable(path.string())));
    }
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  // The child of a fork shares the lock, but it is not the child's to give up.
  if (getpid() == process_) unlink(name_.c_str());
  close(descriptor_);
}

}  // namespace swarlife
