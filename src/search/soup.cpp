#include "search/soup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/md5.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <bit>
#include <random>
#include <vector>

#include "analysis/symmetry.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

/// A symmetry is a set of the eight orientations. A mirror runs through the cells of row or column
/// 0, or with `between`, so many half cells before them.
struct SoupLayout {
  /// Which bits are used: all; those with x >= y; those mirrored in y; or those as they are and,
  /// mirrored in y, those with x <= y.
  enum class Part : std::uint8_t { square, triangle, mirrored_triangle, both_triangles };

  std::string_view name;
  int width = 16;
  std::uint8_t orientations = 1;
  Cell between{};
  Part part = Part::square;
  int skew = 0;             // The copy above a gutter lies so far to the left.
  int hexagonal_turns = 1;  // With 3 or 6, the result is turned so often on the hexagonal grid.
  int side = 256;           // The bits beyond so many columns and rows stay dead.
};

namespace {

template <class... Orientations>
constexpr std::uint8_t identity_and(Orientations... others) {
  return static_cast<std::uint8_t>((1 | ... | (1 << static_cast<int>(others))));
}

constexpr auto make_symmetries() {
  using enum Orientation;
  using enum SoupLayout::Part;
  constexpr std::uint8_t c2 = identity_and(rot180);
  constexpr std::uint8_t c4 = identity_and(rot90, rot180, rot270);
  constexpr std::uint8_t d2 = identity_and(flip_y);
  constexpr std::uint8_t d4 = identity_and(flip_x, flip_y, rot180);
  constexpr std::uint8_t d4x = identity_and(swap_xy, swap_xy_flip, rot180);
  return std::to_array<SoupLayout>({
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
      {.name = "10x10", .side = 10},
      {"D2_+1_gO1s0", 16, d2, {0, 2}},
      {"D2_+1_gO1s1", 16, d2, {0, 2}, square, 1},
      {"D2_+1_gO1s2", 16, d2, {0, 2}, square, 2},
      {"D2_xo", 16, identity_and(swap_xy_flip), {}, mirrored_triangle},
      {.name = "C3_1", .hexagonal_turns = 3},
      {.name = "C6", .hexagonal_turns = 6},
      {"D6_1", 16, identity_and(swap_xy), {}, triangle, 0, 3},
      {"D6_1o", 16, identity_and(swap_xy_flip), {}, mirrored_triangle, 0, 3},
      {"D12", 16, identity_and(swap_xy), {}, triangle, 0, 6},
  });
}

constexpr auto all_symmetries = make_symmetries();

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// Calls Nettle's `digest`, which took the length too before version 4.
template <class Digest, class Context, std::size_t Size>
void finish_digest(Digest digest, Context& context, std::array<std::uint8_t, Size>& bytes) {
  if constexpr (std::is_invocable_v<Digest, Context*, std::uint8_t*>) {
    digest(&context, bytes.data());
  } else {
    digest(&context, Size, bytes.data());
  }
}

/// The hash as 16 pieces of 16 cells, with the first cell of each in its lowest bit.
std::array<std::uint32_t, 16> hashed_cells(std::string_view id) {
  sha256_ctx context;
  sha256_init(&context);
  sha256_update(&context, id.size(), bytes_of(id));
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  finish_digest(sha256_digest, context, digest);
  std::array<std::uint32_t, 16> pieces{};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::uint32_t bits = digest[2 * i] | std::uint32_t{digest[2 * i + 1]} << 8;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    pieces[i] = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
  }
  return pieces;
}

/// Each doubles the soup's side. So many make it 1,024 cells or more.
constexpr int most_inflations = 6;

/// The square from (-32, -32).
class SoupSquare {
 public:
  void set(Cell cell) { rows_[cell.y + 32] |= std::uint64_t{1} << (cell.x + 32); }

  [[nodiscard]] CellRows cells() const {
    CellRows cells;
    cells.reserve(rows_.size());
    for (int y = 0; y < 64; ++y) cells.append(y - 32, -32, rows_[y]);
    return cells;
  }

 private:
  std::array<std::uint64_t, 64> rows_{};
};

void set_images(Cell cell, const SoupLayout& layout, Cell between, SoupSquare& square) {
  // In half cells, from the centre of the symmetry.
  const Cell doubled{2 * cell.x + between.x, 2 * cell.y + between.y};
  for (const Orientation orientation : all_orientations) {
    if ((layout.orientations >> static_cast<int>(orientation) & 1) == 0) continue;
    const Cell image = oriented(doubled, orientation);
    square.set(
        {(image.x - between.x) / 2 - (image.y < 0 ? layout.skew : 0), (image.y - between.y) / 2});
  }
}

