#pragma once

// An NVIDIA GPU, through its driver alone. The driver is loaded on first use and compiles programs
// from PTX, its assembly language. So neither building nor running needs the CUDA toolkit.
//
// Everything here throws Error if the driver fails, and may be called on any thread.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace swarlife::gpu {

/// Starts nothing, so it can only guess until a start has been tried.
bool may_have_device();

/// The first call of any of the rest starts the driver, which takes some tenths of a second.
bool has_started();

int multiprocessors();

/// Until all launches are done.
void wait();

class Buffer {
 public:
  /// Throws MemoryError that names `purpose` if the GPU has no room.
  Buffer(std::size_t bytes, std::string_view purpose);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  [[nodiscard]] std::int64_t address() const { return static_cast<std::int64_t>(address_); }

  // These come after the launches before them.
  void write(std::size_t offset, std::span<const std::byte> bytes) const;
  void read(std::size_t offset, std::span<std::byte> bytes) const;

 private:
  std::uint64_t address_ = 0;
};

/// A function that runs on blocks of threads.
class Function {
 public:
  static constexpr int warp_lanes = 32;

  /// `ptx` defines the entry `run`.
  explicit Function(const std::string& ptx);
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function();

  /// Returns at once. The entry's parameters may have 32 or 64 bits.
  void launch(std::int64_t blocks, int warps, std::initializer_list<std::int64_t> arguments) const;

 private:
  void* module_ = nullptr;
  void* entry_ = nullptr;
};

}  // namespace swarlife::gpu
