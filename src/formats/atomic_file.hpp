#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace swarlife {

/// Replaces a file in one step: until commit() returns, the old one is whole, whatever happens.
/// A symbolic link is followed and permissions are kept. A device or a pipe is written directly.
/// All failures throw Error with the path and the cause.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Not buffered.
  void write(std::string_view bytes);

  void commit();

 private:
  void open_temporary();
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

}  // namespace swarlife
