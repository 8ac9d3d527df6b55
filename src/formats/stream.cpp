#include "formats/stream.hpp"

#include <fmt/core.h>
#include <utf8.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "os/input_file.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_size = 1 << 15;
constexpr std::string_view gzip_magic = "\x1f\x8b";

class Inflater {
 public:
  Inflater(ByteSource source, WarningHandler warn)
      : source_(std::move(source)), warn_(std::move(warn)) {
    constexpr int expect_gzip = 16;
    if (inflateInit2(&stream_, MAX_WBITS + expect_gzip) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(std::span<char> buffer) {
    std::size_t count = 0;
    while (count < buffer.size() && has_more()) {
      const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size() - count, 1U << 30));
      stream_.next_out = reinterpret_cast<Bytef*>(buffer.data() + count);
      stream_.avail_out = room;
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_BUF_ERROR) throw Error("the gzip data is truncated");
      if (status != Z_OK && status != Z_STREAM_END) {
        throw Error(fmt::format("the gzip data is damaged ({})",
                                stream_.msg != nullptr ? stream_.msg : zError(status)));
      }
      between_members_ = status == Z_STREAM_END;
      if (between_members_) inflateReset(&stream_);
      count += room - stream_.avail_out;
    }
    return count;
  }

 private:
  /// Another member may follow the first. What follows the last is ignored, as gzip does.
  bool has_more() {
    for (; !has_trailer_; ++stream_.next_in, --stream_.avail_in) {
      if (stream_.avail_in < gzip_magic.size()) refill();
      if (!between_members_) return true;
      const std::string_view next(reinterpret_cast<const char*>(stream_.next_in), stream_.avail_in);
      if (next.empty()) return false;
      if (gzip_magic.starts_with(next.substr(0, gzip_magic.size()))) return true;
      has_trailer_ = next[0] != 0 && !is_blank(next[0]);
      if (has_trailer_ && warn_) warn_("ignored the bytes that follow the gzip data");
    }
    return false;
  }

  /// At most one byte is left.
  void refill() {
    if (stream_.avail_in > 0) packed_[0] = static_cast<char>(*stream_.next_in);
    stream_.avail_in += static_cast<uInt>(source_(std::span(packed_).subspan(stream_.avail_in)));
    stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
  }

  ByteSource source_;
  WarningHandler warn_;
  std::vector<char> packed_ = std::vector<char>(chunk_size);
  z_stream stream_{};
  bool between_members_ = false;
  bool has_trailer_ = false;
};

/// Turns text of 16-bit or 32-bit units into UTF-8.
class WideDecoder {
 public:
  WideDecoder(ByteSource source, std::size_t unit, bool is_big_endian)
      : source_(std::move(source)), unit_(unit), is_big_endian_(is_big_endian) {}

  std::size_t operator()(std::span<char> buffer) {
    while (text_.empty() && decode_chunk()) {
    }
    const std::size_t count = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, count);
    return count;
  }

 private:
  bool decode_chunk() {
    std::string bytes(chunk_size, '\0');
    bytes.resize(source_(bytes));
    const std::size_t missing = (unit_ - bytes.size() % unit_) % unit_;
    bytes.append(missing, '\0');
    if (read_fully(source_, std::span(bytes).last(missing)) < missing) {
      throw Error("the text is truncated inside a character");
    }
    for (std::size_t at = 0; at < bytes.size(); at += unit_) {
      char32_t code = 0;
      for (std::size_t i = 0; i < unit_; ++i) {
        code = code << 8 |
               static_cast<unsigned char>(bytes[at + (is_big_endian_ ? i : unit_ - 1 - i)]);
      }
      units_ += code;
    }
    // The second half of a surrogate pair may be in the next chunk.
    const bool is_cut = !bytes.empty() && units_.back() >= 0xd800 && units_.back() < 0xdc00;
    const auto end = units_.end() - (is_cut ? 1 : 0);
    try {
      if (unit_ == 2) utf8::utf16to8(units_.begin(), end, std::back_inserter(text_));
      if (unit_ == 4) utf8::utf32to8(units_.begin(), end, std::back_inserter(text_));
    } catch (const utf8::exception&) {
      throw Error(
          fmt::format("the file starts like UTF-{} text, but is binary or damaged", 8 * unit_));
    }
    units_.erase(units_.begin(), end);
    return !bytes.empty();
  }

  ByteSource source_;
  std::size_t unit_;
  bool is_big_endian_;
  std::string text_;
  std::u32string units_;
};

