#pragma once

// Arrays in a temporary file, for patterns that are too large to hold while they are read.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <span>
#include <type_traits>
#include <vector>

namespace swarlife {

/// Pages in a file without a name, of which a few are kept in memory. Failures throw Error.
class PageFile {
 public:
  /// The file is in $TMPDIR, or else in /var/tmp, which is less often memory than /tmp is.
  PageFile();
  PageFile(const PageFile&) = delete;
  PageFile& operator=(const PageFile&) = delete;
  ~PageFile();

  void append(const void* bytes, std::size_t count);
  void read(std::uint64_t offset, void* bytes, std::size_t count) const;

  [[nodiscard]] std::uint64_t size() const { return written_ + tail_.size(); }

 private:
  /// From `offset` to the end of its page, or of the file.
  [[nodiscard]] std::span<const char> rest_of_page(std::uint64_t offset) const;

  int descriptor_ = -1;
  std::uint64_t written_ = 0;
  std::vector<char> tail_;    // What has not been written yet.
  mutable std::mutex mutex_;  // Guards the two below.
  mutable std::vector<std::uint64_t> cached_pages_;
  mutable std::vector<char> cache_;
};

/// Once it is filled, threads may read it at once.
template <class Item>
class DiskArray {
 public:
  static_assert(std::is_trivially_copyable_v<Item>);

  [[nodiscard]] std::uint64_t size() const { return file_.size() / sizeof(Item); }

  void push_back(const Item& item) { file_.append(&item, sizeof item); }

  Item operator[](std::uint64_t index) const {
    Item item{};
    file_.read(index * sizeof item, &item, sizeof item);
    return item;
  }

 private:
  PageFile file_;
};

}  // namespace swarlife
