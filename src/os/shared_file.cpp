#include "os/shared_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "swarlife/error.hpp"

namespace swarlife {

void write_part_of_file(
    const std::filesystem::path& path, std::int64_t offset, std::int64_t length,
    const std::function<void(const std::function<void(std::string_view)>&)>& fill) {
  const auto require = [&](bool succeeded) {
    if (succeeded) return;
    const int cause = errno;
    throw Error("cannot write " + path.string() + ": " + std::generic_category().message(cause) +
                (cause == ENOENT ? "; all ranks must share that folder" : ""));
  };
  const auto close = [](std::FILE* opened) { return std::fclose(opened); };
  std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "r+b"), close);
  require(file != nullptr);
  // Neighbouring parts share a page, and an NFS client writes back whole pages from its cache
  // unless it holds a lock. A file system without locks refuses it, so callers read back.
  struct flock range {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = offset;
  range.l_len = length;
  while (length > 0 && fcntl(fileno(file.get()), F_SETLKW, &range) != 0 && errno == EINTR) continue;
  require(fseeko(file.get(), offset, SEEK_SET) == 0);
  fill([&](std::string_view bytes) {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
  });
  require(std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0);
  require(close(file.release()) == 0);
}

void drop_from_cache([[maybe_unused]] const std::filesystem::path& path) {
#ifdef POSIX_FADV_DONTNEED
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
  close(file);
#endif
}

}  // namespace swarlife
