#include "analysis/seeds/ash_sorter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "ships/contact.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are read from any byte");

constexpr std::size_t sorter_phase_bytes = 224;  // With both, an odd number of cache lines a row.
constexpr std::size_t sorter_row_bytes = 2 * sorter_phase_bytes;
constexpr CellBox sorter_box{0, 0, 8 * (sorter_phase_bytes - 8), 1280};
constexpr int verdict_bits = 10;

/// What is not an island is first separated quickly, with only the islands that it touches. That
/// suits all common oscillators. Then it gets room to swing, and the whole period.
constexpr std::int64_t common_period = 6;
constexpr std::int64_t room_to_swing = 12;

template <class Word>
Word word_from(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <class Word>
void flip_bytes(std::uint8_t* bytes, Word bits) {
  bits ^= word_from<Word>(bytes);
  std::memcpy(bytes, &bits, sizeof bits);
}

constexpr std::uint64_t side_columns = 0x8181818181818181;
constexpr std::uint64_t last_row = 0xff00000000000000;

/// The cells that are joined to (3, 0). Those in the side columns join no others.
constexpr std::uint64_t flooded(std::uint64_t cells) {
  const auto spread = [cells](std::uint64_t from) {
    std::uint64_t wide = from & ~side_columns;
    wide |= wide << 1 | wide >> 1;
    return (from | wide | wide << 8 | wide >> 8) & cells;
  };
  // Four steps fill most islands, so the loop seldom runs twice.
  std::uint64_t island = spread(spread(spread(spread(8))));
  for (std::uint64_t before = 0; island != before;) before = std::exchange(island, spread(island));
  return island;
}

CellBox box_of_frame(int x, int y, std::uint64_t cells) {
  std::uint64_t columns = cells | cells >> 32;
  columns |= columns >> 16;
  columns = (columns | columns >> 8) & 0xff;
  const int first = std::countr_zero(columns);
  return {x + first, y, 64 - std::countl_zero(columns) - first, 8 - std::countl_zero(cells) / 8};
}

CellRows rows_of_frame(std::uint64_t cells) {
  CellRows rows;
  for (int y = 0; y < 8; ++y) rows.append(y, 0, cells >> (8 * y) & 0xff);
  return rows;
}

}  // namespace

AshSorter::AshSorter(Separator& separator)
    : separator_(separator),
      verdicts_(std::size_t{1} << verdict_bits),
      rows_(sorter_box.height * sorter_row_bytes),
      row_strips_(sorter_box.height) {}

bool AshSorter::sort(const Plots& plots, const Plot& plot, std::span<const Bands> touched,
                     std::int64_t period, std::vector<PlacedShape>& objects) {
  const CellBox extent = grown(hull_of(touched), band_rows);
  if (contains(sorter_box, plot.box())) {
    islands_.clear();
    trouble_.clear();
    spread_out(plots, plot, touched);
    cut_islands(static_cast<int>(extent.y), static_cast<int>(end_y(extent)));
    if (has_hexagonal_turns(separator_.stepper().symmetries())) note_close_islands();
    if (trouble_.empty()) {
      for (Island& island : islands_) objects.push_back(std::move(island.object));
      return true;
    }
    if (separate_near_trouble(plot, contact_reach, std::min(period, common_period), period,
                              objects) ||
        separate_near_trouble(plot, room_to_swing, period, period, objects)) {
      return true;
    }
  }
  return separate(plot.cells_in(extent), period, period, {}, objects);
}

// A glance shows 28 rows from the third of its window, so that starts a band early.
void AshSorter::spread_out(const Plots& plots, const Plot& plot, std::span<const Bands> touched) {
  Glance seen;
  int strip = -1;
  int next_band = 0;
  for (const Bands& part : touched) {
    if (std::exchange(strip, part.strip) != strip) next_band = 0;
    next_band = std::max(next_band, part.first_band + std::countr_zero(part.bits) - 1);
    const int x = strip * strip_width;
    const int end_band = part.first_band + 64 - std::countl_zero(part.bits);
    for (; next_band < end_band; next_band += window_bands) {
      plots.glance(plot, strip, next_band, seen);
      if (seen.unsteady_words != 0) note_unsteady(seen, x, band_rows * next_band);
      for (std::uint32_t words = seen.used_words; words != 0; words &= words - 1) {
        const int word = std::countr_zero(words);
        const std::size_t y = band_rows * (next_band + word % 8) + word / 8;
        std::uint8_t* bytes = &rows_.as<std::uint8_t>()[y * sorter_row_bytes + x / 8];
        flip_bytes(bytes, seen.even.words[word] << x % 8);
        flip_bytes(bytes + sorter_phase_bytes, seen.odd.words[word] << x % 8);
        row_strips_[y] |= std::uint64_t{1} << strip;
      }
    }
  }
}

void AshSorter::note_unsteady(const Glance& seen, int x, int y) {
  CellBox box;
  for (std::uint32_t words = seen.unsteady_words; words != 0; words &= words - 1) {
    const int word = std::countr_zero(words);
    const std::uint32_t cells = seen.unsteady.words[word];
    const int first = std::countr_zero(cells);
    box = hull(box, {x + first, y + band_rows * (word % 8) + word / 8,
                     32 - std::countl_zero(cells) - first, 1});
  }
  trouble_.push_back(box);
}

