#include "search/soup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/md5.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <bit>
#include <random>
#include <vector>

#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

/// A symmetry is a set of the eight orientations. A mirror runs through the cells of row or column
/// 0, or with `between`, along their edge.
struct SoupSymmetry {
  /// Which bits are used: all, those with x >= y, or those and, mirrored in y, those with x <= y.
  enum class Part : std::uint8_t { square, triangle, both_triangles };

  std::string_view name;
  int width = 16;
  std::uint8_t orientations = 1;
  Cell between{};
  Part part = Part::square;
};

namespace {

template <class... Orientations>
constexpr std::uint8_t identity_and(Orientations... others) {
  return static_cast<std::uint8_t>((1 | ... | (1 << static_cast<int>(others))));
}

constexpr auto make_symmetries() {
  using enum Orientation;
  using enum SoupSymmetry::Part;
  constexpr std::uint8_t c2 = identity_and(rot180);
  constexpr std::uint8_t c4 = identity_and(rot90, rot180, rot270);
  constexpr std::uint8_t d2 = identity_and(flip_y);
  constexpr std::uint8_t d4 = identity_and(flip_x, flip_y, rot180);
  constexpr std::uint8_t d4x = identity_and(swap_xy, swap_xy_flip, rot180);
  return std::to_array<SoupSymmetry>({
      {"C1"},
      {"C2_1", 16, c2},
      {"C2_2", 16, c2, {0, 1}},
      {"C2_4", 16, c2, {1, 1}},
      {"C4_1", 16, c4},
      {"C4_4", 16, c4, {1, 1}},
      {"D2_+1", 16, d2},
      {"D2_+2", 16, d2, {0, 1}},
      {"D2_x", 16, identity_and(swap_xy), {}, triangle},
      {"D4_+1", 16, d4},
      {"D4_+2", 16, d4, {1, 0}},
      {"D4_+4", 16, d4, {1, 1}},
      {"D4_x1", 16, d4x, {}, both_triangles},
      {"D4_x4", 16, d4x, {1, 1}, both_triangles},
      {"D8_1", 16, 0xff, {}, triangle},
      {"D8_4", 16, 0xff, {1, 1}, triangle},
      {"8x32", 32},
      {"4x64", 64},
      {"2x128", 128},
      {"1x256", 256},
  });
}

constexpr auto all_symmetries = make_symmetries();

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// The hash as 16 pieces of 16 cells, with the first cell of each in its lowest bit.
std::array<std::uint32_t, 16> hashed_cells(std::string_view id) {
  sha256_ctx context;
  sha256_init(&context);
  sha256_update(&context, id.size(), bytes_of(id));
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&context, digest.size(), digest.data());
  std::array<std::uint32_t, 16> pieces{};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::uint32_t bits = digest[2 * i] | std::uint32_t{digest[2 * i + 1]} << 8;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    pieces[i] = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
  }
  return pieces;
}

/// Sets a cell and its images in the rows of the square from (-16, -16).
void set_images(Cell cell, std::uint8_t orientations, Cell between,
                std::array<std::uint32_t, 32>& rows) {
  // In half cells, from the centre of the symmetry.
  const Cell doubled{2 * cell.x + between.x, 2 * cell.y + between.y};
  for (const Orientation orientation : all_orientations) {
    if ((orientations >> static_cast<int>(orientation) & 1) == 0) continue;
    const Cell image = oriented(doubled, orientation);
    rows[(image.y + 32) >> 1] |= 1U << ((image.x + 32) >> 1);
  }
}

}  // namespace

const SoupSymmetry& soup_symmetry(std::string_view name) {
  for (const SoupSymmetry& symmetry : all_symmetries) {
    if (lowercase(symmetry.name) == lowercase(name)) return symmetry;
  }
  throw Error(fmt::format("there is no symmetry {}; there are {}", excerpt(name),
                          fmt::join(soup_symmetries(), ", ")));
}

std::string_view name_of(const SoupSymmetry& symmetry) { return symmetry.name; }

void check_seed(std::string_view seed) {
  if (printable(seed) != seed) {
    throw Error(fmt::format("the seed {} is not one line of printable UTF-8", excerpt(seed)));
  }
}

std::string md5_text(std::string_view text) {
  md5_ctx context;
  md5_init(&context);
  md5_update(&context, text.size(), bytes_of(text));
  std::array<std::uint8_t, MD5_DIGEST_SIZE> digest{};
  md5_digest(&context, digest.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

SoupCells::SoupCells(std::string_view id, const SoupSymmetry& symmetry) {
  const std::array<std::uint32_t, 16> pieces = hashed_cells(id.substr(id.starts_with('@') ? 1 : 0));
  if (symmetry.orientations == 1) {
    box_ = {0, 0, symmetry.width, 256 / symmetry.width};
    const std::size_t in_word = symmetry.width == 16 ? 1 : 2;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      words_[i / in_word] |= pieces[i] << (16 * (i % in_word));
    }
    return;
  }
  box_ = {-16, -16, 32, 32};
  // Version 4 of apgsearch turned C2_2, and marked its seeds.
  const bool is_turned = symmetry.name == "C2_2" && id.starts_with("l_");
  const Cell between = is_turned ? Cell{1, 0} : symmetry.between;
  for (int y = 0; y < 16; ++y) {
    for (std::uint32_t bits = pieces[y]; bits != 0; bits &= bits - 1) {
      const int x = std::countr_zero(bits);
      if (x >= y || symmetry.part == SoupSymmetry::Part::square) {
        set_images({x, y}, symmetry.orientations, between, words_);
      }
      if (x <= y && symmetry.part == SoupSymmetry::Part::both_triangles) {
        set_images({x, -between.y - y}, symmetry.orientations, between, words_);
      }
    }
  }
}

Pattern SoupCells::pattern() const {
  std::vector<Cell> cells;
  for_each_piece([&](std::int64_t x, std::int64_t y, std::uint32_t bits) {
    for (; bits != 0; bits &= bits - 1) cells.push_back({x + std::countr_zero(bits), y});
  });
  return Pattern::from_cells(cells);
}

std::vector<std::string_view> soup_symmetries() {
  std::vector<std::string_view> names;
  for (const SoupSymmetry& symmetry : all_symmetries) names.push_back(symmetry.name);
  return names;
}

Pattern hashsoup(std::string_view id, std::string_view symmetry) {
  return SoupCells(id, soup_symmetry(symmetry)).pattern();
}

std::string random_seed() {
  // Without those that are easily taken for one another.
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
  std::random_device device;
  std::uniform_int_distribution<std::size_t> choose(0, letters.size() - 1);
  std::string seed = "k_";
  for (int i = 0; i < 12; ++i) seed += letters[choose(device)];
  return seed;
}

}  // namespace swarlife
