#include "os/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <system_error>
#include <utility>

#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666;

[[noreturn]] void fail_to_write(const fs::path& path, int cause) {
  throw Error(fmt::format("cannot write {}: {}", printable(path.string()),
                          std::generic_category().message(cause)));
}

/// Checks what is at `path` now. Returns whether it is a device or a pipe.
bool is_stream(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT || !path.has_filename()) fail_to_write(path, errno);
    return false;
  }
  if (S_ISDIR(status.st_mode)) fail_to_write(path, EISDIR);
  if (access(path.c_str(), W_OK) != 0) fail_to_write(path, errno);
  return !S_ISREG(status.st_mode);
}

/// Repeats a call that a signal interrupts, unless it has waited for long: then the signal is how
/// the program says that it wants to stop.
template <class Call>
auto until_stalled(const fs::path& path, Call call) {
  constexpr double patience = 0.9;
  for (const Stopwatch watch;;) {
    if (const auto result = call(); result >= 0 || errno != EINTR) return result;
    if (watch.seconds() > patience) {
      throw StalledPipe(fmt::format("cannot write {}: nothing reads it", printable(path.string())));
    }
  }
}

bool is_mounted_alone([[maybe_unused]] const fs::path& path) {
#ifdef STATX_ATTR_MOUNT_ROOT
  struct statx status {};
  return statx(AT_FDCWD, path.c_str(), 0, 0, &status) == 0 &&
         (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
#else
  return false;
#endif
}

/// Calls `create` with new names beside `target` until one is free. Empty if it fails otherwise.
template <class Create>
fs::path create_beside(const fs::path& target, Create create) {
  for (auto serial = std::chrono::steady_clock::now().time_since_epoch().count();; ++serial) {
    fs::path name = folder_of(target) / fmt::format(".swarlife-{}-{:x}.tmp", getpid(), serial);
    if (create(name.c_str())) return name;
    if (errno != EEXIST) return {};
  }
}

/// A new name survives a power cut only once its folder is on the disk too.
void flush_folder_of(const fs::path& path) {
  const int folder = open(folder_of(path).c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

std::string link_to(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  std::error_code not_a_link;
  for (int i = 0; i < most_links; ++i) {
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

void write_fully(int descriptor, std::string_view bytes, const fs::path& name) {
  while (!bytes.empty()) {
    const ssize_t written =
        until_stalled(name, [&] { return write(descriptor, bytes.data(), bytes.size()); });
    if (written < 0) fail_to_write(name, errno);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  if (is_stream(path)) {
    descriptor_ = until_stalled(path, [&] { return open(path.c_str(), O_WRONLY | O_CLOEXEC); });
  } else {
    target_ = followed(path);
    open_temporary();
  }
  if (descriptor_ < 0) fail();
}

AtomicFile::AtomicFile(const fs::path& path, const fs::path& temporary)
    : path_(path), target_(followed(path)), temporary_(temporary) {
  unlink(temporary.c_str());  // A writer of a killed job may still have the old one open.
  descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
  if (descriptor_ < 0) fail();
}

void AtomicFile::open_temporary() {
#ifdef O_TMPFILE
  // A file without a name leaves nothing behind when the process is killed.
  descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, new_file_mode);
  if (descriptor_ >= 0 && access(link_to(descriptor_).c_str(), F_OK) == 0) return;
  if (descriptor_ >= 0) close(descriptor_);
#endif
  temporary_ = create_beside(target_, [&](const char* name) {
    descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
    return descriptor_ >= 0;
  });
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::fail() const { fail_to_write(path_, errno); }

void AtomicFile::write(std::string_view bytes) { write_fully(descriptor_, bytes, path_); }

void AtomicFile::flush() {
  if (fsync(descriptor_) != 0) fail();
}

void AtomicFile::commit() {
  if (target_.empty()) return;
  // Some file systems have no owners or permissions, so failing to copy them is no error.
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
    [[maybe_unused]] const int ignored = fchown(descriptor_, old.st_uid, old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777);
  }
  flush();
  if (temporary_.empty()) {
    temporary_ = create_beside(target_, [&](const char* name) {
      return linkat(AT_FDCWD, link_to(descriptor_).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
    if (temporary_.empty()) fail();
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    if (errno != EBUSY && errno != EXDEV && errno != EPERM) fail();
    return copy_over_target();
  }
  temporary_.clear();
  flush_folder_of(target_);
}

void AtomicFile::copy_over_target() {
  std::ifstream finished(temporary_, std::ios::binary);
  std::string buffer(1 << 16, '\0');
  const auto size = static_cast<off_t>(fs::file_size(temporary_));
  const auto old_size = static_cast<off_t>(fs::file_size(target_));
  if (finished) descriptor_ = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
  flush_folder_of(temporary_);
  // From here on, whatever ends the copy leaves the new file.
  const fs::path whole = std::exchange(temporary_, {});
  try {
    if (descriptor_ < 0) fail();
    // A full disk shows before a byte of the old file has changed.
    const int cause = size > old_size ? posix_fallocate(descriptor_, old_size, size - old_size) : 0;
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
      fail_to_write(path_, ftruncate(descriptor_, old_size) == 0 ? cause : errno);
    }
    while (finished.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
      write({buffer.data(), static_cast<std::size_t>(finished.gcount())});
    }
    if (finished.bad() || ftruncate(descriptor_, size) != 0) fail();
    flush();
  } catch (const Error& error) {
    throw Error(fmt::format("{}; the whole file is {}", error.what(), printable(whole.string())));
  }
  temporary_ = whole;
}

void check_replaceable(const fs::path& path) {
  const auto refuse = [&](std::string_view reason) {
    throw Error(
        fmt::format("cannot save to {} as the run goes: {}", printable(path.string()), reason));
  };
  if (is_stream(path)) refuse("it is a device or a pipe, not a regular file");
  if (is_mounted_alone(path)) {
    refuse("a file that is mounted on its own cannot be replaced safely; mount its folder");
  }
  check_writable(path);
}

void check_writable(const fs::path& path) {
  // Opening a pipe would wait for a reader, and closing it would end that reader's input.
  if (!is_stream(path)) const AtomicFile unused(path);
}

}  // namespace swarlife
