#pragma once

#include <optional>
#include <string>

#include "formats/stream.hpp"
#include "os/disk_array.hpp"

namespace swarlife {

/// Lets a pipe be read again. What has passed waits in memory and then in a temporary file.
class Recording {
 public:
  explicit Recording(ByteSource source) : source_(std::move(source)) {}

  /// False if the temporary file failed. The first reading is none the worse.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  /// From the start. The recording must outlive the result.
  ByteSource play();

 private:
  std::size_t replay(std::uint64_t at, std::span<char> buffer) const;
  void record(std::string_view bytes);

  ByteSource source_;
  std::string head_;
  std::optional<PageFile> rest_;
  bool is_whole_ = true;
};

}  // namespace swarlife
