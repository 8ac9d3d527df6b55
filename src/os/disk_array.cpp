#include "os/disk_array.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "os/atomic_file.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::size_t page_bytes = 2048;
constexpr std::size_t pages_in_cache = 256;
constexpr std::size_t tail_bytes = 32 * page_bytes;
constexpr std::uint64_t no_page = ~std::uint64_t{0};

}  // namespace

PageFile::PageFile() : cached_pages_(pages_in_cache, no_page), cache_(pages_in_cache * page_bytes) {
  tail_.reserve(tail_bytes);
  const char* const chosen = std::getenv("TMPDIR");
  for (const char* folder : {chosen, "/var/tmp", "/tmp", "."}) {
    if (folder == nullptr || *folder == '\0') continue;
    std::string name = std::string(folder) + "/swarlife-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) continue;
    unlink(name.c_str());
    return;
  }
  throw Error("cannot make a temporary file for a pattern that is over the memory budget");
}

PageFile::~PageFile() { close(descriptor_); }

void PageFile::append(const void* bytes, std::size_t count) {
  for (const auto* next = static_cast<const char*>(bytes); count > 0;) {
    if (tail_.size() == tail_bytes) {
      write_fully(descriptor_, {tail_.data(), tail_.size()}, "a temporary file (see TMPDIR)");
      written_ += tail_.size();
      tail_.clear();
    }
    const std::size_t taken = std::min(count, tail_bytes - tail_.size());
    tail_.insert(tail_.end(), next, next + taken);
    next += taken;
    count -= taken;
  }
}

void PageFile::read(std::uint64_t offset, void* bytes, std::size_t count) const {
  const std::lock_guard lock(mutex_);
  for (std::size_t done = 0; done < count;) {
    const std::span<const char> page = rest_of_page(offset + done);
    const std::size_t taken = std::min(count - done, page.size());
    std::memcpy(static_cast<char*>(bytes) + done, page.data(), taken);
    done += taken;
  }
}

std::span<const char> PageFile::rest_of_page(std::uint64_t offset) const {
  if (offset >= written_) return std::span(tail_).subspan(offset - written_);
  const std::uint64_t page = offset / page_bytes;
  const std::size_t slot = mix_bits(page) % pages_in_cache;
  const std::span cached(&cache_[slot * page_bytes], page_bytes);
  if (cached_pages_[slot] != page) {
    cached_pages_[slot] = no_page;
    if (pread(descriptor_, cached.data(), page_bytes, static_cast<off_t>(page * page_bytes)) !=
        static_cast<ssize_t>(page_bytes)) {
      throw Error("cannot read back a temporary file");
    }
    cached_pages_[slot] = page;
  }
  return cached.subspan(offset % page_bytes);
}

}  // namespace swarlife
