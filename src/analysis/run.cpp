#include "analysis/run.hpp"

#include <algorithm>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

// Beyond these an engine, which lets ash sleep, is faster than rows.
constexpr std::size_t most_words_of_seed = 160;
constexpr std::int64_t longest_life_of_seed = 2048;
constexpr int widest_seed = 256;

/// The last that is not after `time`, if any.
template <typename Kept>
const Kept* latest_until(const std::vector<Kept>& kept, std::int64_t time) {
  const auto after = std::ranges::upper_bound(kept, time, {}, &Kept::time);
  return after == kept.begin() ? nullptr : &*(after - 1);
}

}  // namespace

std::int64_t residue_of(const BigInt& population) {
  if (population < cell_hash::modulus) return population.get_si();
  return (population % cell_hash::modulus).get_si();
}

CellRows rows_of(const Pattern& pattern) {
  std::vector<CellRows::Word> words;
  words.reserve(2 * block_side);
  for_each_block(pattern, 0, 0, [&](Cell corner, const Block& block) {
    for (int y = 0; y < block_side; ++y) {
      if (block[y] != 0) words.push_back({corner.y + y, corner.x, block[y]});
    }
  });
  return CellRows::from_words(words);
}

Run::Run(Workshop& workshop, const Pattern& start, int parity, Watch& watch)
    : workshop_(workshop), watch_(watch), first_parity_(parity) {
  const Box frame = PatternAccess::frame(start);
  if (workshop.may_run_rows() && frame.width <= widest_seed && frame.height <= widest_seed &&
      start.highest_state() <= 1) {
    const CellRows cells = rows_of(start);
    population_ = cells.population();
    rows_.emplace().reserve(most_words_of_seed);
    rows_->assign(cells.words().begin(), cells.words().end());
    kept_rows_.reserve(64);
    kept_words_.reserve(4 * most_words_of_seed);
    keep_rows(*rows_);
  } else {
    load(start);
    kept_.push_back({0, start});
  }
}

void Run::load(const Pattern& pattern) {
  universe_ = &workshop_.main_universe(pattern, first_parity_ + time_);
  rows_.reset();
  population_ = universe_->population();
}

Box Run::box() const {
  return rows_ ? to_box(rows().box()) : universe_->bounding_box().value_or(Box{});
}

const Universe& Run::universe() {
  if (rows_) load(Pattern::from_cells(rows().cells()));
  return *universe_;
}

bool Run::fits_in_rows(double bytes) const {
  // A cell is listed, then held in several generations' rows, a cluster and an object.
  constexpr double bytes_of_cell = 200;
  constexpr double most_cells = 4e6;
  if (population_ > std::min(most_cells, bytes / bytes_of_cell)) return false;
  if (rows_) return true;
  // Far below 2^61, since paths multiply positions by periods.
  constexpr int farthest_bits = 40;
  const Box all = box();
  return std::max({bit_length(all.x), bit_length(all.y), bit_length(all.width),
                   bit_length(all.height)}) <= farthest_bits;
}

CellRows Run::rows() const {
  return rows_ ? CellRows::from_sorted_words(*rows_) : rows_of(universe_->pattern());
}

void Run::advance(std::int64_t generations) {
  if (generations == 0) return;
  if (rows_ && rows_->size() <= most_words_of_seed && time_ + generations <= longest_life_of_seed &&
      generations <= longest_life_of_seed / 16) {
    return advance_rows(*rows_, generations);
  }
  universe();
  watch_.advance(*universe_, generations);
  time_ += generations;
  population_ = universe_->population();
}

void Run::keep_rows(const Leaper::Words& rows) {
  const std::int64_t first = std::ssize(kept_words_);
  kept_words_.insert(kept_words_.end(), rows.begin(), rows.end());
  kept_rows_.push_back({time_, {first, std::ssize(kept_words_)}});
  kept_bytes_ += static_cast<double>(2 * std::span(rows).size_bytes());
}

void Run::advance_rows(Leaper::Words& rows, std::int64_t generations) {
  // Reading the clock takes a fair part of a leap.
  constexpr int between_checks = 128;
  if (time_ / between_checks != (time_ + generations) / between_checks || time_ == 0)
    watch_.check();
  if (time_ >= kept_rows_.back().time + std::max<std::int64_t>(Leaper::longest_leap, time_ / 16) &&
      kept_bytes_ < workshop_.history_bytes() / 2) {
    keep_rows(rows);
  }
  workshop_.leaper().advance(rows, parity(), generations);
  time_ += generations;
  population_ = CellRows::population_of(rows);
}

void Run::go_to(std::int64_t time) {
  const Kept<RowSpan>* rows = latest_until(kept_rows_, time);
  const Kept<Pattern>* pattern = latest_until(kept_, time);
  const bool from_rows = pattern == nullptr || (rows != nullptr && rows->time > pattern->time);
  const std::int64_t nearest = from_rows ? rows->time : pattern->time;
  if (time < time_ || nearest > time_) {
    time_ = nearest;
    if (from_rows) {
      (rows_ ? *rows_ : rows_.emplace())
          .assign(kept_words_.data() + rows->cells.first, kept_words_.data() + rows->cells.end);
      population_ = CellRows::population_of(*rows_);
    } else {
      load(pattern->cells);
    }
  }
  advance(time - time_);
}

void Run::keep() {
  const auto place = std::ranges::lower_bound(kept_, time_, {}, &Kept<Pattern>::time);
  if (rows_ || (place != kept_.end() && place->time == time_)) return;
  // Sparse cells take about this much each in a tree.
  constexpr double bytes_of_cell = 16;
  const double bytes = workshop_.history_bytes();
  if (population_ > bytes / bytes_of_cell) return;
  kept_bytes_ += storage_bytes(kept_.insert(place, {time_, universe_->pattern()})->cells);
  // The start is the caller's, so it costs nothing. Of the others the oldest matter least.
  const std::ptrdiff_t oldest = kept_rows_.empty() ? 1 : 0;
  while (kept_bytes_ > bytes && std::ssize(kept_) > oldest) {
    kept_bytes_ -= storage_bytes(kept_[oldest].cells);
    kept_.erase(kept_.begin() + oldest);
  }
}

}  // namespace swarlife::inline analysis