// In reading order, so that each island is met at its first cell. All is erased on the way.
void AshSorter::cut_islands(int first_row, int end_row) {
  for (int y = first_row; y < end_row; ++y) {
    for (std::uint64_t& strips = row_strips_[y]; strips != 0;) {
      const int x = std::countr_zero(strips) * strip_width;
      const std::uint8_t* bytes = &rows_.as<std::uint8_t>()[y * sorter_row_bytes + x / 8];
      const std::uint32_t cells = (word_from<std::uint32_t>(bytes) |
                                   word_from<std::uint32_t>(bytes + sorter_phase_bytes)) >>
                                      x % 8 &
                                  low_bits(strip_width);
      if (cells == 0) {
        strips &= strips - 1;
      } else {
        cut_island(x + std::countr_zero(cells) - 3, y);
      }
    }
  }
}

// Among hexagons, islands that do not touch may do so once they are turned.
void AshSorter::note_close_islands() {
  for (auto island = islands_.begin(); island != islands_.end(); ++island) {
    const CellBox box = box_of_frame(island->x, island->y, island->envelope);
    const CellBox near = grown(box, contact_reach);
    for (auto later = island + 1; later != islands_.end() && later->y < end_y(near); ++later) {
      if (overlap(near, box_of_frame(later->x, later->y, later->envelope))) trouble_.push_back(box);
    }
  }
}

void AshSorter::cut_island(int x, int y) {
  std::uint8_t* const even = &rows_.as<std::uint8_t>()[y * sorter_row_bytes + x / 8];
  std::uint8_t* const odd = even + sorter_phase_bytes;
  const int skipped = x % 8;
  Phases cells;
  for (std::size_t row = 0; row < 8; ++row) {
    const auto eight = [&](const std::uint8_t* bytes) {
      return std::uint64_t{static_cast<std::uint8_t>(
                 word_from<std::uint16_t>(bytes + row * sorter_row_bytes) >> skipped)}
             << (8 * row);
    };
    cells.even |= eight(even);
    cells.odd |= eight(odd);
  }
  const std::uint64_t envelope = flooded(cells.even | cells.odd);
  cells = {cells.even & envelope, cells.odd & envelope};
  for (std::size_t row = 0; row < 8 && (row < 4 || envelope >> (8 * row) != 0); ++row) {
    const auto erase = [&](std::uint8_t* bytes, std::uint64_t phase) {
      flip_bytes(bytes + row * sorter_row_bytes,
                 static_cast<std::uint16_t>((phase >> (8 * row) & 0xff) << skipped));
    };
    erase(even, cells.even);
    erase(odd, cells.odd);
  }
  const bool may_go_on = (envelope & (side_columns | last_row)) != 0;
  PlacedShape object = may_go_on ? PlacedShape{} : object_of(cells);
  if (!object.shape) trouble_.push_back(box_of_frame(x, y, envelope));
  object.corner = object.corner + Cell{x, y};
  islands_.push_back({x, y, cells.even, envelope, std::move(object)});
}

const PlacedShape& AshSorter::object_of(const Phases& cells) {
  const std::uint64_t hash = (cells.even * 0x9e3779b97f4a7c15 + cells.odd) * 0xbf58476d1ce4e5b9;
  Verdict& verdict = verdicts_[hash >> (64 - verdict_bits)];
  if (verdict.cells == cells) return verdict.object;
  const CellRows even = rows_of_frame(cells.even);
  Ash ash;
  const bool is_object = separator_.stepper().after(even, 0, 1) == rows_of_frame(cells.odd) &&
                         separator_.add_cluster(even, 0, 2, ash) && ash.objects.size() == 1 &&
                         !ash.objects[0].shape->moves();
  verdict = {cells, is_object ? ash.objects[0] : PlacedShape{}};
  return verdict.object;
}

bool AshSorter::separate_near_trouble(const Plot& plot, std::int64_t margin, std::int64_t window,
                                      std::int64_t period, std::vector<PlacedShape>& objects) {
  const auto near = std::partition(islands_.begin(), islands_.end(), [&](const Island& island) {
    const CellBox around = grown(box_of_frame(island.x, island.y, island.envelope), margin);
    return std::ranges::none_of(trouble_, [&](const CellBox& box) { return overlap(box, around); });
  });
  std::vector<CellRows::Word> words;
  for (const Island& island : std::span(near, islands_.end())) {
    std::int64_t y = island.y;
    for (std::uint64_t cells = island.even; cells != 0; cells >>= 8) {
      words.push_back({y++, island.x, cells & 0xff});
    }
  }
  CellRows cells = CellRows::from_words(words);
  if (plot.layers() > 1) cells = plot.cells_in(cells.box()).within(cells);
  return separate(cells, window, period, {islands_.begin(), near}, objects);
}

bool AshSorter::separate(const CellRows& cells, std::int64_t window, std::int64_t period,
                         std::span<Island> others, std::vector<PlacedShape>& objects) {
  Ash ash = separator_.separate(cells, 0, window, period);
  if (!ash.restless.empty() || ash.longest_period > window) return false;
  for (const PlacedShape& object : ash.objects) {
    const CellBox reach = grown(object.extent(), contact_reach);
    if (object.shape->moves() || std::ranges::any_of(others, [&](const Island& island) {
          return overlap(reach, box_of_frame(island.x, island.y, island.envelope));
        })) {
      return false;
    }
  }
  std::ranges::move(ash.objects, std::back_inserter(objects));
  for (Island& island : others) objects.push_back(std::move(island.object));
  return true;
}

}  // namespace swarlife::inline analysis
