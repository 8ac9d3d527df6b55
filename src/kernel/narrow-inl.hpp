// The kernel of narrow.hpp. Each lane is a row. Neighbouring rows are shuffled into place, because
// a load that straddles two recent stores would wait for both.

using NarrowTag = hn::CappedTag<std::uint64_t, narrow_group>;
using NarrowRows = hn::Vec<NarrowTag>;
constexpr std::int64_t narrow_lanes = hn::MaxLanes(NarrowTag());

/// Turns the vectors before and after `row` into the rows one before each of its own, and one
/// after.
template <class Tag, class V>
HWY_INLINE void neighbour_rows([[maybe_unused]] Tag tag, [[maybe_unused]] V& above,
                               [[maybe_unused]] V row, [[maybe_unused]] V& below) {
#if HWY_TARGET == HWY_AVX3
  above.raw = _mm256_alignr_epi64(row.raw, above.raw, 3);
  below.raw = _mm256_alignr_epi64(below.raw, row.raw, 1);
#elif HWY_TARGET != HWY_SCALAR
  // This shift works within each 16 bytes.
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    above = hn::ConcatLowerUpper(tag, row, above);
    below = hn::ConcatLowerUpper(tag, below, row);
  }
  above = hn::CombineShiftRightBytes<8>(tag, row, above);
  below = hn::CombineShiftRightBytes<8>(tag, below, row);
#endif
}

/// The circuit's lines are the columns. Of the two at the sides it needs only the sums.
HWY_INLINE NarrowRows next_narrow_rows(NarrowRows above, NarrowRows row, NarrowRows below) {
  neighbour_rows(NarrowTag(), above, row, below);
  const Line<NarrowRows> own = FastestLife::line(above, row, below);
  Line<NarrowRows> west = own;
  Line<NarrowRows> east = own;
  west.ones = hn::ShiftLeft<1>(own.ones);
  west.twos = hn::ShiftLeft<1>(own.twos);
  east.ones = hn::ShiftRight<1>(own.ones);
  east.twos = hn::ShiftRight<1>(own.twos);
  return FastestLife::Pair<NarrowRows>{west, own}.second(east, row);
}

HWY_INLINE RowSpan without_empty_groups(const std::uint64_t* rows, RowSpan span) {
  const auto is_empty = [rows](std::int64_t y) {
    return (rows[y] | rows[y + 1] | rows[y + 2] | rows[y + 3]) == 0;
  };
  while (span.first < span.end && is_empty(span.first)) span.first += narrow_group;
  while (span.first < span.end && is_empty(span.end - narrow_group)) span.end -= narrow_group;
  return span;
}

RowSpan run_narrow_rows(std::uint64_t* rows, std::int64_t count, int generations) {
  const NarrowTag tag;
  RowSpan span = without_empty_groups(rows, {0, count});
  for (; generations > 0 && span.first < span.end; generations -= narrow_group) {
    span = {span.first - narrow_group, span.end + narrow_group};
    for (int time = std::min(generations, narrow_group); time > 0; --time) {
      NarrowRows above = hn::Zero(tag);
      NarrowRows row = hn::LoadU(tag, rows + span.first);
      for (std::int64_t y = span.first + narrow_lanes; y < span.end; y += narrow_lanes) {
        const NarrowRows below = hn::LoadU(tag, rows + y);
        hn::StoreU(next_narrow_rows(above, row, below), tag, rows + y - narrow_lanes);
        above = row;
        row = below;
      }
      hn::StoreU(next_narrow_rows(above, row, hn::Zero(tag)), tag, rows + span.end - narrow_lanes);
    }
    span = without_empty_groups(rows, span);
  }
  return span;
}
