#include "viewer/frame_bytes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace swarlife::viewer {
namespace {

using PixelSpan = std::span<const std::uint8_t>;

/// Runs are found a word at a time. Shorter ones would save little.
constexpr std::size_t run_word = 8;

bool repeats_at(PixelSpan pixels, std::size_t at) {
  return at + run_word < pixels.size() && std::memcmp(&pixels[at], &pixels[at + 1], run_word) == 0;
}

void append_number(std::string& bytes, std::size_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

std::string as_runs(PixelSpan pixels) {
  const std::size_t count = pixels.size();
  std::string bytes(1, 0);
  for (std::size_t start = 0, end = 0; start < count; start = end) {
    const bool is_run = repeats_at(pixels, start);
    while (end < count && repeats_at(pixels, end) == is_run) end = std::min(end + run_word, count);
    append_number(bytes, 2 * (end - start) + (is_run ? 1 : 0));
    bytes.append(reinterpret_cast<const char*>(&pixels[start]), is_run ? 1 : end - start);
  }
  return bytes;
}

/// Whether a sample finds a quarter of the pixels outside runs.
bool is_noisy(PixelSpan pixels) {
  constexpr std::size_t stride = 251;
  std::size_t outside_runs = 0;
  for (std::size_t at = 0; at < pixels.size(); at += stride) {
    if (!repeats_at(pixels, at)) outside_runs += stride;
  }
  return 4 * outside_runs > pixels.size();
}

template <std::size_t Bits>
std::string packed_by(PixelSpan pixels, std::string table) {
  constexpr std::size_t in_byte = 8 / Bits;
  std::array<std::uint8_t, 256> codes{};
  for (std::size_t code = 0; code < table.size(); ++code) {
    codes[static_cast<std::uint8_t>(table[code])] = static_cast<std::uint8_t>(code);
  }
  const auto byte_of = [&](const std::uint8_t* group) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return static_cast<char>(((codes[group[I]] << I * Bits) | ...));
    }
    (std::make_index_sequence<in_byte>());
  };
  table.resize(1 << Bits);
  std::string bytes = static_cast<char>(Bits) + table;
  const std::size_t whole = pixels.size() / in_byte;
  bytes.resize(bytes.size() + whole);
  char* const packed = bytes.data() + 1 + table.size();
  for (std::size_t i = 0; i < whole; ++i) packed[i] = byte_of(&pixels[i * in_byte]);
  std::array<std::uint8_t, in_byte> rest{};
  std::ranges::copy(pixels.subspan(whole * in_byte), rest.begin());
  bytes += byte_of(rest.data());
  return bytes;
}

}  // namespace

std::string frame_bytes(PixelSpan pixels) {
  if (!is_noisy(pixels)) return as_runs(pixels);
  std::array<bool, 256> occurs{};
  for (const std::uint8_t pixel : pixels) occurs[pixel] = true;
  std::string table;
  for (std::size_t value = 0; value < occurs.size(); ++value) {
    if (occurs[value]) table += static_cast<char>(value);
  }
  if (table.size() <= 2) return packed_by<1>(pixels, table);
  if (table.size() <= 4) return packed_by<2>(pixels, table);
  return table.size() <= 16 ? packed_by<4>(pixels, table) : as_runs(pixels);
}

}  // namespace swarlife::viewer
