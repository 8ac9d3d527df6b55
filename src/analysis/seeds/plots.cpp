#include "analysis/seeds/plots.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/engine.hpp"
#include "kernel/instruction_set.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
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

constexpr int band_count(const Bands& part) {
  return last_bit(part.bits) + 1 - std::countr_zero(part.bits);
}

/// Adds the cells of one row of a strip. `layer(i)` gives its word in each layer.
template <class Layer>
void add_strip_row(std::int64_t x, std::int64_t y, int layers, Layer layer,
                   std::vector<CellRows::Word>& words) {
  for (std::uint32_t left = layer(0); left != 0;) {
    const int column = std::countr_zero(left);
    std::uint32_t same = left;
    int age = 0;
    for (int i = 1; i < layers; ++i) {
      const bool is_set = (layer(i) >> column & 1) != 0;
      same &= is_set ? layer(i) : ~layer(i);
      age |= is_set ? 1 << (i - 1) : 0;
    }
    words.push_back({y, x, same, age + 1});
    left &= ~same;
  }
}

std::uint32_t words_of_plot(Plots::Size size) { return size.strips * size.strip_words; }

}  // namespace

std::int64_t PlotCopy::population(int layers) const {
  std::int64_t count = 0;
  // There are four rows to a band.
  for (std::size_t i = 0; i < size / layers; i += 4) {
    count += bits_set_in(std::array{rows[i] | std::uint64_t{rows[i + 1]} << 32,
                                    rows[i + 2] | std::uint64_t{rows[i + 3]} << 32});
  }
  return count;
}

CellBox Bands::box() const {
  const std::int64_t first = std::countr_zero(bits);
  return {std::int64_t{strip} * strip_width, band_rows * (first_band + first), strip_width,
          band_rows * (last_bit(bits) + 2 - first)};
}

CellBox hull_of(std::span<const Bands> parts) {
  CellBox box;
  for (const Bands& part : parts) box = hull(box, part.box());
  return box;
}

Plot::Plot(Strips& strips, std::size_t first_word, int strip_count)
    : strips_(&strips),
      first_word_(first_word),
      strip_count_(strip_count),
      bands_(static_cast<std::ptrdiff_t>(64 * strips.strip_words)),
      layers_(strips.layers()),
      // Room for light to travel until the next inspection, and for what is read around it.
      fence_(grown(box(), -(inspection_interval + 3 * strip_width))),
      first_strip_(strip_count) {}

CellBox Plot::box() const {
  return {0, 0, std::int64_t{strip_count_} * strip_width, bands_ * band_rows};
}

