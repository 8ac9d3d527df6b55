#include "search/tank.hpp"

#include <algorithm>
#include <bit>

#include "engine/engine.hpp"
#include "kernel/instruction_set.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Bits `first` to `last` of a word. They may lie beyond it, but not both on one side.
constexpr std::uint64_t bits_from_to(std::int64_t first, std::int64_t last) {
  return ~std::uint64_t{0} << std::max<std::int64_t>(first, 0) &
         ~std::uint64_t{0} >> (63 - std::min<std::int64_t>(last, 63));
}

constexpr int last_bit(std::uint64_t bits) { return 63 - std::countl_zero(bits); }

WindowFunctions window_functions(std::string_view instruction_set, bool is_life) {
  const InstructionSet set = find_instruction_set(instruction_set);
  return is_life ? set.life_windows : set.any_rule_windows;
}

}  // namespace

CellBox Stir::box() const {
  const std::int64_t first = std::countr_zero(bands);
  return {std::int64_t{strip} * strip_width, band_rows * (first_band + first), strip_width,
          band_rows * (last_bit(bands) + 2 - first)};
}

CellBox hull_of(std::span<const Stir> stirs) {
  CellBox box;
  for (const Stir& stir : stirs) box = hull(box, stir.box());
  return box;
}

Plot::Plot(Strips& strips, std::size_t first_word, int strip_count)
    : strips_(&strips),
      first_word_(first_word),
      strip_count_(strip_count),
      bands_(static_cast<std::ptrdiff_t>(64 * strips.strip_words)),
      // Room for light to travel until the next inspection, and for what is read around it.
      fence_(grown(box(), -(inspection_interval + 3 * strip_width))) {}

CellBox Plot::box() const {
  return {0, 0, std::int64_t{strip_count_} * strip_width, bands_ * band_rows};
}

Cell Plot::centre() const { return {box().width / 2, box().height / 2}; }

/// Calls visit(strip, first band of the word, word, the word's bits in range) while it is true.
template <class Visit>
bool Plot::for_each_word(int first_strip, int last_strip, int first_band, int last_band,
                         Visit visit) const {
  for (int part = first_band >> 6; part <= last_band >> 6; ++part) {
    const int base = 64 * part;
    const std::uint64_t bands = bits_from_to(first_band - base, last_band - base);
    for (int strip = first_strip; strip <= last_strip; ++strip) {
      if (!visit(strip, base, first_word_ + strip * strips_->strip_words + part, bands)) {
        return false;
      }
    }
  }
  return true;
}

void Plot::flip(int x, int y, std::uint64_t bits) {
  constexpr std::uint32_t own = low_bits(strip_width);
  std::uint32_t* word = word_at(x / strip_width, y);
  const int skipped = x % strip_width;
  word[0] ^= bits << skipped & own;
  word[bands_] ^= bits >> (strip_width - skipped) & own;
  word[2 * bands_] ^= bits >> (row_span - skipped) & own;
}

// Phase 1 is made due as well, or cells that left no trace there would stay in phase 0 for ever.
void Plot::wake(const CellBox& box) {
  for_each_word(static_cast<int>(box.x - tile_border) / strip_width,
                static_cast<int>(end_x(box) - 1) / strip_width, static_cast<int>(box.y >> 2) - 1,
                static_cast<int>(end_y(box) - 1) >> 2,
                [&](int /*strip*/, int /*base*/, std::size_t word, std::uint64_t bands) {
                  for (DueBands& due : strips_->due) {
                    if (due.bits[word] == 0) due.words[due.count++] = word;
                    due.bits[word] |= bands;
                  }
                  strips_->touched[word] |= bands;
                  return true;
                });
}

bool Plot::is_clear(const CellBox& box) const {
  const CellBox part = intersection(box, this->box());
  if (is_empty(part)) return true;
  const std::size_t plane = strips_->plane_size;
  return for_each_word(
      static_cast<int>(part.x) / strip_width, static_cast<int>(end_x(part) - 1) / strip_width,
      static_cast<int>(part.y >> 2), static_cast<int>(end_y(part) - 1) >> 2,
      [&](std::int64_t strip, int /*base*/, std::size_t word, std::uint64_t bands) {
        bands &= strips_->touched[word];
        if (bands == 0) return true;
        std::uint32_t columns = 0;
        for (; bands != 0; bands &= bands - 1) {
          const std::uint32_t* rows = strips_->cells + 64 * word + std::countr_zero(bands);
          columns |= rows[0] | rows[plane] | rows[2 * plane] | rows[3 * plane];
        }
        const std::int64_t x = strip * strip_width;
        return (columns & bits_from_to(part.x - x, end_x(part) - 1 - x)) == 0;
      });
}

