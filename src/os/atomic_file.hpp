#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "swarlife/error.hpp"

namespace swarlife {

/// `.` for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& path);

/// A signal interrupted a write to a pipe that nobody has read for a while.
class StalledPipe : public Error {
 public:
  using Error::Error;
};

/// Replaces a file in one step: until commit() returns, the old one is whole, whatever happens.
/// A symbolic link is followed and permissions are kept. A device or a pipe is written directly.
/// A file that is mounted on its own cannot be replaced, so the finished new one is copied over it,
/// and is itself kept until that has succeeded.
/// All failures throw Error with the path and the cause.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  /// The new file is called `temporary` until commit(), so that others can write parts of it.
  AtomicFile(const std::filesystem::path& path, const std::filesystem::path& temporary);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Not buffered.
  void write(std::string_view bytes);

  /// Waits until what was written is on the disk.
  void flush();

  void commit();

 private:
  void open_temporary();
  void copy_over_target();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  /// Empty for a device or a pipe.
  std::filesystem::path target_;
  /// Empty while the new file has no name.
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

/// Throws the Error that AtomicFile would, so that a long run does not end in it. Changes nothing.
void check_writable(const std::filesystem::path& path);

/// As check_writable(), but refuses all that AtomicFile would not replace in one step.
void check_replaceable(const std::filesystem::path& path);

/// Where the links lead, even if no file is there yet.
std::filesystem::path followed(std::filesystem::path path);

/// Writes all of `bytes`. `name` is for the message of the Error.
void write_fully(int descriptor, std::string_view bytes, const std::filesystem::path& name);

}  // namespace swarlife
