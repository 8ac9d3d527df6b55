#include "render/image_files.hpp"

#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <exception>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "formats/writing.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline render {
namespace {

/// Takes bytes from a library in C, through which nothing may be thrown.
class Outlet {
 public:
  explicit Outlet(const ByteSink& sink) : out_(sink) {}

  bool put(const unsigned char* bytes, std::size_t count) noexcept {
    try {
      if (!failure_) out_.put({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
      failure_ = std::current_exception();
    }
    return !failure_;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  void finish() {
    rethrow();
    out_.flush();
  }

 private:
  TextBuffer out_;
  std::exception_ptr failure_;
};

template <class Triple>
std::vector<Triple> colours_as(const Palette& palette) {
  std::vector<Triple> colours;
  for (const Colour colour : palette) colours.push_back(std::bit_cast<Triple>(colour));
  return colours;
}

/// Calls visit(y, pixels) for each row.
template <class Visit>
void for_each_pixel_row(Size size, const StripPainter& paint, Visit visit) {
  constexpr int pixels_in_strip = 1 << 19;
  const int most_rows = std::max(pixels_in_strip / size.width, 1);
  for (int top = 0; top < size.height; top += most_rows) {
    Raster strip = paint(top, std::min(most_rows, size.height - top));
    for (int y = 0; y < strip.height; ++y) visit(top + y, &strip.at(0, y));
  }
}

class PngWriter {
 public:
  explicit PngWriter(const ByteSink& sink)
      : outlet_(sink),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, nullptr)),
        info_(png_create_info_struct(png_)) {}
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

  void write(Size size, const Palette& palette, const StripPainter& paint) {
    if (info_ == nullptr) throw std::bad_alloc();
    const std::vector<png_color> colours = colours_as<png_color>(palette);
    guarded([&] {
      png_set_write_fn(png_, &outlet_, append, [](png_structp /*png*/) {});
      png_set_IHDR(png_, info_, size.width, size.height, 8, PNG_COLOR_TYPE_PALETTE,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      png_set_PLTE(png_, info_, colours.data(), static_cast<int>(colours.size()));
      png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
      png_write_info(png_, info_);
    });
    for_each_pixel_row(size, paint, [&](int /*y*/, const std::uint8_t* pixels) {
      guarded([&] { png_write_row(png_, pixels); });
    });
    guarded([&] { png_write_end(png_, info_); });
    outlet_.finish();
  }

 private:
  /// libpng fails by longjmp, so `call` holds nothing that has a destructor.
  template <class Call>
  void guarded(const Call& call) {
    if (setjmp(png_jmpbuf(png_)) == 0) return call();
    outlet_.rethrow();
    throw Error(std::string("cannot make the PNG: ") + cause_.data());
  }

  static void append(png_structp png, png_bytep bytes, std::size_t count) {
    if (!static_cast<Outlet*>(png_get_io_ptr(png))->put(bytes, count)) png_error(png, "");
  }

  static void on_error(png_structp png, png_const_charp cause) {
    auto& kept = static_cast<PngWriter*>(png_get_error_ptr(png))->cause_;
    std::string_view(cause).copy(kept.data(), kept.size() - 1);
    png_longjmp(png, 1);
  }

  Outlet outlet_;
  std::array<char, 80> cause_{};
  png_structp png_;
  png_infop info_;
};

class GifWriter {
 public:
  GifWriter(const ByteSink& sink, Size size, const Palette& palette, std::uint64_t room)
      : outlet_(sink), size_(size), transparent_(static_cast<std::uint8_t>(palette.size() - 1)) {
    const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    if (pixels <= room) shown_.assign(pixels, transparent_);
    int error = 0;
    file_.reset(EGifOpen(&outlet_, append, &error));
    if (!file_) fail(error);
    std::vector<GifColorType> colours = colours_as<GifColorType>(palette);
    const auto count = static_cast<int>(colours.size());
    const ColorMapObject map{count, GifBitSize(count), false, colours.data()};
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, 0, &map));
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(file_.get()));
  }

  /// Pixels that have not changed are left transparent, which makes the file far smaller.
  void add(const StripPainter& paint, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, transparent_};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(
        EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(file_.get(), 0, 0, size_.width, size_.height, false, nullptr));
    for_each_pixel_row(size_, paint, [&](std::size_t y, std::uint8_t* pixels) {
      for (int x = 0; x < size_.width && !shown_.empty(); ++x) {
        if (std::exchange(shown_[y * size_.width + x], pixels[x]) == pixels[x])
          pixels[x] = transparent_;
      }
      check(EGifPutLine(file_.get(), pixels, size_.width));
    });
  }

  void finish() {
    int error = 0;
    if (EGifCloseFile(file_.release(), &error) != GIF_OK) fail(error);
    outlet_.finish();
  }

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  static int append(GifFileType* file, const GifByteType* data, int size) noexcept {
    return static_cast<Outlet*>(file->UserData)->put(data, size) ? size : 0;
  }

  [[noreturn]] void fail(int code) const {
    outlet_.rethrow();
    const char* cause = GifErrorString(code);
    throw Error(std::string("cannot make the GIF: ") +
                (cause != nullptr ? cause : "unknown cause"));
  }

  void check(int status) const {
    if (status != GIF_OK) fail(file_->Error);
  }

  Outlet outlet_;
  Size size_;
  std::uint8_t transparent_;
  std::unique_ptr<GifFileType, Closer> file_;
  std::vector<std::uint8_t> shown_;  // Empty if there is no room for it.
};

}  // namespace

void encode_png(const ByteSink& sink, Size size, const Palette& palette,
                const StripPainter& paint) {
  PngWriter(sink).write(size, palette, paint);
}

void encode_gif(const ByteSink& sink, Size size, const Palette& palette, int frames_per_second,
                std::uint64_t room, const std::function<StripPainter()>& next_frame) {
  // Browsers slow down frames that are shorter than this.
  constexpr int least_hundredths = 2;
  const int hundredths = (100 + frames_per_second / 2) / frames_per_second;
  GifWriter writer(sink, size, palette, room);
  while (const StripPainter frame = next_frame()) {
    writer.add(frame, std::max(hundredths, least_hundredths));
  }
  writer.finish();
}

}  // namespace swarlife::inline render
