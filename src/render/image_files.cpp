#include "render/image_files.hpp"

#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <string_view>
#include <utility>

#include "swarlife/error.hpp"

namespace swarlife::inline render {
namespace {

class GifWriter {
 public:
  GifWriter(Size size, const Palette& palette, std::string& bytes)
      : transparent_(static_cast<std::uint8_t>(palette.size() - 1)) {
    int error = 0;
    file_.reset(EGifOpen(&bytes, append, &error));
    if (!file_) fail(error);
    std::vector<GifColorType> colours;
    for (const Colour colour : palette) colours.push_back(std::bit_cast<GifColorType>(colour));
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
  void add(Raster picture, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, transparent_};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(
        EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(file_.get(), 0, 0, picture.width, picture.height, false, nullptr));
    shown_.resize(picture.pixels.size(), transparent_);
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (std::exchange(shown_[i], picture.pixels[i]) == picture.pixels[i]) {
        picture.pixels[i] = transparent_;
      }
    }
    for (int y = 0; y < picture.height; ++y) {
      check(EGifPutLine(file_.get(), &picture.at(0, y), picture.width));
    }
  }

  void finish() {
    int error = 0;
    if (EGifCloseFile(file_.release(), &error) != GIF_OK) fail(error);
  }

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  static int append(GifFileType* file, const GifByteType* data, int size) noexcept {
    try {
      static_cast<std::string*>(file->UserData)->append(data, data + size);
      return size;
    } catch (const std::bad_alloc&) {
      return 0;
    }
  }

  [[noreturn]] static void fail(int code) {
    const char* cause = GifErrorString(code);
    throw Error(std::string("cannot make the GIF: ") +
                (cause != nullptr ? cause : "unknown cause"));
  }

  void check(int status) const {
    if (status != GIF_OK) fail(file_->Error);
  }

  std::uint8_t transparent_;
  std::unique_ptr<GifFileType, Closer> file_;
  std::vector<std::uint8_t> shown_;
};

}  // namespace

std::string encode_png(const Raster& picture, const Palette& palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = palette.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                palette.data()) == 0) {
    throw Error(std::string("cannot make the PNG: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

std::string encode_gif(Size size, const Palette& palette, int frames_per_second,
                       const std::function<std::optional<Raster>()>& next_frame) {
  // Browsers slow down frames that are shorter than this.
  constexpr int least_hundredths = 2;
  const int hundredths = (100 + frames_per_second / 2) / frames_per_second;
  std::string bytes;
  GifWriter writer(size, palette, bytes);
  while (std::optional<Raster> frame = next_frame()) {
    writer.add(*std::move(frame), std::max(hundredths, least_hundredths));
  }
  writer.finish();
  return bytes;
}

}  // namespace swarlife::inline render