CellRows Plot::cells_in(const CellBox& box) const {
  const CellBox part = intersection(box, this->box());
  std::vector<CellRows::Word> words;
  if (is_empty(part)) return {};
  for_each_word(static_cast<int>(part.x) / strip_width,
                static_cast<int>(end_x(part) - 1) / strip_width, static_cast<int>(part.y >> 2),
                static_cast<int>(end_y(part) - 1) >> 2,
                [&](int strip, int base, std::size_t word, std::uint64_t bands) {
                  const std::int64_t x = std::int64_t{strip} * strip_width;
                  for (bands &= strips_->touched[word]; bands != 0; bands &= bands - 1) {
                    const int top = band_rows * (base + std::countr_zero(bands));
                    for (int y = top; y < top + band_rows; ++y) {
                      const std::uint64_t bits = strip_row(strip, y);
                      if (bits != 0) words.push_back({y, x, bits});
                    }
                  }
                  return true;
                });
  return CellRows::from_words(words).cropped(part);
}

void Plot::list_touched(std::vector<Stir>& touched) const {
  touched.clear();
  const std::uint64_t* word = strips_->touched + first_word_;
  const auto parts = static_cast<int>(strips_->strip_words);
  for (int strip = 0; strip < strip_count_; ++strip, word += parts) {
    for (int part = 0; part < parts; ++part) {
      if (word[part] != 0) touched.push_back({strip, 64 * part, word[part]});
    }
  }
}

void Plot::clear(std::span<const Stir> touched) {
  const std::size_t words = strip_count_ * strips_->strip_words;
  for (DueBands& due : strips_->due) {
    const auto forget = [&](std::uint32_t word) {
      if (word - first_word_ >= words) return false;
      due.bits[word] = 0;
      return true;
    };
    due.count = std::remove_if(due.words, due.words + due.count, forget) - due.words;
  }
  for (const Stir& stir : touched) {
    const std::size_t word = first_word_ + stir.strip * strips_->strip_words + stir.first_band / 64;
    strips_->touched[word] = 0;
    // Eight bands at a time. What that clears beyond the last is this plot's too.
    const int last = last_bit(stir.bands) + 1;
    for (int band = std::countr_zero(stir.bands); band <= last; band += 8) {
      for (int plane = 0; plane < 2 * band_rows; ++plane) {
        std::fill_n(strips_->plane(0, plane) + 64 * word + band, 8, 0);
      }
    }
  }
  stirs_.clear();
}

Tank::Tank(const PreparedRule& rule, Size size)
    : kernel_(rule.settings().kernel(Kernel::Layout::squares)),
      programs_(kernel_.programs_for(1)),
      functions_(window_functions(rule.settings().instruction_set, programs_[0] == nullptr)),
      plot_shift_(std::bit_width(static_cast<unsigned>(size.strips * size.strip_words - 1))) {
  const std::size_t words = static_cast<std::size_t>(size.plots) << plot_shift_;
  const std::size_t most_windows = words * (64 / window_bands + 1) + 1;
  strips_.strip_words = size.strip_words;
  // The padding keeps the same band of the eight planes in different sets of the cache.
  strips_.plane_size = 64 * words + 128 + 32;
  const std::size_t cell_words = strips_.plane_size * 2 * band_rows;
  memory_ = Pages(3 * words * sizeof(std::uint64_t) +
                  (cell_words + 4 * most_windows) * sizeof(std::uint32_t));
  strips_.touched = memory_.as<std::uint64_t>();
  strips_.cells = reinterpret_cast<std::uint32_t*>(strips_.touched + 3 * words);
  strips_.windows = strips_.cells + cell_words;
  strips_.changes = strips_.windows + 3 * most_windows;
  for (std::size_t phase = 0; phase < 2; ++phase) {
    strips_.due[phase] = {strips_.touched + (1 + phase) * words,
                          strips_.windows + (1 + phase) * most_windows};
  }
  for (std::size_t first = 0; first < words; first += std::size_t{1} << plot_shift_) {
    plots_.emplace_back(strips_, first, size.strips);
  }
}

void Tank::advance(std::int64_t generations) {
  const std::int64_t visits =
      functions_.advance(programs_, strips_, static_cast<int>(generations / 4));
  programs_ = kernel_.programs_for(2 * visits);
}

void Tank::list_stirs() {
  for (Plot& plot : plots_) plot.stirs_.clear();
  const DueBands& due = strips_.due[0];
  const auto strip_words = static_cast<std::uint32_t>(strips_.strip_words);
  for (const std::uint32_t word : std::span(due.words, due.count)) {
    const std::uint32_t own = word & ((1U << plot_shift_) - 1);
    plots_[word >> plot_shift_].stirs_.push_back({static_cast<int>(own / strip_words),
                                                  static_cast<int>(own % strip_words * 64),
                                                  due.bits[word]});
  }
}

void Tank::glance(const Plot& plot, int strip, int band, Glance& seen) const {
  functions_.glance(programs_, strips_, 64 * plot.first_word_ + strip * plot.bands_ + band, seen);
}

}  // namespace swarlife
