#include "os/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

std::size_t whole_pages(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return (bytes + page - 1) / page * page;
}

}  // namespace

Pages::Pages(std::size_t bytes) : bytes_(whole_pages(bytes)) {
  if (bytes_ == 0) return;
  const std::size_t slack = bytes_ >= huge_page ? huge_page : 0;
  void* mapped =
      mmap(nullptr, bytes_ + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) {
    throw MemoryError("the system refused " + format_bytes(static_cast<double>(bytes)) +
                      " of memory");
  }
  start_ = mapped;
  if (slack == 0) return;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  start_ = as<char>() + before;
  if (before != 0) munmap(mapped, before);
  munmap(as<char>() + bytes_, slack - before);
#ifdef MADV_HUGEPAGE
  madvise(start_, bytes_, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
  if (start_ != nullptr) munmap(start_, bytes_);
}

void Pages::populate([[maybe_unused]] std::size_t from, [[maybe_unused]] std::size_t bytes) const {
#ifdef MADV_POPULATE_WRITE
  if (from < bytes_)
    madvise(as<char>() + from, std::min(bytes, bytes_ - from), MADV_POPULATE_WRITE);
#endif
}

bool Pages::make_executable() const { return mprotect(start_, bytes_, PROT_READ | PROT_EXEC) == 0; }

void Pages::resize(std::size_t bytes) {
  Pages resized(bytes);
  const std::size_t kept = std::min(bytes_, resized.bytes_);
  bool moved = false;
#ifdef MREMAP_FIXED
  // Small pages that were moved would keep a huge one from taking their place.
  moved = kept >= huge_page && mremap(start_, kept, resized.bytes_, MREMAP_MAYMOVE | MREMAP_FIXED,
                                      resized.start_) != MAP_FAILED;
  if (moved) {
    if (kept < bytes_) munmap(as<char>() + kept, bytes_ - kept);
    start_ = nullptr;
    if (resized.bytes_ >= huge_page) madvise(resized.start_, resized.bytes_, MADV_HUGEPAGE);
  }
#endif
  if (!moved && kept != 0) std::memcpy(resized.start_, start_, kept);
  *this = std::move(resized);
}

}  // namespace swarlife
