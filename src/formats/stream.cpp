#include "formats/stream.hpp"

#include <fmt/core.h>
#include <utf8.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <iterator>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_size = 1 << 15;
constexpr std::string_view gzip_magic = "\x1f\x8b";

[[noreturn]] void fail_to_read() {
  throw Error("cannot read the file: " + std::generic_category().message(errno));
}

std::size_t read_some(std::FILE* file, std::span<char> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file);
  if (std::ferror(file) != 0) fail_to_read();
  return count;
}

/// The first bytes of `source`, which will still deliver them.
std::string peek(ByteSource& source) {
  std::string head(8, '\0');
  head.resize(source(head));
  source = [head, rest = std::move(source)](std::span<char> buffer) mutable {
    const std::size_t count = head.copy(buffer.data(), buffer.size());
    head.erase(0, count);
    return count + rest(buffer.subspan(count));
  };
  return head;
}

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

struct WideEncoding {
  std::size_t unit = 1;
  bool big_endian = false;
};

/// Goes by the byte-order mark or, since patterns start with ASCII, by where the zero bytes are.
WideEncoding encoding_of(std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return {4, false};
  if (head.starts_with("\0\0\xfe\xff"sv)) return {4, true};
  if (head.starts_with("\xff\xfe")) return {2, false};
  if (head.starts_with("\xfe\xff")) return {2, true};
  std::string shape;
  for (const char c : head.substr(0, 4)) shape += c == 0 ? '0' : 'a';
  if (shape == "a000" || shape == "000a") return {4, shape[0] == '0'};
  if (shape == "a0a0" || shape == "0a0a") return {2, shape[0] == '0'};
  return {};
}

class WideDecoder {
 public:
  WideDecoder(ByteSource source, WideEncoding encoding)
      : source_(std::move(source)), encoding_(encoding) {}

  std::size_t operator()(std::span<char> buffer) {
    std::size_t count = 0;
    while (count < buffer.size() && (!text_.empty() || decode_chunk())) {
      const std::size_t copied = text_.copy(buffer.data() + count, buffer.size() - count);
      text_.erase(0, copied);
      count += copied;
    }
    return count;
  }

 private:
  bool decode_chunk() {
    std::string bytes(chunk_size, '\0');
    bytes.resize(source_(bytes));
    const std::size_t unit = encoding_.unit;
    if (bytes.size() % unit != 0) throw Error("the text is truncated inside a character");
    for (std::size_t at = 0; at < bytes.size(); at += unit) {
      char32_t code = 0;
      for (std::size_t i = 0; i < unit; ++i) {
        code = code << 8 |
               static_cast<unsigned char>(bytes[at + (encoding_.big_endian ? i : unit - 1 - i)]);
      }
      units_ += code;
    }
    convert_units(bytes.empty());
    return !bytes.empty();
  }

  void convert_units(bool is_last) {
    // The second half of a surrogate pair may be in the next chunk.
    const bool is_cut = !is_last && units_.back() >= 0xd800 && units_.back() < 0xdc00;
    const auto end = units_.end() - (is_cut ? 1 : 0);
    try {
      if (encoding_.unit == 2) utf8::utf16to8(units_.begin(), end, std::back_inserter(text_));
      if (encoding_.unit == 4) utf8::utf32to8(units_.begin(), end, std::back_inserter(text_));
    } catch (const utf8::exception&) {
      throw Error(fmt::format("the file starts like UTF-{} text, but is binary or damaged",
                              8 * encoding_.unit));
    }
    units_.erase(units_.begin(), end);
  }

  ByteSource source_;
  WideEncoding encoding_;
  std::string text_;
  std::u32string units_;
};

void refuse_other_containers(std::string_view head) {
  constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\3\4", "a zip archive: unpack it first"},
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

ByteSource bytes_of_file(const std::filesystem::path& path) {
  std::FILE* opened = std::fopen(path.c_str(), "rbe");
  if (opened == nullptr) fail_to_read();
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
  return [file](std::span<char> buffer) { return read_some(file.get(), buffer); };
}

ByteSource bytes_of_standard_input() {
  return
      [](std::span<char> buffer) { return std::feof(stdin) != 0 ? 0 : read_some(stdin, buffer); };
}

ByteSource bytes_of_text(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

ByteSource decoded(ByteSource source, const WarningHandler& warn) {
  std::string head = peek(source);
  // A web server may have compressed a .gz file once more.
  for (int layer = 0; layer < 2 && head.starts_with(gzip_magic); ++layer) {
    source = [inflater = std::make_shared<Inflater>(std::move(source), warn)](
                 std::span<char> buffer) { return inflater->read(buffer); };
    head = peek(source);
  }
  refuse_other_containers(head);
  const WideEncoding encoding = encoding_of(head);
  if (encoding.unit == 1) return source;
  return WideDecoder(std::move(source), encoding);
}

}  // namespace swarlife
