// WebAssembly has one heap that only grows, so pages come from the allocator.

#include "os/pages.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"

extern "C" void* realloc_in_place(void* start, std::size_t bytes);

namespace swarlife {

Pages::Pages(std::size_t bytes) { resize(bytes); }

Pages::~Pages() { std::free(start_); }

void Pages::populate(std::size_t /*from*/, std::size_t /*bytes*/) const {}

bool Pages::make_executable() const { return false; }

void Pages::resize(std::size_t bytes) {
  constexpr std::size_t page = 4096;
  if (bytes == bytes_) return;
  if (start_ == nullptr || realloc_in_place(start_, bytes) == nullptr) {
    void* const moved = memalign(page, bytes);
    if (moved == nullptr) {
      throw MemoryError("the browser refused " + format_bytes(static_cast<double>(bytes)) +
                        " of memory");
    }
    if (start_ != nullptr) std::memcpy(moved, start_, std::min(bytes, bytes_));
    std::free(std::exchange(start_, moved));
  }
  if (bytes > bytes_) std::memset(as<char>() + bytes_, 0, bytes - bytes_);
  bytes_ = bytes;
}

}  // namespace swarlife