/// Calls visit(strip, first band of the word, word, the word's bits in range) while it is true.
template <class Visit>
bool Plot::for_each_word(const CellBox& box, Visit visit) const {
  const int first_strip = static_cast<int>(box.x) / strip_width;
  const int last_strip = static_cast<int>(end_x(box) - 1) / strip_width;
  const int first_band = static_cast<int>(box.y) >> 2;
  const int last_band = static_cast<int>(end_y(box) - 1) >> 2;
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

void Plot::flip(const CellRows& cells, Cell move) {
  constexpr std::uint32_t own = low_bits(strip_width);
  for (const CellRows::Word& word : cells.words()) {
    const auto x = static_cast<int>(word.x + move.x);
    std::uint32_t* layer = word_at(x / strip_width, static_cast<int>(word.y + move.y));
    const int skipped = x % strip_width;
    for (int layers = 2 * word.state - 1; layers != 0;
         layers /= 2, layer += strips_->layer_size()) {
      if (layers % 2 == 0) continue;
      layer[0] ^= word.bits << skipped & own;
      std::uint32_t* next = layer;
      for (std::uint64_t rest = word.bits >> (strip_width - skipped); rest != 0;
           rest >>= strip_width) {
        *(next += bands_) ^= rest & own;
      }
    }
  }
}

void Plot::include_strips(int first, int last) {
  // Light crosses two strips between inspections, and a change makes a third one due.
  constexpr int reach = 3;
  first_strip_ = std::min(first_strip_, std::max(first - reach, 0));
  last_strip_ = std::max(last_strip_, std::min(last + reach, strip_count_ - 1));
}

// Phase 1 is made due as well, or cells that left no trace there would stay in phase 0 for ever.
void Plot::wake(const CellBox& box) {
  include_strips(static_cast<int>(box.x) / strip_width, static_cast<int>(end_x(box)) / strip_width);
  const CellBox readers{box.x - tile_border, box.y - band_rows, box.width + tile_border,
                        box.height + band_rows};
  for_each_word(readers, [&](int /*strip*/, int /*base*/, std::size_t word, std::uint64_t bands) {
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
      part, [&](std::int64_t strip, int /*base*/, std::size_t word, std::uint64_t bands) {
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
  for_each_word(part, [&](int strip, int base, std::size_t word, std::uint64_t bands) {
    const std::int64_t x = std::int64_t{strip} * strip_width;
    for (bands &= strips_->touched[word]; bands != 0; bands &= bands - 1) {
      const int top = band_rows * (base + std::countr_zero(bands));
      for (int y = top; y < top + band_rows; ++y) {
        const auto layer = [&](int i) { return word_at(strip, y)[i * strips_->layer_size()]; };
        add_strip_row(x, y, layers_, layer, words);
      }
    }
    return true;
  });
  return CellRows::from_words(words).cropped(part);
}

void Plot::copy_to(PlotCopy& copy) const {
  list_touched(copy.touched);
  std::size_t bands = 0;
  for (const Bands& part : copy.touched) bands += band_count(part);
  // Whole vectors are copied, which is far quicker than a call for each short stretch.
  constexpr int vector = 8;
  copy.size = bands * band_rows * layers_;
  if (copy.rows.size() < copy.size + vector) copy.rows.resize(copy.size + vector);
  std::uint32_t* to = copy.rows.data();
  for (int layer = 0; layer < layers_; ++layer) {
    for (const Bands& part : copy.touched) {
      const int top = band_rows * (part.first_band + std::countr_zero(part.bits));
      const int count = band_count(part);
      for (int y = top; y < top + band_rows; ++y, to += count) {
        const std::uint32_t* from = word_at(part.strip, y) + layer * strips_->layer_size();
        for (int i = 0; i < count; i += vector) std::memcpy(to + i, from + i, vector * sizeof *to);
      }
    }
  }
}

CellRows Plot::cells_of(const PlotCopy& copy) const {
  std::vector<CellRows::Word> words;
  words.reserve(copy.size / 4);
  const std::size_t layer_size = copy.size / layers_;
  const std::uint32_t* row = copy.rows.data();
  for (const Bands& part : copy.touched) {
    const CellBox box = part.box();
    for (std::int64_t top = box.y; top < box.y + band_rows; ++top) {
      for (std::int64_t band = 0; band < band_count(part); ++band, ++row) {
        add_strip_row(
            box.x, top + band_rows * band, layers_, [&](int i) { return row[i * layer_size]; },
            words);
      }
    }
  }
  return CellRows::from_words(words);
}

void Plot::list_touched(std::vector<Bands>& touched) const {
  touched.clear();
  const std::uint64_t* word = strips_->touched + first_word_ + first_strip_ * strips_->strip_words;
  const auto parts = static_cast<int>(strips_->strip_words);
  for (int strip = first_strip_; strip <= last_strip_; ++strip, word += parts) {
    for (int part = 0; part < parts; ++part) {
      if (word[part] != 0) touched.push_back({strip, 64 * part, word[part]});
    }
  }
}

void Plot::clear(std::span<const Bands> touched) {
  const std::size_t words = strip_count_ * strips_->strip_words;
  for (DueBands& due : strips_->due) {
    const auto forget = [&](std::uint32_t word) {
      if (word - first_word_ >= words) return false;
      due.bits[word] = 0;
      return true;
    };
    due.count = std::remove_if(due.words, due.words + due.count, forget) - due.words;
  }
  for (const Bands& part : touched) {
    const std::size_t word = first_word_ + part.strip * strips_->strip_words + part.first_band / 64;
    strips_->touched[word] = 0;
    // Eight bands at a time. What that clears beyond the last is this plot's too.
    const int last = last_bit(part.bits) + 1;
    for (int band = std::countr_zero(part.bits); band <= last; band += 8) {
      for (int plane = 0; plane < 2 * band_rows * layers_; ++plane) {
        std::fill_n(strips_->plane(0, plane) + 64 * word + band, 8, 0);
      }
    }
  }
  active_.clear();
  first_strip_ = strip_count_;
  last_strip_ = -1;
}

std::size_t Plots::bytes_for(const Rule& rule, Size size) {
  const std::size_t bands = std::size_t{64} * size.plots * words_of_plot(size);
  return bands * 2 * band_rows * sizeof(std::uint32_t) *
         Strips{.last_age = rule.states() - 2}.layers();
}

Plots::Plots(const PreparedRule& rule, Size size)
    : kernel_(rule.settings().kernel(Kernel::Layout::squares)),
      programs_(kernel_.programs_for(1)),
      functions_(window_functions(rule.settings().instruction_set, programs_[0] == nullptr)),
      plot_words_(words_of_plot(size)) {
  const std::size_t words = static_cast<std::size_t>(size.plots) * plot_words_;
  const std::size_t most_windows = words * (64 / window_bands + 1) + 1;
  strips_.strip_words = size.strip_words;
  strips_.last_age = rule.rule().states() - 2;
  // The padding keeps the same band of the eight planes in different sets of the cache.
  constexpr std::size_t line = 64 / sizeof(std::uint32_t);
  constexpr std::size_t page = 64 * line;
  strips_.plane_size = (64 * words + page - 1) / page * page + 9 * line;
  const std::size_t cell_words = strips_.layer_size() * strips_.layers();
  memory_ = Pages(3 * words * sizeof(std::uint64_t) +
                  (cell_words + 2 * most_windows) * sizeof(std::uint32_t));
  strips_.touched = memory_.as<std::uint64_t>();
  strips_.cells = reinterpret_cast<std::uint32_t*>(strips_.touched + 3 * words);
  for (std::size_t phase = 0; phase < 2; ++phase) {
    strips_.due[phase] = {strips_.touched + (1 + phase) * words,
                          strips_.cells + cell_words + phase * most_windows};
  }
  for (std::size_t first = 0; first < words; first += plot_words_) {
    plots_.emplace_back(strips_, first, size.strips);
  }
}

void Plots::advance(std::int64_t generations) {
  const std::int64_t visits =
      functions_.advance(programs_, strips_, static_cast<int>(generations / 4));
  programs_ = kernel_.programs_for(2 * visits);
}

void Plots::list_active() {
  for (Plot& plot : plots_) plot.active_.clear();
  const DueBands& due = strips_.due[0];
  const auto strip_words = static_cast<std::uint32_t>(strips_.strip_words);
  for (const std::uint32_t word : std::span(due.words, due.count)) {
    const std::uint32_t own = word % plot_words_;
    Plot& plot = plots_[word / plot_words_];
    const auto strip = static_cast<int>(own / strip_words);
    plot.active_.push_back({strip, static_cast<int>(own % strip_words * 64), due.bits[word]});
    plot.include_strips(strip, strip);
  }
}

void Plots::glance(const Plot& plot, int strip, int band, Glance& seen) const {
  functions_.glance(programs_, strips_, 64 * plot.first_word_ + strip * plot.bands_ + band, seen);
}

}  // namespace swarlife::inline analysis
