#include "swarlife/output.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <new>

#include "formats/limits.hpp"
#include "os/atomic_file.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class Deflater {
 public:
  explicit Deflater(AtomicFile& file) : file_(file) {
    // Higher levels take several times as long on RLE and gain little.
    constexpr int level = 4;
    constexpr int write_gzip = 16;
    if (deflateInit2(&stream_, level, Z_DEFLATED, MAX_WBITS + write_gzip, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  void write(std::string_view bytes) {
    while (!bytes.empty()) {
      // Very regular patterns would pack so well that the reader takes them for a gzip bomb.
      // A flush costs five bytes, so frequent ones keep the file within the limit.
      const bool nears_limit =
          stream_.total_in >
          limits::unpacked_bytes / 2 + stream_.total_out * limits::unpacked_per_packed_byte;
      const std::size_t size = std::min<std::size_t>(
          bytes.size(), nears_limit ? 4 * limits::unpacked_per_packed_byte : packed_.size());
      pack(bytes.substr(0, size), nears_limit ? Z_SYNC_FLUSH : Z_NO_FLUSH);
      bytes.remove_prefix(size);
    }
  }

  void finish() { pack({}, Z_FINISH); }

 private:
  void pack(std::string_view bytes, int mode) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_out = static_cast<uInt>(packed_.size());
      deflate(&stream_, mode);
      file_.write({packed_.data(), packed_.size() - stream_.avail_out});
    } while (stream_.avail_out == 0);
  }

  AtomicFile& file_;
  z_stream stream_{};
  std::vector<char> packed_ = std::vector<char>(1 << 16);
};

bool is_gzip(const std::filesystem::path& path) {
  return lowercase(path.string()).ends_with(".gz");
}

}  // namespace

Format format_for(const std::filesystem::path& path) {
  const std::string name = lowercase((is_gzip(path) ? path.stem() : path).string());
  if (name.ends_with(".rle")) return Format::rle;
  if (name.ends_with(".mc")) return Format::macrocell;
  if (name.ends_with(".cells")) return Format::plaintext;
  if (name.ends_with(".lif") || name.ends_with(".life")) return Format::life_106;
  throw Error(
      fmt::format("cannot tell the format of {}: end it in .rle, .mc, .cells or .lif, "
                  "with or without .gz",
                  printable(path.string())));
}

void replace_file(const std::filesystem::path& path,
                  const std::function<void(const ByteSink&)>& produce) {
  AtomicFile file(path);
  if (is_gzip(path)) {
    Deflater deflater(file);
    produce([&](std::string_view bytes) { deflater.write(bytes); });
    deflater.finish();
  } else {
    produce([&](std::string_view bytes) { file.write(bytes); });
  }
  file.commit();
}

void write_file(const std::filesystem::path& path, const Document& document,
                const WarningHandler& warn) {
  const Format format = format_for(path);
  replace_file(path, [&](const ByteSink& sink) { write_document(sink, document, format, warn); });
}

void write_output(const std::string& output,
                  const std::function<void(const ByteSink&, Format)>& write) {
  if (output == "-") {
    std::fflush(stdout);
    const auto to_standard_output = [](std::string_view bytes) {
      write_fully(fileno(stdout), bytes, "the pattern");
    };
    return write(to_standard_output, Format::rle);
  }
  const Format format = format_for(output);
  replace_file(output, [&](const ByteSink& sink) { write(sink, format); });
}

std::string write_text(const Document& document, Format format, const WarningHandler& warn) {
  std::string text;
  write_document([&](std::string_view bytes) { text += bytes; }, document, format, warn);
  return text;
}

}  // namespace swarlife
