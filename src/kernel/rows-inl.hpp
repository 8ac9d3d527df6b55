// The dense engine's sweep; rows.hpp has the layout. Part of instruction_set.cpp.

/// Fills in the words before and after a row, where each run meets its neighbours.
/// `WholeWords` is the quick case of 64 runs of one length.
template <bool WholeWords>
class RowEnds {
 public:
  explicit RowEnds(const RowShape& shape)
      : long_runs_(hn::Set(WordTag(), shape.long_runs)),
        inner_runs_(hn::Set(WordTag(), low_bits(shape.runs - 1))),
        first_if_wrapping_(hn::Set(WordTag(), shape.wraps ? 1 : 0)),
        words_(shape.words),
        last_run_(shape.runs - 1),
        wraps_(shape.wraps) {}

  HWY_INLINE void fill(std::uint64_t* row) const {
    const Words first = load_words(row, 0);
    Words last = load_words(row, words_ - 1);
    Words after = hn::ShiftRight<1>(first);
    if constexpr (WholeWords) {
      Words before = last + last;
      if (wraps_) {
        before = before | hn::ShiftRight<63>(last);
        after = after | hn::ShiftLeft<63>(first);
      }
      store_words(before, row, -1);
    } else {
      after = (after & inner_runs_) | hn::ShiftLeftSame(first & first_if_wrapping_, last_run_);
      const Words long_ends = last & long_runs_;
      store_words(long_ends | but_not(after, long_runs_), row, words_ - 1);
      last = long_ends | but_not(load_words(row, words_ - 2), long_runs_);
      store_words((last + last) | (hn::ShiftRightSame(last, last_run_) & first_if_wrapping_), row,
                  -1);
    }
    store_words(after, row, words_);
  }

 private:
  Words long_runs_;
  Words inner_runs_;
  Words first_if_wrapping_;
  std::ptrdiff_t words_;
  int last_run_;
  bool wraps_;
};

/// The two lines of three cells, one above the other, in one column of four rows.
template <class Life>
HWY_INLINE Two<Line<Words>> lines_in_column(const std::uint64_t* row, std::ptrdiff_t stride,
                                            std::ptrdiff_t column) {
  const Words upper = load_words(row + stride, column);
  const Words lower = load_words(row + 2 * stride, column);
  return {Life::line(load_words(row, column), upper, lower),
          Life::line(load_words(row + 3 * stride, column), lower, upper)};
}

/// Replaces the first two of four rows by the next generation of the middle two. It goes two
/// columns at a time, so each 2x2 of results shares gates both across and down.
template <class Life>
HWY_INLINE void step_two_rows(std::uint64_t* row, std::ptrdiff_t stride, std::ptrdiff_t words) {
  using Pair = typename Life::template Pair<Words>;
  auto before = lines_in_column<Life>(row, stride, -1);
  auto left = lines_in_column<Life>(row, stride, 0);
  // The order of these steps, and loading each centre again, just fits sixteen registers.
  const std::uint64_t* const end = row + words * word_lanes;
  do {
    std::uint64_t* const middle = row + stride;
    const std::uint64_t* const below = middle + stride;
    const auto right = lines_in_column<Life>(row, stride, 1);
    const Pair upper{left.first, right.first};
    store_words(upper.first(before.first, load_words(middle, 0)), row, 0);
    const Pair lower{left.second, right.second};
    store_words(lower.first(before.second, load_words(below, 0)), middle, 0);
    left = lines_in_column<Life>(row, stride, 2);
    store_words(upper.second(left.first, load_words(middle, 1)), row, 1);
    store_words(lower.second(left.second, load_words(below, 1)), middle, 1);
    before = right;
    row += 2 * word_lanes;
  } while (row < end);
}

HWY_INLINE void step_row(const Program& program, const RowSweep& sweep, std::uint64_t* row,
                         std::ptrdiff_t stride) {
  const auto from_side = [&](int down) {
    return reinterpret_cast<const Words*>(row + (sweep.upwards ? 2 - down : down) * stride) - 1;
  };
  auto* const out = reinterpret_cast<Words*>(sweep.scratch_row);
  const std::size_t strips = ceil_div(sweep.shape.words, strip_outputs);
  run_strips<Words>(program, {from_side(0), from_side(1), from_side(2)}, out, strips,
                    strip_outputs);
  std::memcpy(row, sweep.scratch_row, sweep.shape.words * sizeof(Words));
}

inline void clear_lanes(std::uint64_t* row, std::ptrdiff_t words, unsigned lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = __builtin_ctz(lanes);
    for (std::ptrdiff_t word = 0; word < words; ++word) row[word * word_lanes + lane] = 0;
  }
}

// Each generation follows two rows behind the one before, so the rows in use stay in the cache.
// Short rows go several at a time, or each step would wait for the ends filled just before it.
template <class Logic, bool WholeWords>
void sweep_shaped_rows(const Programs& programs, const RowSweep& sweep) {
  constexpr std::ptrdiff_t batch_bytes = 8192;
  const RowEnds<WholeWords> ends(sweep.shape);
  const std::ptrdiff_t words = sweep.shape.words;
  const std::ptrdiff_t stride = (sweep.upwards ? -1 : 1) * sweep.shape.pitch() * word_lanes;
  const std::ptrdiff_t batch = 2 * ceil_div(batch_bytes / 2, words * word_lanes * 8);
  std::uint64_t* const rows = sweep.first_row;
  for (std::ptrdiff_t front = 0; front < sweep.rows; front += batch) {
    for (std::ptrdiff_t done = 0; done < sweep.depth; ++done) {
      const std::ptrdiff_t first_new = std::max<std::ptrdiff_t>(front - 2 * done, 0);
      const std::ptrdiff_t end = std::min<std::ptrdiff_t>(front + batch, sweep.rows) - 2 * done;
      for (std::ptrdiff_t at = first_new; at < end; ++at) ends.fill(rows + at * stride);
      const std::ptrdiff_t first = std::max<std::ptrdiff_t>(first_new - 2, 0);
      if constexpr (std::is_same_v<Logic, AnyRule>) {
        for (std::ptrdiff_t at = first; at < end - 2; ++at) {
          step_row(*programs[(sweep.parity + done) % 2], sweep, rows + at * stride, stride);
        }
      } else {
        for (std::ptrdiff_t at = first; at < end - 2; at += 2) {
          step_two_rows<Logic>(rows + at * stride, stride, words);
        }
      }
      for (std::ptrdiff_t at = first; sweep.dead_lanes != nullptr && at < end - 2; ++at) {
        clear_lanes(rows + at * stride, words, sweep.dead_lanes[at + done + 1]);
      }
    }
  }
}

template <class Logic>
void sweep_rows(const Programs& programs, const RowSweep& sweep) {
  if (sweep.shape.long_runs == low_bits(64)) return sweep_shaped_rows<Logic, true>(programs, sweep);
  sweep_shaped_rows<Logic, false>(programs, sweep);
}