/// Wide text without a byte-order mark is read as UTF-8 too: its ASCII lies between zero bytes.
ByteSource without_padding(ByteSource source) {
  return [source = std::move(source)](std::span<char> buffer) {
    while (const std::size_t count = source(buffer)) {
      const auto kept = static_cast<std::size_t>(
          std::remove(buffer.data(), buffer.data() + count, '\0') - buffer.data());
      if (4 * kept + 3 < count) throw Error("not a pattern file: it holds binary data");
      if (kept > 0) return kept;
    }
    return std::size_t{0};
  };
}

ByteSource as_utf8(ByteSource source, std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return WideDecoder(std::move(source), 4, false);
  if (head.starts_with("\0\0\xfe\xff"sv)) return WideDecoder(std::move(source), 4, true);
  if (head.starts_with("\xff\xfe")) return WideDecoder(std::move(source), 2, false);
  if (head.starts_with("\xfe\xff")) return WideDecoder(std::move(source), 2, true);
  return head.substr(0, 2).find('\0') == npos ? source : without_padding(std::move(source));
}

void refuse_other_containers(std::string_view head) {
  constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\3\4", "a zip archive that is packed again or in a stream: unpack it first"},
      {"BZh9", "bzip2 data: unpack it first"},
      {"\3757zXZ", "xz data: unpack it first"},
      {"\x28\xb5\x2f\xfd", "zstd data: unpack it first"},
      {"\x89PNG", "a PNG picture"},
      {"GIF8", "a GIF picture"},
      {"\xff\xd8\xff", "a JPEG picture"},
      {"%PDF-", "a PDF document"},
      {"{\\rtf", "rich text: save it as plain text"},
  });
  for (const auto& [magic, kind] : kinds) {
    if (head.starts_with(magic)) throw Error(fmt::format("not a pattern file but {}", kind));
  }
}

}  // namespace

std::size_t read_fully(const ByteSource& source, std::span<char> buffer) {
  std::size_t size = 0;
  while (size < buffer.size()) {
    const std::size_t count = source(buffer.subspan(size));
    if (count == 0) break;
    size += count;
  }
  return size;
}

ByteSource bytes_of_file(const std::filesystem::path& path) {
  return [file = std::make_shared<InputFile>(path)](std::span<char> buffer) {
    return file->read(buffer);
  };
}

ByteSource bytes_of_standard_input() {
  return
      [file = std::make_shared<InputFile>()](std::span<char> buffer) { return file->read(buffer); };
}

ByteSource bytes_of_text(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

std::string first_bytes(ByteSource& source) {
  std::string head(8, '\0');
  std::size_t size = 0;
  while (size < head.size() && head.find_first_of("\r\n") == npos) {
    const std::size_t count = source(std::span(head).subspan(size));
    if (count == 0) break;
    size += count;
  }
  head.resize(size);
  source = [head, rest = std::move(source)](std::span<char> buffer) mutable {
    const std::size_t count = head.copy(buffer.data(), buffer.size());
    head.erase(0, count);
    return count > 0 ? count : rest(buffer);
  };
  return head;
}

std::string all_bytes(std::string_view what, const ByteSource& source, std::uint64_t memory) {
  std::string bytes;
  for (std::size_t wanted = 0, count = 0; count == wanted;) {
    if (bytes.size() > memory / 4) {
      throw MemoryError(fmt::format("{} is too large for the memory budget of {}", what,
                                    format_bytes(static_cast<double>(memory))));
    }
    wanted = std::clamp(bytes.size(), chunk_size / 8, chunk_size);
    bytes.resize(bytes.size() + wanted);
    count = read_fully(source, std::span(bytes).last(wanted));
    bytes.resize(bytes.size() - wanted + count);
  }
  return bytes;
}

std::string whole_text(std::string_view what, const std::function<ByteSource()>& open,
                       std::uint64_t memory) {
  try {
    std::string text = all_bytes(what, decoded(open(), {}), memory);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
  } catch (const MemoryError&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", what, error.what()));
  }
}

ByteSource decoded(ByteSource source, const WarningHandler& warn) {
  std::string head = first_bytes(source);
  // A web server may have compressed a .gz file once more.
  for (int layer = 0; layer < 2 && head.starts_with(gzip_magic); ++layer) {
    source = [inflater = std::make_shared<Inflater>(std::move(source), warn)](
                 std::span<char> buffer) { return inflater->read(buffer); };
    head = first_bytes(source);
  }
  refuse_other_containers(head);
  return as_utf8(std::move(source), head);
}

}  // namespace swarlife
