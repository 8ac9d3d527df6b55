#pragma once

#include <cstddef>
#include <utility>

namespace swarlife {

/// Zeroed memory straight from the system. It costs nothing until it is touched, is given back at
/// once when freed, and uses huge pages where it is large enough to fill them.
class Pages {
 public:
  static constexpr std::size_t huge_page = std::size_t{2} << 20;

  /// More bytes, where that fills up the last of some huge pages. It costs less than its small
  /// ones.
  static constexpr std::size_t rounded(std::size_t bytes) {
    return bytes < huge_page / 2 ? bytes : (bytes + huge_page - 1) / huge_page * huge_page;
  }

  Pages() = default;
  /// Throws MemoryError.
  explicit Pages(std::size_t bytes);
  Pages(Pages&& other) noexcept
      : start_(std::exchange(other.start_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  Pages& operator=(Pages&& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages();

  /// Keeps the contents, which may move; where the system can, without a copy. Throws MemoryError.
  void resize(std::size_t bytes);

  /// For pages that are all about to be read and then written. Left alone, each would fault twice,
  /// and on Linux before 6.13 the second fault would break a huge page up. `from` is a multiple of
  /// that, and the range may pass the end.
  void populate(std::size_t from, std::size_t bytes) const;

  /// Turns the contents into code that can be run and not written. Returns whether that is allowed.
  [[nodiscard]] bool make_executable() const;

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void* start_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace swarlife