CellRows plain_soup(const std::array<std::uint32_t, 16>& pieces, const SoupLayout& layout) {
  CellRows cells;
  cells.reserve(pieces.size());
  for (int bit = 0; bit < 256 && bit / layout.width < layout.side; bit += 16) {
    cells.append(bit / layout.width, bit % layout.width, pieces[bit / 16] & low_bits(layout.side));
  }
  return cells;
}

CellRows symmetric_soup(const std::array<std::uint32_t, 16>& pieces, const SoupLayout& layout,
                        Cell between) {
  using enum SoupLayout::Part;
  SoupSquare all;
  for (int y = 0; y < 16; ++y) {
    for (std::uint32_t bits = pieces[y]; bits != 0; bits &= bits - 1) {
      const int x = std::countr_zero(bits);
      if (x >= y || layout.part == square)
        set_images({x, layout.part == mirrored_triangle ? -y : y}, layout, between, all);
      if (x <= y && layout.part == both_triangles)
        set_images({x, -between.y - y}, layout, between, all);
    }
  }
  return all.cells();
}

CellRows with_hexagonal_turns(CellRows cells, int turns) {
  const CellRows third = hexagonal_third(cells);
  cells = cells | third | hexagonal_third(third);
  return turns == 3 ? cells : cells | Symmetry::of(Orientation::rot180)(cells);
}

CellRows inflated(const CellRows& cells) {
  std::vector<CellRows::Word> words;
  cells.for_each([&](Cell cell) {
    words.insert(words.end(), {{2 * cell.y, 2 * cell.x, 3}, {2 * cell.y + 1, 2 * cell.x, 3}});
  });
  return CellRows::from_words(words);
}

}  // namespace

SoupMaker::SoupMaker(std::string_view symmetry, const Rule& rule)
    : is_hexagonal_(rule.cell_shape() == CellShape::hexagon), is_centred_(is_bounded(rule.grid())) {
  std::string_view rest = symmetry;
  while (inflations_ < most_inflations && take_prefix(rest, "i")) ++inflations_;
  // Catagolue keeps what a GPU has found apart under G and H, but the soups are those of C and D.
  std::string name = lowercase(rest);
  if (name.starts_with('g') || name.starts_with('h')) name[0] = name[0] == 'g' ? 'c' : 'd';
  for (const SoupLayout& layout : all_symmetries) {
    if (lowercase(layout.name) == name) layout_ = &layout;
  }
  if (layout_ != nullptr) return;
  throw Error(fmt::format("there is no symmetry {}; there are {}, each also behind up to {} i's",
                          excerpt(symmetry), fmt::join(soup_symmetries(), ", "), most_inflations));
}

std::string SoupMaker::symmetry() const {
  return std::string(inflations_, 'i').append(layout_->name);
}

CellRows SoupMaker::cells(std::string_view id) const {
  const std::array<std::uint32_t, 16> pieces = hashed_cells(id.substr(id.starts_with('@') ? 1 : 0));
  // Version 4 of apgsearch turned C2_2, and marked its seeds.
  const bool is_c2_2 = layout_->name == "C2_2";
  const bool is_turned = is_c2_2 && id.starts_with("l_");
  CellRows cells =
      layout_->orientations == 1
          ? plain_soup(pieces, *layout_)
          : symmetric_soup(pieces, *layout_, is_turned ? Cell{1, 0} : layout_->between);
  // apgsearch holds the mirror image of what Catagolue shows. Among hexagons that is another soup.
  if (is_hexagonal_ || layout_->hexagonal_turns > 1) {
    cells = Symmetry::of(is_c2_2 && !is_turned ? Orientation::rot270 : Orientation::flip_x)(cells);
  }
  if (layout_->hexagonal_turns > 1)
    cells = with_hexagonal_turns(std::move(cells), layout_->hexagonal_turns);
  for (int i = 0; i < inflations_; ++i) cells = inflated(cells);
  if (is_centred_) cells.move(-middle_of(cells.box()));
  return cells;
}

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
  finish_digest(md5_digest, context, digest);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::vector<std::string_view> soup_symmetries() {
  std::vector<std::string_view> names;
  for (const SoupLayout& symmetry : all_symmetries) names.push_back(symmetry.name);
  return names;
}

Pattern hashsoup(std::string_view id, std::string_view symmetry, const Rule& rule) {
  return SoupMaker(symmetry, rule).cells(id).pattern();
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
