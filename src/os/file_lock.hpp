#pragma once

#include <filesystem>

namespace swarlife {

/// Reserves a path for one run that keeps replacing the file there, as with a checkpoint.
///
/// A lock on the file itself would go with each replacement, so it is on `.NAME.lock` beside it.
/// The system drops it however the process ends; after `kill -9` the empty file stays until the
/// next run. On a file system without locks nothing is reserved.
class FileLock {
 public:
  /// Throws Error if another run has the path or might have, or if check_replaceable() does.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::filesystem::path name_;
  int process_;
  int descriptor_ = -1;
};

}  // namespace swarlife
