// All that touches the zip library, minizip.

#include <unzip.h>

#include <algorithm>
#include <utility>

#include "formats/bundle.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

[[noreturn]] void fail_on_zip() { throw Error("the zip archive is truncated or damaged"); }

/// An archive in memory, which the library reads as if it were a file.
class ZipReader {
 public:
  explicit ZipReader(std::shared_ptr<const std::string> archive) : archive_(std::move(archive)) {
    zlib_filefunc64_def access{};
    access.opaque = this;
    access.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
    access.zread_file = [](void* self, void* /*file*/, void* bytes, auto count) {
      return static_cast<decltype(count)>(static_cast<ZipReader*>(self)->copy_to(bytes, count));
    };
    access.ztell64_file = [](void* self, void* /*file*/) -> ZPOS64_T {
      return static_cast<ZipReader*>(self)->at_;
    };
    access.zseek64_file = [](void* self, void* /*file*/, ZPOS64_T offset, int origin) -> long {
      return static_cast<ZipReader*>(self)->seek(offset, origin) ? 0 : -1;
    };
    access.zclose_file = access.zerror_file = [](void* /*self*/, void* /*file*/) { return 0; };
    file_ = unzOpen2_64("", &access);
    if (file_ == nullptr) fail_on_zip();
  }
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader() { unzClose(file_); }

  /// Moves to the first or the next member. None behind the last.
  std::optional<BundleMember> next_member() {
    const int status =
        std::exchange(has_started_, true) ? unzGoToNextFile(file_) : unzGoToFirstFile(file_);
    if (status == UNZ_END_OF_LIST_OF_FILE) return std::nullopt;
    std::string name(1024, '\0');
    unz_file_info64 info{};
    if (status != UNZ_OK || unzGetCurrentFileInfo64(file_, &info, name.data(), name.size(), nullptr,
                                                    0, nullptr, 0) != UNZ_OK) {
      fail_on_zip();
    }
    if ((info.flag & 1) != 0) throw Error("the zip archive is encrypted");
    return BundleMember{name.substr(0, info.size_filename), info.uncompressed_size};
  }

  void open_member() {
    if (unzOpenCurrentFile(file_) != UNZ_OK)
      throw Error("the zip archive is damaged, or packed by a rare method");
    is_open_ = true;
  }

  /// The library gives no more than a member's stated size, and checks the sum on closing.
  std::size_t read(std::span<char> buffer) {
    constexpr std::size_t most_at_once = 1 << 15;
    if (!is_open_ || buffer.empty()) return 0;
    const int count = unzReadCurrentFile(
        file_, buffer.data(), static_cast<unsigned>(std::min(buffer.size(), most_at_once)));
    is_open_ = count > 0;
    if (count < 0 || (count == 0 && unzCloseCurrentFile(file_) != UNZ_OK)) fail_on_zip();
    return static_cast<std::size_t>(count);
  }

 private:
  std::size_t copy_to(void* bytes, std::size_t count) {
    count = archive_->copy(static_cast<char*>(bytes), count, at_);
    at_ += count;
    return count;
  }

  bool seek(std::uint64_t offset, int origin) {
    if (origin != ZLIB_FILEFUNC_SEEK_SET)
      offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? at_ : archive_->size();
    if (offset > archive_->size()) return false;
    at_ = static_cast<std::size_t>(offset);
    return true;
  }

  std::shared_ptr<const std::string> archive_;
  std::size_t at_ = 0;
  unzFile file_ = nullptr;
  bool has_started_ = false;
  bool is_open_ = false;
};

}  // namespace

std::vector<BundleMember> zip_members(std::shared_ptr<const std::string> archive) {
  ZipReader reader(std::move(archive));
  std::vector<BundleMember> members;
  while (std::optional<BundleMember> member = reader.next_member())
    members.push_back(std::move(*member));
  return members;
}

ByteSource zip_member_bytes(std::shared_ptr<const std::string> archive, const std::string& name) {
  const auto reader = std::make_shared<ZipReader>(std::move(archive));
  while (const std::optional<BundleMember> member = reader->next_member()) {
    if (member->name != name) continue;
    reader->open_member();
    return [reader](std::span<char> buffer) { return reader->read(buffer); };
  }
  fail_on_zip();
}

}  // namespace swarlife
