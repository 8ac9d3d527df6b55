#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace swarlife {

/// A file or a pipe that is read from start to end. Failures throw Error with the bare cause.
class InputFile {
 public:
  /// Standard input.
  InputFile();
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Waits for one byte at least, and returns 0 from the end on.
  std::size_t read(std::span<char> buffer);

 private:
  int descriptor_;
  bool is_owned_ = false;
  bool has_ended_ = false;
};

}  // namespace swarlife
